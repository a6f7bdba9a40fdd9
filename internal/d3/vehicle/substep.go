//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// push applies an impulse to the chassis.
func (r *run) push(impulse *twist) {
	change := r.to(impulse)
	r.velocity.add(&change, 1)
	r.applied.add(impulse, 1)
}

// warmStart begins a substep. The first one starts from the forces of the last step.
func (r *run) warmStart(first, warm bool) {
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
	for i := range r.wallCount {
		if p := &r.walls[i]; p.dynamic {
			r.solver.AddVelocity(p.body, solver.Velocity(p.to(&p.pushed)))
		}
	}
}

func (r *run) restart() {
	h := r.h
	r.inverseMass, r.inverseInertia = r.solver.InverseMass(r.Body)
	r.rollRate = space.Dot(r.rollAxis(), r.chassis.Spin)
	r.length, r.traction, r.righting = h, twist{}, 0
	if r.balances() {
		r.righting = float64(r.Righting * h)
	}
	r.applied = twist{Angular: space.Scale(r.rollAxis(), r.righting)}
	for i := range r.patches {
		p, w := &r.patches[i], &r.Wheels[i]
		r.findCompliance(p)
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
	for i := range r.wallCount {
		p := &r.walls[i]
		r.findCompliance(p)
		p.stop, p.elapsed, p.pushed = 0, 0, twist{}
	}
}

func (r *run) substep() {
	linear, angular := r.solver.Velocity(r.Body)
	before := twist{linear, angular}
	r.velocity = before
	r.follow()
	r.solveSprings()
	r.solveStops()
	r.solveTyres()
	if r.balances() {
		r.balance()
	}
	r.velocity.add(&before, -1)
	r.solver.AddVelocity(r.Body, solver.Velocity(r.velocity))
	for i := range r.patches {
		r.patches[i].elapsed += r.h
	}
	for i := range r.wallCount {
		r.walls[i].elapsed += r.h
	}
}

// follow moves the patches with the chassis and with their ground. The normals hold for the whole step.
func (r *run) follow() {
	linear, angular := r.solver.Travel(r.Body)
	travel, steering := twist{linear, angular}, r.resteer()
	for i := range r.wallCount {
		p := &r.walls[i]
		p.compression = p.start + r.approach(p, &travel)
	}
	for i := range r.patches {
		p := &r.patches[i]
		p.compression = p.start + r.approach(p, &travel)/p.cosine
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

// approach moves a patch with the chassis's travel, and returns how far it and its ground have closed in this step, in m.
func (r *run) approach(p *patch, travel *twist) float64 {
	p.shift = travel.Linear.Add(space.Swing(travel.Angular, p.offset))
	if p.moves {
		return r.groundRise(p) - p.normal.dot(travel)
	}
	return -p.normal.dot(travel)
}

// lead is the share of a substep that headings look ahead: a velocity holds for the substep that follows.
const lead = 0.5

// airDrag returns the impulse of the air on the chassis in a substep. It never turns the chassis round.
func (r *run) airDrag() geom3.Vec {
	return r.velocity.Linear.Scale(-fmath.Min(r.setup.drag*r.velocity.Linear.Len()*r.h, r.setup.mass/2))
}
