//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
)

// A rig is a vehicle during one step.
type rig struct {
	vehicle, first int32 // its place in Set.All, and that of its first patch
	response
	forward, up geom3.Vec // in the world
	grounded    float64   // wheels that found ground

	onDynamic, leftDynamic, changedGround bool
	restless                              bool // its controls or its ground keep it awake
	pedals
	helm

	// Of the running substep.
	length   float64 // s
	velocity twist
	applied  twist   // all the impulses on the chassis
	traction twist   // those of them that are not along normals
	righting float64 // N·m·s of the rider
	rolling  float64 // rad/s to the right
}

// A patch is a wheel during one step, with the rows that it acts on. Rows are those of the chassis.
type patch struct {
	normal, along, across row
	axle                  geom3.Angular // N·m·s of angular momentum for a m/s of its rim
	cosine                float64       // between the normal and the wheel's travel
	start                 float64       // m of compression as the step begins, which may be past either end of the travel
	rolling               float64       // its coefficient of rolling resistance
	give                  Planar        // m/s by which a N·s changes its speed, if every wheel gives as much
	normalGive, stopGive  float64       // the same along the normal, and for this wheel alone
	yaw                   geom3.Angular // a unit turn to the right, about the normal
	support

	// Of the running substep. Impulses are in N·s.
	heading, side          row       // along and across, as the chassis and the wheel have turned
	shift                  geom3.Vec // m that the patch has moved
	compression            float64
	speed                  Planar
	rim, rimGain, rolled   float64 // m/s; its change in the last substep; m in this step
	spring, stop, transfer float64
	impulse                Planar
}

// A run is a rig with all that it works on. It lasts for one call.
type run struct {
	*Vehicle
	*rig
	patches []patch
	chassis *store.Body
	st      *store.Store
	solver  *solver.Solver
	h       float64 // s, of a substep of the running tier
}

// A twist is a linear and an angular quantity of a body: its velocity, its travel, or an impulse on it.
type twist solver.Velocity

// A row is the impulse on a body of a unit push at a point, and so the Jacobian of that point's speed.
type row = twist

func rowAt(arm, direction geom3.Vec) row { return row{direction, arm.Cross(direction)} }

func (t *twist) dot(o *twist) float64 {
	return t.Linear.Dot(o.Linear) + space.Dot(t.Angular, o.Angular)
}

func (t *twist) add(o *twist, times float64) {
	t.Linear, t.Angular = t.Linear.AddScaled(o.Linear, times), space.Add(t.Angular, space.Scale(o.Angular, times))
}

// A response says how a body answers an impulse.
type response struct {
	inverseMass    geom3.Vec
	inverseInertia space.Matrix
}

func (r *response) to(impulse *twist) twist {
	return twist{impulse.Linear.Mul(r.inverseMass), r.inverseInertia.Apply(impulse.Angular)}
}

// push applies an impulse to the chassis.
func (r *run) push(impulse *twist) {
	change := r.to(impulse)
	r.velocity.add(&change, 1)
	r.applied.add(impulse, 1)
}

// open begins a substep. The first one starts from the forces of the last step.
func (r *run) open(first, warm bool) {
	if first {
		r.restart()
	}
	if !warm {
		return
	}
	change := r.to(&r.applied)
	r.solver.AddVelocity(r.Body, solver.Velocity(change))
	for i := range r.patches {
		if p := &r.patches[i]; p.dynamic {
			r.solver.AddVelocity(p.body, solver.Velocity(p.to(&p.pushed)))
		}
	}
}

func (r *run) restart() {
	h := r.h
	r.inverseMass, r.inverseInertia = r.solver.InverseMass(r.Body)
	r.rolling = space.Dot(r.rollAxis(), r.chassis.Spin)
	r.length, r.traction, r.righting = h, twist{}, 0
	if r.balances() {
		r.righting = float64(r.Righting * h)
	}
	r.applied = twist{Angular: space.Scale(r.rollAxis(), r.righting)}
	for i := range r.patches {
		p, w := &r.patches[i], &r.Wheels[i]
		r.weigh(p)
		p.spring, p.stop, p.transfer = float64(w.Spring*h), float64(w.Stop*h), float64(w.Transfer*h)
		p.impulse = Planar{float64(w.Force.Along * h), float64(w.Force.Across * h)}
		p.rim, p.rimGain, p.rolled, p.speed = w.Rim, 0, 0, w.Speed
		p.heading, p.side = p.along, p.across
		p.elapsed, p.pushed = 0, twist{}
		r.applied.add(&p.normal, p.spring+p.stop)
		p.addTraction(&r.traction)
		if p.dynamic {
			p.pushed = p.reaction()
		}
	}
	r.applied.add(&r.traction, 1)
}

func (r *run) substep() {
	linear, angular := r.solver.Velocity(r.Body)
	before := twist{linear, angular}
	r.velocity = before
	r.follow()
	r.bear()
	r.stopBumps()
	r.grip()
	if r.balances() {
		r.balance()
	}
	r.velocity.add(&before, -1)
	r.solver.AddVelocity(r.Body, solver.Velocity(r.velocity))
	for i := range r.patches {
		r.patches[i].elapsed += r.h
	}
}

// follow moves the patches with the chassis and with their ground. The normals hold for the whole step.
func (r *run) follow() {
	linear, angular := r.solver.Travel(r.Body)
	travel, steering := twist{linear, angular}, r.resteer()
	for i := range r.patches {
		p := &r.patches[i]
		p.shift = linear.Add(space.Swing(angular, p.offset))
		rise := -p.normal.dot(&travel)
		if p.moves {
			rise += r.groundRise(p)
		}
		p.compression = p.start + rise/p.cosine
		// With the headings of the step's start, a car would corner less well at a lower rate of steps.
		yaw := clamp(space.Dot(p.yaw, angular)+float64(space.Dot(p.yaw, r.velocity.Angular)*r.h*lead), -1, 1)
		p.heading.Angular, p.side.Angular = p.along.Angular, p.across.Angular
		if m := &r.mounts[i]; m.steered && steering != 0 {
			sin := clamp(steering*m.place.Along/r.setup.lever, -1, 1)
			cos := 1 - float64(sin*sin/2)
			p.heading.Angular = space.Add(space.Scale(p.along.Angular, cos), space.Scale(p.across.Angular, sin))
			p.side.Angular = space.Sub(space.Scale(p.across.Angular, cos), space.Scale(p.along.Angular, sin))
			yaw += sin
		}
		cos := 1 - float64(yaw*yaw/2)
		p.heading.Linear, p.side.Linear = p.along.Linear.Scale(cos).AddScaled(p.across.Linear, yaw), p.across.Linear.Scale(cos).AddScaled(p.along.Linear, -yaw)
	}
}

// lead is the share of a substep that headings look ahead: a velocity holds for the substep that follows.
const lead = 0.5

// airDrag returns the impulse of the air on the chassis in a substep. It never turns the chassis round.
func (r *run) airDrag() geom3.Vec {
	return r.velocity.Linear.Scale(-fmath.Min(r.setup.drag*r.velocity.Linear.Len()*r.h, r.setup.mass/2))
}
