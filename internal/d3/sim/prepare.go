//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// maxSpeedSum is the sum of speeds past which a body is faulty. It leaves room for any that a caller may set.
const maxSpeedSum = 8 * tuning.MaxSpeed

// prepareBodies hands the solver the awake bodies that it does not have yet, and makes their boxes
// cover the way that they would go if nothing stopped them.
func (s *Sim) prepareBodies() {
	count := len(s.Awake) - s.scratch.prepared
	if len(s.Fields.Acting) > 0 {
		s.loop.For(count, store.BodyGrain, (*Sim).applyFields)
	}
	s.Water.Apply(s.scratch.prepared) // last, as it must know all other forces
	s.Solver.Seat(s.Awake, s.scratch.prepared)
	s.Bounds, s.Motions = slot.Grow(s.Bounds, int32(len(s.Bodies))), slot.Grow(s.Motions, int32(len(s.Bodies)))
	s.scratch.outgrown.Reset(count, store.BodyGrain)
	s.loop.For(count, store.BodyGrain, (*Sim).prepareRange)
	s.scratch.prepared = len(s.Awake)
	s.moveBoxes()
}

func (s *Sim) applyFields(from, to int) {
	for n := from + s.scratch.prepared; n < to+s.scratch.prepared; n++ {
		s.PrefetchAwake(n)
		if i := s.Awake[n]; s.IsDynamic(i) && !s.IsProxy(i) && s.Fields.Apply(&s.Store, i) {
			s.restartRest(i)
		}
	}
}

func (s *Sim) prepareRange(from, to int) {
	dt, substep := s.DT, s.DT/float64(s.Substeps)
	for n := from + s.scratch.prepared; n < to+s.scratch.prepared; n++ {
		s.PrefetchAwake(n)
		i := s.Awake[n]
		b := &s.Bodies[i]
		s.Measure(i)
		if b.Steered {
			b.Steer(dt)
		}
		var start solver.Body
		describe(b, &start, s.Gravity, substep, dt/2)
		if s.Water.Active() {
			s.Water.Weigh(b, &start, substep)
		}
		speed, acceleration, turn := b.Velocity.Len(), b.Acceleration.Len(), float64(space.Len(b.Spin)*dt)
		if !(speed+float64(acceleration*dt)+space.Len(b.Spin)+space.Len(start.Gain.Angular) <= maxSpeedSum) {
			b.Faulty, b.Velocity, b.Spin, b.Acceleration = true, geom3.Vec{}, space.Still(), geom3.Vec{}
			start, speed, acceleration, turn = solver.Body{}, 0, 0, 0
		}
		s.Solver.PrepareBody(n, i, &start)
		bound := &s.Bounds[i]
		bound.Move, bound.Stray = b.Velocity.Scale(dt), float64(float64(acceleration*dt)*dt)+float64(turn*b.CoreReach)
		b.Leeway = 0
		if b.Compound {
			s.prepareParts(i, float64(float64(acceleration*dt)*dt), from)
		} else if float64(speed*dt)+bound.Stray > b.Room {
			s.fitBody(i, bound.Move, space.Scale(b.Spin, dt), from)
		}
	}
}

// describe tells the solver of a body, with what gravity, forces and damping do to it in each substep.
//
// A jointed body gets the inertia that it will have after lead seconds. Tier 0 keeps one inertia for the whole step, and so
// takes that of its middle: with that of its start, a tumbling ragdoll would spin itself up. The finer tiers turn it as they go.
func describe(b *store.Body, start *solver.Body, gravity geom3.Vec, substep, lead float64) {
	start.Velocity.Linear, start.Velocity.Angular = b.Velocity, b.Spin
	if b.Type != store.Dynamic {
		start.KeepLinear, start.KeepAngular, b.Acceleration = 1, 1, geom3.Vec{}
		return
	}
	start.InverseMass = b.Locks.Linear(space.Uniform(b.InverseMass))
	rotation := b.Pose.Rotation
	if b.Inertia.IsGyro() {
		rotation = geom3.Turn(space.Scale(b.Spin, lead)).Mul(rotation)
	}
	b.Inertia.SetInverse(&start.InverseInertia, b.LeastMoment(), rotation, b.Locks)
	b.Acceleration = b.AccelerationUnder(gravity.Scale(b.GravityScale))
	linear, angular := store.DecayOver(substep, b.LinearDamping), store.DecayOver(substep, b.AngularDamping)
	start.KeepLinear, start.Gain.Linear = linear.Keep, b.Acceleration.Scale(linear.Once)
	start.KeepAngular = angular.Keep
	if b.Torque != space.Still() {
		start.Gain.Angular = space.Scale(start.InverseInertia.Apply(b.Torque), angular.Once)
	}
}
