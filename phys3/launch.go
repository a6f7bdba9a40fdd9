//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// launchBodies hands the solver the awake bodies that it does not have yet, and makes their boxes
// cover the way that they would go if nothing stopped them.
func (w *World) launchBodies() {
	count := len(w.awake) - w.scratch.launched
	w.solver.Reserve(len(w.awake))
	w.tracks, w.courses = slot.Grow(w.tracks, int32(len(w.bodies))), slot.Grow(w.courses, int32(len(w.bodies)))
	w.scratch.outgrown.Reset(count, bodyGrain)
	w.scratch.small.Reset(count, bodyGrain)
	w.loop.For(count, bodyGrain, (*World).launchRange)
	for i := range w.scratch.small.All() {
		w.scratch.smalls = append(w.scratch.smalls, *i)
	}
	w.scratch.launched = len(w.awake)
	w.moveBoxes()
}

func (w *World) launchRange(from, to int) {
	dt, substep := w.dt, w.dt/float64(w.def.Substeps)
	for n := from + w.scratch.launched; n < to+w.scratch.launched; n++ {
		i := w.awake[n]
		b := &w.bodies[i]
		if !b.measured {
			w.measure(i)
		}
		if b.steered {
			b.steer(dt)
		}
		if b.kind == Dynamic {
			w.applyFields(i)
		}
		var start solver.Body
		b.start(&start, w.def.Gravity, substep)
		speed, pull, turn := b.velocity.Len(), b.pull.Len(), float64(space.Len(b.spin)*dt)
		if !(speed+float64(pull*dt)+space.Len(b.spin)+space.Len(start.Gain.Angular) <= mostSpeed) {
			b.faulty, b.velocity, b.spin, b.pull = true, geom3.Vec{}, space.Still(), geom3.Vec{}
			start, speed, pull, turn = solver.Body{}, 0, 0, 0
		}
		w.solver.PrepareBody(n, i, &start)
		if b.fineness(pull, substep) > 0 {
			w.scratch.small.Add(from, i)
		}

		t := &w.tracks[i]
		t.move, t.stray = b.velocity.Scale(dt), float64(float64(pull*dt)*dt)+float64(turn*b.coreReach)
		b.leeway = 0
		if float64(speed*dt)+t.stray > b.room {
			w.fitBoxes(i, t.move, turn, from)
		}
	}
}

// mostSpeed is the sum of speeds past which a body is faulty. It leaves room for any that a caller may set.
const mostSpeed = 8 * tuning.MaxSpeed

// start describes a body to the solver, with what gravity, forces and damping do to it in each substep.
func (b *body) start(start *solver.Body, gravity geom3.Vec, substep float64) {
	start.Velocity = solver.Velocity{Linear: b.velocity, Angular: b.spin}
	if b.kind != Dynamic {
		start.KeepLinear, start.KeepAngular, b.pull = 1, 1, geom3.Vec{}
		return
	}
	start.InverseMass = b.locks.Linear(space.Uniform(b.inverseMass))
	start.InverseInertia = b.inertia.Inverse(b.pose.Rotation, b.locks)
	b.pull = b.locks.Linear(gravity.Scale(b.gravityScale).AddScaled(b.force, b.inverseMass))

	linear, angular := decayOver(substep, b.linearDamping), decayOver(substep, b.angularDamping)
	start.KeepLinear, start.Gain.Linear = linear.keep, b.pull.Scale(linear.once)
	start.KeepAngular = angular.keep
	if b.torque != space.Still() {
		start.Gain.Angular = space.Scale(start.InverseInertia.Apply(b.torque), angular.once)
	}
}

// A decay solves damped motion under a steady acceleration a over some time:
// v becomes keep*v + once*a, and the body travels once*v + twice*a.
type decay struct{ keep, once, twice float64 }

func decayOver(seconds, damping float64) decay {
	if damping == 0 {
		return decay{1, seconds, float64(seconds * seconds / 2)}
	}
	return dampedDecay(seconds, damping)
}

func dampedDecay(seconds, damping float64) decay {
	const slight = 1e-5 // below it the exact form cancels, and its series is as good
	x := float64(seconds * damping)
	lost := -fmath.Expm1(-x)
	if x < slight {
		return decay{1 - lost, float64(seconds * (1 - float64(x/2))), float64(seconds * seconds * (0.5 - x/6))}
	}
	return decay{1 - lost, lost / damping, (seconds - lost/damping) / damping}
}

// fitBoxes makes the boxes of a body's shapes cover a straight sweep from its present pose, bent by its
// pull and with some turning. It notes the shapes that needed a new box, for the range that starts at from.
func (w *World) fitBoxes(i int32, sweep geom3.Vec, turn float64, from int) {
	b := &w.bodies[i]
	b.room, b.leeway = unlimited, unlimited
	bend := b.pull.Scale(w.dt * w.dt)
	for index := range w.shapesOf.All(i) {
		s := &w.shapes[index]
		if !s.inPlay || s.form.IsPlane() {
			continue
		}
		// No turn moves a point by more than twice its reach.
		near := s.form.Bounds(w.shapePose(s)).Grow(float64(s.size * (tuning.SlopPerSize * tuning.MarginPerSlop)))
		swept := stretched(near, sweep)
		needed := stretched(swept, bend).Grow(float64(least(turn, 2) * s.coreReach))

		box, padding := w.broad.Box(index), float64(s.size*tuning.PaddingPerSize)
		if !box.Contains(needed) || space.Least(needed.Size().Sub(box.Size())) < -4*s.size {
			*box = stretched(needed, w.lookAhead(index, b.velocity)).Grow(padding)
			w.scratch.outgrown.Add(from, index)
		}
		b.room, b.leeway = least(b.room, inset(&near, box)), least(b.leeway, inset(&swept, box))
	}
}

// lookAhead returns how far to stretch a shape's box, so that it lasts for some steps. Among other shapes
// that costs more than it saves: pairs would come and go as the boxes leapfrog.
func (w *World) lookAhead(shape int32, velocity geom3.Vec) geom3.Vec {
	if w.company(shape) >= tuning.Crowd {
		return geom3.Vec{}
	}
	ahead, size := velocity.Scale(w.dt*tuning.LookAheadSteps), w.shapes[shape].size
	if length := ahead.Len(); length > size {
		return ahead.Scale(size / length)
	}
	return ahead
}

// inset returns how far one box can move in any direction and stay inside another.
func inset(inner, outer *geom3.Bounds) float64 {
	return space.Least(inner.Min.Sub(outer.Min).Min(outer.Max.Sub(inner.Max)))
}

// stretched returns the bounds that cover b all the way along a move.
func stretched(b geom3.Bounds, move geom3.Vec) geom3.Bounds {
	return geom3.Bounds{Min: b.Min.Add(move.Min(geom3.Vec{})), Max: b.Max.Add(move.Max(geom3.Vec{}))}
}

// least and most are min and max without their costly care for NaN and the sign of zero.
func least(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

func most(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}

func (w *World) moveBoxes() {
	for shape := range w.scratch.outgrown.All() {
		w.broad.Moved(*shape)
	}
}
