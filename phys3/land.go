//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// landBodies gives the awake bodies their new poses and velocities.
func (w *World) landBodies() {
	w.scratch.states = slot.Grow(w.scratch.states[:cap(w.scratch.states)], int32(len(w.awake)))[:len(w.awake)]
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
		c := &w.courses[i]
		if loaded {
			velocity := w.solver.Velocity(i)
			// Speed that a held body lost must stay lost after a bounce. What it gained, as on a slope, came steadily.
			c.gained = velocity.Linear.Sub(b.velocity)
			c.steady = velocity.Linear.LenSq() > b.velocity.LenSq() && c.gained.LenSq() <= float64(b.pull.LenSq()*float64(w.dt*w.dt))
			travel, b.velocity, b.spin = w.solver.Travel(i), velocity.Linear, velocity.Angular
		} else {
			travel, c.gained = b.fly(w.dt)
			c.steady = true
		}
		c.step, c.travel, c.spin = w.steps, impact.Motion(travel), b.spin
		b.force, b.torque = geom3.Vec{}, space.Still()
		distance, turn := travel.Linear.Len(), space.Len(travel.Angular)
		if !(distance+turn+b.velocity.LenSq()+space.Dot(b.spin, b.spin) <= mostSpeed*mostSpeed) {
			b.faulty = true
		}
		if b.faulty || !b.advance(travel, w.dt) {
			w.scratch.states[n] = faulty
			continue
		}

		t, swing := &w.tracks[i], float64(turn*b.coreReach)
		expected := t.move
		t.travel, t.swung, t.move, t.stray = t.travel.Add(travel.Linear), t.swung+swing, travel.Linear, 0
		if c.steady {
			t.stray = float64(c.gained.Len() * w.dt / 8)
		}
		b.room -= distance + swing
		if b.room < 0 && travel.Linear.Dist(expected)+swing+t.stray > b.leeway {
			w.fitBoxes(i, travel.Linear.Neg(), turn, from)
		}
		w.scratch.states[n] = w.judgeRest(i, travel, distance+float64(turn*b.reach), loaded)
	}
}

// fly updates the velocity of a body that nothing held for dt seconds, and returns its travel and what its pull added.
func (b *body) fly(dt float64) (travel solver.Velocity, gained geom3.Vec) {
	if b.kind == Kinematic {
		return solver.Velocity{Linear: b.velocity.Scale(dt), Angular: space.Scale(b.spin, dt)}, gained
	}
	linear, angular := decayOver(dt, b.linearDamping), decayOver(dt, b.angularDamping)
	travel = solver.Velocity{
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
	return travel, b.pull.Scale(linear.once)
}

// advance moves a body by its travel over dt seconds. It reports false, and leaves the pose alone,
// if that would take it out of the world's range.
func (b *body) advance(travel solver.Velocity, dt float64) bool {
	center := b.center.Add(travel.Linear)
	b.faulty = !inRange(center)
	if b.faulty {
		return false
	}
	if b.steered && b.timeLeft == 0 {
		b.pose, b.center = b.target, b.target.Position
		return true
	}
	rotation := b.pose.Rotation
	if travel.Angular != space.Still() {
		rotation, b.spin = b.inertia.Advance(rotation, b.spin, travel.Angular, dt, b.locks)
	}
	b.place(center, rotation)
	return true
}

func inRange(point geom3.Vec) bool { return space.Least(point.Abs().Neg()) >= -2*tuning.MaxLength }

// place sets a body's pose from where its centre is.
func (b *body) place(center geom3.Vec, rotation geom3.Rot) {
	b.center, b.pose = center, geom3.Pose{Position: center, Rotation: rotation}
	if b.localCenter != (geom3.Vec{}) {
		b.pose.Position = b.pose.Apply(b.localCenter.Neg())
	}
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
