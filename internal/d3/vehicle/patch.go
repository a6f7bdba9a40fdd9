//carom:derive

package vehicle

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// stand gives the wheel its ground, or none, and its patch its rows.
func (p *probe) stand(f *groundHit, found bool) {
	w, m, patch := &p.Wheels[p.wheel], &p.mounts[p.wheel], &p.patches[p.wheel]
	patch.rebound = 0
	patch.support, patch.resistance = support{found: found}, p.Def.Wheels[p.wheel].Tyre.RollingResistance.Or(defaultRolling)
	var ground Ground
	if found {
		ground = Ground{Shape: p.st.ShapeSlots.Handle(f.Shape), Part: f.Part, Point: f.Point, Normal: f.Normal}
		ground.Friction = p.meetMaterial(patch, f)
		p.meetBody(patch, f)
		if f.compression > m.travel && w.Compression > m.travel/2 { // a lone kink, or a landing, gives no bounce
			patch.rebound = p.reboundFrom(f, w.Ground.Normal)
		}
	} else {
		f.Point, f.Normal, f.compression = p.centre, p.up, -math.MaxFloat32
	}
	p.changeGround(w, &ground)

	patch.start, patch.cosine = f.compression, f.Normal.Dot(p.up)
	patch.offset, patch.axle = f.Point.Sub(p.chassis.Center), p.up.Cross(p.heading())
	along := space.Swing(patch.axle, f.Normal).Unit()
	across := rightOf(along, f.Normal)
	patch.yaw = along.Cross(across)
	patch.normal = rowAt(patch.offset, f.Normal)
	patch.across = rowAt(p.guardedArm(patch, rightOf(p.forward, p.up), p.setup.stance), across)
	arm := p.guardedArm(patch, p.forward, p.setup.base)
	if p.balances() {
		arm = space.Without(arm, rightOf(p.forward, f.Normal).Unit()) // or braking in a lean would spin it
	}
	patch.along = rowAt(arm, along)
	patch.axle = space.Scale(patch.axle, m.radius*m.rimMass)
}

// reboundFrom returns the speed, in m/s, at which a wheel must leave curved ground to follow its chord through the step,
// given the normal of the last one. On the tangent it would sink deeper in each step round a loop.
// That is never more than the speed at which it comes, so it adds no energy.
func (p *probe) reboundFrom(f *groundHit, before geom3.Vec) float64 {
	velocity := p.chassis.VelocityAt(f.Point).Sub(p.st.BodyOf(f.Shape).VelocityAt(f.Point))
	return clamp(float64(velocity.Dot(before.Sub(f.Normal))/2), 0, fmath.Max(-velocity.Dot(f.Normal), 0))
}

// guardedArm returns the arm at which a tyre pushes. That is raised as far as it takes for the tyre to slide before it tips the
// chassis over wheels that are some reach from the centre of mass along an axis, less what its tilt that way has used up.
func (p *probe) guardedArm(patch *patch, axis geom3.Vec, reach float64) geom3.Vec {
	arm, normal, friction := patch.offset, patch.normal.Linear, p.Wheels[p.wheel].Ground.Friction
	depth, most := -arm.Dot(normal), fmath.Max(reach-math.Abs(float64(arm.Dot(p.up)*normal.Dot(axis))), 0)*tuning.TipShare
	if p.Def.Topples || depth*friction <= most {
		return arm
	}
	return arm.AddScaled(normal, depth-most/friction)
}

// meetMaterial returns the friction of a tyre on its ground, mixed as that of two shapes is.
func (p *probe) meetMaterial(patch *patch, f *groundHit) float64 {
	def := p.st.Shapes[f.Shape].MaterialAt(f.Part)
	patch.resistance = fmath.Max(patch.resistance, def.RollingResistance)
	return cmp.Or(def.FrictionMix, store.MixGeometric).Apply(p.Def.Wheels[p.wheel].Tyre.Friction.Or(defaultFriction), def.Friction.Or(store.DefaultFriction))
}

func (p *probe) meetBody(patch *patch, f *groundHit) {
	s := &p.st.Shapes[f.Shape]
	b := &p.st.Bodies[s.Body]
	patch.body, patch.dynamic, patch.arm = s.Body, b.Type == store.Dynamic, f.Point.Sub(b.Center)
	if s.Conveys {
		patch.conveyor = space.Without(p.st.PoseOf(s).Rotation.Apply(s.MaterialAt(f.Part).Conveyor), f.Normal)
	}
	driven := patch.conveyor != geom3.Vec{} || !patch.dynamic && !b.Still()
	patch.moves, p.restless, p.onDynamic = driven || patch.dynamic, p.restless || driven, p.onDynamic || patch.dynamic
	m := &p.mounts[p.wheel]
	patch.share = 1
	if least := m.mass * tuning.PebbleShare * (1 - b.Reach/m.radius); patch.dynamic && b.Mass < least {
		patch.share = b.Mass / least
	}
}

// changeGround drops a wheel's forces as it leaves the ground or comes onto a dynamic body, which may be too light for them.
func (p *probe) changeGround(w *Wheel, to *Ground) {
	const none = -1
	bodyOf := func(g *Ground) int32 {
		if !g.Found() {
			return none
		}
		return p.st.Shapes[g.Shape.Index].Body
	}
	before, after := bodyOf(&w.Ground), bodyOf(to)
	if after == none || after != before && p.st.IsDynamic(after) {
		w.Spring, w.Stop, w.Force = 0, 0, Planar{}
	}
	if after != before {
		p.changedGround, p.leftDynamic = true, p.leftDynamic || before != none && p.st.IsDynamic(before)
	}
	w.Ground = *to
}

// findCompliance finds the inverse effective masses of a patch. All wheels are solved at once, each against
// its share of the chassis, so that none comes first and a car runs straight.
func (r *run) findCompliance(p *patch) {
	if !p.found {
		return
	}
	compliances := func(body *response, normal, along, across *row) (float64, Planar) {
		n, x, y := body.to(normal), body.to(along), body.to(across)
		coupling := math.Abs(x.dot(across))
		return n.dot(normal), Planar{x.dot(along) + coupling, y.dot(across) + coupling}
	}
	normal, flat := compliances(&r.response, &p.normal, &p.along, &p.across)
	p.normalCompliance, p.compliance = float64(normal*r.grounded), Planar{float64(flat.Along * r.grounded), float64(flat.Across * r.grounded)}
	p.stopCompliance = normal
	if p.dynamic {
		p.inverseMass, p.inverseInertia = r.solver.InverseMass(p.body)
		n, x, y := rowAt(p.arm, p.normal.Linear), rowAt(p.arm, p.along.Linear), rowAt(p.arm, p.across.Linear)
		normal, flat = compliances(&p.response, &n, &x, &y)
		normal, flat = float64(normal*p.share), Planar{float64(flat.Along * p.share), float64(flat.Across * p.share)}
		p.normalCompliance, p.stopCompliance, p.compliance = p.normalCompliance+normal, p.stopCompliance+normal, Planar{p.compliance.Along + flat.Along, p.compliance.Across + flat.Across}
	}
}
