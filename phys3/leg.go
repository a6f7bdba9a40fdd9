//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A course is what the landing leaves of a body's way through the step, besides its poses at both ends.
type course struct {
	step   int
	travel impact.Motion
	spin   geom3.Angular // at the end, before tumbling changed it
	gained geom3.Vec     // m/s
	steady bool          // it gained that at an even rate, from its pull

	jammedIn int // the last step in which it had too many stalls; only this outlasts a step
}

// A leg is the flight of a struck body from one blow to the next. Leg 0 stands for the first flight of every body.
type leg struct {
	impact.Sweep
	body, before  int32
	blows, stalls int32   // so far in this step
	hops          int32   // bodies that the blow which began it has passed through without a bounce
	carrier       int32   // the moving kinematic body that it met last, itself or through others; else the ground
	carried       bool    // it goes along with that body
	moved         float64 // m that its points can have moved on the leg before
}

// firstFlight fills in how a body would fly through this step if nothing struck it.
func (w *World) firstFlight(i int32, f *impact.Sweep) {
	b := &w.bodies[i]
	*f = impact.Sweep{Center: b.center, Rotation: b.pose.Rotation, InverseMass: b.inverseMass, Inertia: &b.inertia, Locks: b.locks}
	if w.courses[i].step != w.steps || b.faulty {
		if b.kind == Dynamic {
			f.Weight = w.def.Gravity.Scale(b.gravityScale)
		}
		return
	}
	c, rate := &w.courses[i], 1/w.dt
	f.Center, f.Rotation, f.Weight, f.Drive = b.from.Position, b.from.Rotation, b.pull, c.gained.Scale(rate)
	f.Path = impact.Motion{Linear: c.travel.Linear.Scale(rate), Angular: space.Scale(c.travel.Angular, rate)}
	f.Velocity = impact.Motion{Linear: b.velocity, Angular: c.spin}
	if c.steady {
		f.Acceleration, f.Path.Linear, f.Velocity.Linear = f.Drive, f.Path.Linear.AddScaled(c.gained, -0.5), b.velocity.Sub(c.gained)
	}
}

// flight returns a body's flight on one of its legs. The first is made in room.
func (w *World) flight(body, leg int32, room *impact.Sweep) *impact.Sweep {
	if leg != 0 {
		return &w.pass.legs[leg].Sweep
	}
	w.firstFlight(body, room)
	return room
}

// mover returns a shape on a flight of its body.
func (w *World) mover(s *shape, f *impact.Sweep) impact.SweptShape {
	b := &w.bodies[s.body]
	m := impact.SweptShape{Sweep: f, Form: &s.form, Reach: math.Inf(1)}
	if s.offset || b.localCenter != (geom3.Vec{}) {
		m.Local = geom3.Pose{Position: s.def.Position.Sub(b.localCenter), Rotation: s.def.Rotation}
	}
	switch {
	case s.form.IsPlane():
	case !b.measured:
		m.Reach = s.form.Reach(s.local().Unapply(b.localCenter))
	case s.coreReach == 0:
		m.Reach, m.Ball = s.extent, true
	default:
		m.Reach = least(s.coreReach+float64(s.size/2), b.reach)
	}
	return m
}

// beginLeg gives a dynamic body a flight that has been changed from its start on, and makes its boxes cover it.
func (w *World) beginLeg(i int32, f *impact.Sweep) *leg {
	p, b := &w.pass, &w.bodies[i]
	if !b.measured {
		w.measure(i)
	}
	var room impact.Sweep
	old, next := w.flight(i, p.legOf[i], &room), leg{Sweep: *f, body: i, before: p.legOf[i]}
	next.moved = f.Center.Dist(old.Center) + float64(float64(space.Len(old.Path.Angular)*(f.Start-old.Start))*b.coreReach)
	if next.before == 0 {
		p.struck = append(p.struck, i)
	} else {
		before := &p.legs[next.before]
		next.blows, next.stalls, next.hops, next.carrier = before.blows, before.stalls, before.hops, before.carrier
		next.carried = before.carried && f.Path == before.Path
	}
	p.legOf[i], p.legs = int32(len(p.legs)), append(p.legs, next)
	return &p.legs[p.legOf[i]]
}

// sweptBox returns the bounds of all that a shape passes through on the rest of a flight.
func (w *World) sweptBox(s *shape, f *impact.Sweep) geom3.Bounds {
	m, left := w.mover(s, f), w.dt-f.Start
	box := stretched(stretched(s.bounds(m.Pose(f.Start)), f.Path.Linear.Scale(left)), f.Acceleration.Scale(float64(left*left/2)))
	turn := float64(float64(space.Len(f.Path.Angular)*left) * f.Inertia.Wobble())
	return box.Grow(least(turn, 2) * s.coreReach)
}

// landStruck puts the bodies that were struck where their last legs end.
func (w *World) landStruck() {
	for _, i := range w.pass.struck {
		b, f := &w.bodies[i], w.pass.legs[w.pass.legOf[i]].Sweep
		if !b.awake() {
			w.wake(i)
		}
		if b.movedIn != w.steps {
			b.from, b.movedIn = geom3.Pose{Position: b.center, Rotation: b.pose.Rotation}, w.steps
		}
		for len(w.scratch.states) < len(w.awake) {
			w.scratch.states = append(w.scratch.states, restless)
		}
		f.Advance(w.dt)
		if !(f.Velocity.Linear.Len()+space.Len(f.Velocity.Angular) <= mostSpeed) || !inRange(f.Center) || !f.Rotation.IsFinite() {
			b.faulty, w.scratch.states[b.awakeAt] = true, faulty
			continue
		}

		shift, swing := f.Center.Sub(b.center), 0.0
		if b.coreReach > 0 {
			swing = float64(space.Len(f.Rotation.Mul(b.pose.Rotation.Inverse()).Angular()) * b.coreReach)
		}
		t := &w.tracks[i]
		t.travel, t.swung, b.room = t.travel.Add(shift), t.swung+swing, math.Inf(-1)
		if shift.Len()+swing+float64(f.Velocity.Linear.Len()*w.dt) > float64(float64(b.size*tuning.SleepSpeed)*w.dt) {
			w.rests[i], w.scratch.states[b.awakeAt] = rest{}, restless
		}
		b.place(f.Center, f.Rotation)
		b.velocity, b.spin = f.Velocity.Linear, f.Velocity.Angular
		for c := range w.solverContacts(i) {
			w.solver.Expire(c)
		}
	}
}
