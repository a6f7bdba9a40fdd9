//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// A Velocity is a linear and an angular quantity of a body: its velocity, acceleration or travel.
type Velocity struct {
	Linear  geom3.Vec
	Angular geom3.Angular
}

// A Body is an awake body as a step begins.
type Body struct {
	Velocity                Velocity
	Gain                    Velocity // from gravity and forces, each substep
	KeepLinear, KeepAngular float64  // the share of velocity that damping leaves, each substep
	InverseMass             geom3.Vec
	InverseInertia          space.Matrix
}

// Clear makes a body's row exist, and stand still, on no shelf.
func (s *Solver) Clear(row int32) {
	s.velocities, s.travels, s.outsets = slot.Grow(s.velocities, row), slot.Grow(s.travels, row), slot.Grow(s.outsets, row)
	s.velocities[row], s.travels[row], s.outsets[row] = velocityRow{}, travelRow{}, outsetRow{}
	if s.ShelfOf(row) != Home {
		s.Shelve(row, Home)
	}
}

// PrepareBody enters the body with this row as the nth of the step. Different bodies may be prepared at once.
func (s *Solver) PrepareBody(n int, row int32, b *Body) {
	s.prepareBody(s.bodies, s.shelves.laneOf(n), row, b)
}

func (s *Solver) prepareBody(batches []bodyLanes, n int, row int32, b *Body) {
	v, o, linear, angular := &s.velocities[row], &s.outsets[row], packVec(b.Velocity.Linear), packAngular(b.Velocity.Angular)
	v.Linear, v.Angular, o.Velocity.Linear, o.Velocity.Angular = linear, angular, linear, angular
	s.travels[row], o.Mass.Linear = travelRow{}, packVec(b.InverseMass)
	packMatrix(&o.Mass.Angular, &b.InverseInertia)

	batch, l := &batches[uint(n)/simd.Lanes], uint(n)%simd.Lanes
	batch.Row[l] = uint32(row) | simd.Writable
	batch.Gain.Linear.set(l, b.Gain.Linear)
	batch.Gain.Angular.set(l, b.Gain.Angular)
	batch.Free.Linear.set(l, b.Velocity.Linear)
	batch.Free.Angular.set(l, b.Velocity.Angular)
	batch.KeepLinear[l], batch.KeepAngular[l], batch.Load[l] = float32(b.KeepLinear), float32(b.KeepAngular), 0
}

// padBodies keeps the unused lanes of the last batch from writing rows.
func padBodies(batches []bodyLanes, bodies int) {
	if used := bodies % simd.Lanes; used > 0 {
		clear(batches[bodies/simd.Lanes].Row[used:])
	}
}

// Loaded reports whether any constraint acted on the nth body during the step.
func (s *Solver) Loaded(n int) bool {
	lane := uint(s.shelves.laneOf(n))
	batch, l := &s.bodies[lane/simd.Lanes], lane%simd.Lanes
	if batch.Load[l] != 0 {
		return true
	}
	linear, angular := s.Velocity(int32(batch.Row[l] &^ simd.Writable))
	return linear != batch.Free.Linear.at(l) || angular != batch.Free.Angular.at(l)
}

// Velocity returns a body's velocity and spin after the step.
func (s *Solver) Velocity(row int32) (geom3.Vec, geom3.Angular) {
	v := &s.velocities[row]
	return v.Linear.unpack(), v.Angular.unpack()
}

// Travel returns how far a body moved and turned during the step.
func (s *Solver) Travel(row int32) (geom3.Vec, geom3.Angular) {
	t := &s.travels[row]
	return t.Linear.unpack(), t.Angular.unpack()
}

// An End is one of a constraint's bodies.
type End struct {
	Row     int32
	Dynamic bool
}

// index returns the row as a kernel takes it.
func (e End) index() uint32 {
	if e.Dynamic {
		return uint32(e.Row) | simd.Writable
	}
	return uint32(e.Row)
}

// writtenRows returns the rows that a constraint writes, as a palette takes them.
func writtenRows(a, b End) (first, second int32) {
	switch {
	case !a.Dynamic:
		return colour.Fixed, b.Row
	case !b.Dynamic:
		return colour.Fixed, a.Row
	}
	return a.Row, b.Row
}
