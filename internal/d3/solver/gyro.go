//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
)

// AddGyro must follow AddLimb for a body that has a gyroscopic torque.
func (s *Solver) AddGyro(row int32, g *space.Gyro) {
	batch, l := nextLane(&s.joints.gyros, &s.joints.gyroCount)
	batch.Row[l] = uint32(row) | simd.Writable
	batch.Inertia.setMatrix(l, &g.Inertia)
	batch.Inverse.setMatrix(l, &g.Inverse)
	batch.Scale[l] = float32(g.Scale)
}

func (s *Solver) precess(from, to int) {
	precess(s.kernels, s.joints.gyros[from/simd.Lanes:], s.velocities, &s.substep, to-from)
}

func (s *Solver) noteSpin(from, to int) {
	noteSpin(s.kernels, s.joints.gyros[from/simd.Lanes:], s.velocities, to-from)
}

func (s *Solver) turnInertia(from, to int) {
	turnInertia(s.kernels, s.joints.gyros[from/simd.Lanes:], s.outsets, to-from)
}

func (s *Solver) weighJoints(from, to int) {
	joints, linkages := s.joints.from(from)
	weighJoints(s.kernels, joints, linkages, s.outsets, to-from)
}

func (s *Solver) noteTurn(from, to int) {
	noteTurn(s.kernels, s.joints.gyros[from/simd.Lanes:], s.velocities, s.joints.strides, to-from)
}

func (s *Solver) weighContacts(from, to int) {
	contacts, prepared := s.group.from(from)
	weighContacts(s.kernels, contacts, prepared, s.outsets, to-from)
}

// followGyros notes how far the gyros have turned in a move. In the finer tiers it also turns their inertia, and works out
// the effective masses of the constraints again.
func (s *Solver) followGyros() {
	s.loop.For(s.joints.gyroCount, bodyGrain, (*Solver).noteTurn)
	if s.tier == 0 || s.joints.gyroCount == 0 {
		return
	}
	s.loop.For(s.joints.gyroCount, bodyGrain, (*Solver).turnInertia)
	s.passJoints(&jointsWeigh)
	s.eachColour((*Solver).weighContacts)
}
