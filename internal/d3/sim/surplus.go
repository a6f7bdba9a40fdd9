//carom:derive

package sim

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// An impact zone leaves deep overlaps and open joints behind. The solver closes each at a bounded speed, but those speeds
// add up through a crowd and along levers, and would stay in the bodies. So such an island keeps the places that the solver
// gave it, and loses the energy. So does one on which a finer tier diverged, as the coarse one may do no better.

// zonedLately reports whether a body of an island was in an impact zone a moment ago.
func (s *Sim) zonedLately(body int32) bool {
	for i := range s.islands.Members(body) {
		if step := s.Motions[i].ZonedIn; step > s.Bodies[i].Born && float64(s.Steps-step-1)*s.DT < tuning.ZoneRecovery {
			return true
		}
	}
	return false
}

// isPowered reports whether a torque, a motor or a spring may have given an island energy that its balance does not show.
func (s *Sim) isPowered(body int32) bool {
	works := func(d solver.Drive) bool {
		return d.MaxForce > 0 && d.Speed != 0 || d.Spring.Hertz > 0 || d.Rates.Stiffness > 0
	}
	var setting solver.Setting
	for i := range s.islands.Members(body) {
		if s.Bodies[i].Torque != space.Still() {
			return true
		}
		for end := range s.Joints.Of.All(i) {
			s.Joints.Setting(end/2, &setting)
			if setting.LockSpring.Hertz > 0 || slices.ContainsFunc(setting.Drives[:], works) {
				return true
			}
		}
	}
	return false
}

// A suspect is an island that may have left the solver with more energy than it was given.
type suspect struct {
	body   int32
	driven float64 // m/s of the fastest kinematic point that may have pushed it
}

// dropSurplusEnergy slows the suspects down to the energy that they can account for. One that touches only dynamic bodies
// keeps its momentum.
func (s *Sim) dropSurplusEnergy() {
	for _, island := range s.scratch.suspects {
		e, speed := s.energyBalance(island.body), tuning.RecoverySpeed+float64(2*island.driven)
		surplus := e.after - e.work - e.before - float64(e.bulk*speed*speed/2)
		if !(surplus > 0) {
			continue
		}
		var mean geom3.Vec
		if !s.isGrounded(island.body) {
			mean = e.momentum.Scale(1 / e.mass)
		}
		inner := e.after - float64(e.mass*mean.LenSq()/2)
		loss := 1.0
		if surplus < inner {
			loss -= math.Sqrt(1 - surplus/inner)
		}
		for i := range s.islands.Members(island.body) {
			velocity, spin := s.Solver.Velocity(i)
			s.Solver.AddVelocity(i, solver.Velocity{Linear: s.Bodies[i].Locks.Linear(mean.Sub(velocity).Scale(loss)), Angular: space.Scale(spin, -loss)})
		}
	}
	s.scratch.suspects = s.scratch.suspects[:0]
}

// An energyBalance says what the solver did to an island.
type energyBalance struct {
	before, after float64   // J of kinetic energy
	work          float64   // J that weight and forces did
	mass          float64   // kg
	bulk          float64   // the same, with each body over 1 m counted by the square of its size, as its push-out is faster
	momentum      geom3.Vec // N·s, afterwards
}

func (s *Sim) energyBalance(body int32) (e energyBalance) {
	for i := range s.islands.Members(body) {
		b := &s.Bodies[i]
		velocity, spin := s.Solver.Velocity(i)
		travel, turn := s.Solver.Travel(i)
		kinetic := func(rotation geom3.Rot, v geom3.Vec, spin geom3.Angular) float64 {
			return float64((float64(b.Mass*v.LenSq()) + space.Dot(b.Inertia.Momentum(rotation, spin), spin)) / 2)
		}
		e.before += kinetic(b.Pose.Rotation, b.Velocity, b.Spin)
		e.after += kinetic(geom3.Turn(turn).Mul(b.Pose.Rotation), velocity, spin)
		e.work += float64(b.Mass * b.Acceleration.Dot(travel))
		e.mass, e.bulk, e.momentum = e.mass+b.Mass, e.bulk+float64(b.Mass*max(b.Size*b.Size, 1)), e.momentum.AddScaled(velocity, b.Mass)
	}
	return e
}
