//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// landBodies gives the awake bodies their new poses and velocities.
func (w *World) landBodies() {
	w.scratch.states = slot.Grow(w.scratch.states, int32(len(w.awake)))
	w.scratch.outgrown.Reset(len(w.awake), bodyGrain)
	w.loop.For(len(w.awake), bodyGrain, (*World).landRange)
	w.moveBoxes()
}

func (w *World) landRange(from, to int) {
	for n := from; n < to; n++ {
		i := w.awake[n]
		b := &w.bodies[i]
		b.from, b.movedIn = geom3.Pose{Position: b.center, Rotation: b.pose.Rotation}, w.steps

		// The solver's float32 serves bodies that contacts hold. The others fly in float64, in closed form.
		loaded := b.kind == Dynamic && w.solver.Loaded(n)
		var travel solver.Velocity
		if loaded {
			velocity := w.solver.Velocity(i)
			travel, b.velocity, b.spin = w.solver.Travel(i), velocity.Linear, velocity.Angular
		} else {
			travel = b.fly(w.dt)
		}
		b.force, b.torque = geom3.Vec{}, space.Still()
		distance, turn := travel.Linear.Len(), space.Len(travel.Angular)
		if !(distance+turn+b.velocity.LenSq()+space.Dot(b.spin, b.spin) <= mostSpeed*mostSpeed) {
			b.faulty = true
		}
		if b.faulty || !b.advance(travel, w.dt) {
			w.scratch.states[n] = faulty
			continue
		}

		o := &w.odometers[i]
		o.done += distance + float64(turn*b.coreReach)
		o.ahead = o.done
		if o.done > b.roomUntil {
			w.fitBoxes(i, travel.Linear.Neg(), turn, from)
		}
		w.scratch.states[n] = w.judgeRest(i, travel, distance+float64(turn*b.reach), loaded)
	}
}

// fly updates the velocity of a body that nothing held for dt seconds, and returns its travel.
func (b *body) fly(dt float64) solver.Velocity {
	if b.kind == Kinematic {
		return solver.Velocity{Linear: b.velocity.Scale(dt), Angular: space.Scale(b.spin, dt)}
	}
	linear, angular := decayOver(dt, b.linearDamping), decayOver(dt, b.angularDamping)
	travel := solver.Velocity{
		Linear:  b.velocity.Scale(linear.once).AddScaled(b.pull, linear.twice),
		Angular: space.Scale(b.spin, angular.once),
	}
	b.velocity, b.spin = b.velocity.Scale(linear.keep).AddScaled(b.pull, linear.once), space.Scale(b.spin, angular.keep)
	if b.torque != space.Still() {
		inverse := b.inertia.Inverse(b.pose.Rotation, b.locks)
		twist := inverse.Apply(b.torque)
		travel.Angular = space.Add(travel.Angular, space.Scale(twist, angular.twice))
		b.spin = space.Add(b.spin, space.Scale(twist, angular.once))
	}
	return travel
}

// advance moves a body by its travel over dt seconds. It reports false, and leaves the pose alone,
// if that would take it out of the world's range.
func (b *body) advance(travel solver.Velocity, dt float64) bool {
	center := b.center.Add(travel.Linear)
	if b.faulty = space.Least(center.Abs().Neg()) < -2*tuning.MaxLength; b.faulty {
		return false
	}
	if b.steered && b.timeLeft == 0 {
		b.pose, b.center = b.target, b.target.Position
		return true
	}
	if travel.Angular != space.Still() {
		b.pose.Rotation, b.spin = b.inertia.Advance(b.pose.Rotation, b.spin, travel.Angular, dt, b.locks)
	}
	b.center, b.pose.Position = center, center
	if b.localCenter != (geom3.Vec{}) {
		b.pose.Position = b.pose.Apply(b.localCenter.Neg())
	}
	return true
}

// reportMoves lists the bodies that moved, and those that could not.
func (w *World) reportMoves() {
	for n, i := range w.awake {
		if w.scratch.states[n] == faulty {
			w.events.faults = append(w.events.faults, w.bodyHandle(i).handle)
		} else {
			w.events.moved = append(w.events.moved, w.bodyHandle(i).handle)
		}
	}
}

// disableFaulty sets aside the bodies that left the range of numbers.
func (w *World) disableFaulty() {
	for _, h := range w.events.faults {
		w.leavePlay(h.index)
		b := &w.bodies[h.index]
		b.faulty, b.disabled, b.steered, b.velocity, b.spin = false, true, false, geom3.Vec{}, space.Still()
	}
}
