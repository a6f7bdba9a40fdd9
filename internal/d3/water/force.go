//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A wetPart sums up a wet part of a shape, along the shape's axes and about its origin. In the plane, areas are lengths.
type wetPart struct {
	velocity geom3.Vec // through the water
	spin     geom3.Angular
	up       geom3.Vec
	cover    *cover

	volume float64
	moment geom3.Vec // of the volume

	area       float64 // of its faces
	areaMoment geom3.Vec

	bare       float64       // of that, what no other shape covers. It alone has drag
	facing     geom3.Vec     // at least the area that faces each axis: see along
	push       geom3.Vec     // the integral of the normal times the velocity along it
	pushMoment geom3.Angular // and its moment

	waterplane       float64 // the area of the faces that look down, less those that look up
	waterplaneMoment geom3.Vec
}

// addFace takes in a flat wet face, as if it were all at its centre. It returns the area of it that is bare.
func (s *wetPart) addFace(normal, center geom3.Vec, area float64) (bare float64) {
	bare = float64(area * s.cover.bare(normal))
	push, waterplane := normal.Scale(normal.Dot(s.velocity.Add(space.Swing(s.spin, center)))*bare), float64(-normal.Dot(s.up)*area)
	s.push, s.pushMoment = s.push.Add(push), space.Add(s.pushMoment, center.Cross(push))
	s.area, s.areaMoment = s.area+area, s.areaMoment.AddScaled(center, area)
	s.bare, s.facing = s.bare+bare, s.facing.AddScaled(along(normal), bare)
	s.waterplane, s.waterplaneMoment = s.waterplane+waterplane, s.waterplaneMoment.AddScaled(center, waterplane)
	return bare
}

// addCap takes in the drag of the wet part of a ball, from the areas of it that face along and across the surface's normal.
func (s *wetPart) addCap(normal geom3.Vec, upright, sideways float64) {
	bare := 1 - float64(sum(s.cover.ahead.Add(s.cover.behind))/(2*dimensions))
	s.bare, upright, sideways = s.area*bare, float64(upright*bare), float64(sideways*bare)
	s.push = s.velocity.Scale(sideways).AddScaled(normal, (upright-sideways)*normal.Dot(s.velocity))
	s.facing = space.Uniform(sideways).AddScaled(along(normal), fmath.Max(upright-sideways, 0))
}

// thin leaves a share of what displaces water, and all of what drags.
func (s *wetPart) thin(fill float64) {
	s.volume, s.moment = float64(s.volume*fill), s.moment.Scale(fill)
	s.waterplane, s.waterplaneMoment = float64(s.waterplane*fill), s.waterplaneMoment.Scale(fill)
}

// along returns weights for the axes which resist any motion at least as much as a unit weight along a unit direction does.
func along(direction geom3.Vec) geom3.Vec {
	return direction.Abs().Scale(sum(direction.Abs()))
}

func sum(v geom3.Vec) float64 { return v.Dot(space.Uniform(1)) }

// A waterline sums up the wet parts of a shape, each times the density of its water, and their drag.
type waterline struct {
	displaced        float64 // kg
	displacedMoment  geom3.Vec
	waterplane       float64 // kg/m
	waterplaneMoment geom3.Vec
	depth            float64 // m, as in an immersion

	drag       geom3.Vec
	dragTorque geom3.Angular
}

// addPart takes in the buoyancy and the drag of a wet part of the shape.
func (g *gauge) addPart(part *wetPart, d *immersion) {
	s, density := &g.shape, d.pool.density
	if fill := s.Def.Fill; fill.Set {
		part.thin(fill.Value)
	}
	g.volume += part.volume
	moment := s.rotation.Apply(part.moment).AddScaled(s.arm, part.volume)
	lift := s.rotation.Apply(d.up).Scale(density * d.weight)
	g.moment, g.buoyancy, g.righting = g.moment.Add(moment), g.buoyancy.AddScaled(lift, part.volume), space.Add(g.righting, moment.Cross(lift))
	s.displaced, s.displacedMoment = s.displaced+float64(density*part.volume), s.displacedMoment.AddScaled(part.moment, density)
	s.waterplane, s.waterplaneMoment, s.depth = s.waterplane+float64(density*part.waterplane), s.waterplaneMoment.AddScaled(part.waterplaneMoment, density), fmath.Max(s.depth, d.depth)
	if !(part.area > 0) {
		return
	}

	at := part.areaMoment.Scale(1 / part.area)
	p, spread := g.newPatch(at), s.spreadAbout(at)
	velocity, whirl := d.velocity.Add(space.Swing(s.spin, at)), times(gyration(spread), s.spin)
	speed, creep := math.Sqrt(velocity.LenSq()+space.Dot(whirl, s.spin)), tuning.CreepFroude*math.Sqrt(g.weight*s.Extent)
	thickness := density * d.pool.drag
	pressure := float64(tuning.PressureDrag * thickness * fmath.Max(speed, creep))
	skin := float64(tuning.SkinDrag * thickness * part.bare * fmath.Max(speed, tuning.SkinCreep*creep))
	rub := velocity.Scale(skin)
	g.resist(rub.AddScaled(part.push, pressure), space.Add(space.Add(at.Cross(rub), space.Scale(whirl, skin)), space.Scale(part.pushMoment, pressure)))

	p.damping = space.Uniform(skin).AddScaled(part.facing, pressure)
	p.quadratic = space.Uniform(float64(tuning.SkinDrag*part.bare)).AddScaled(part.facing, tuning.PressureDrag).Scale(thickness)
	if isBall(&s.Form) {
		p.turning = float64(skin * (sum(spread) + at.LenSq()))
	}
	if part.area > g.most {
		g.wettest, g.most, g.wetAt = d.pool, part.area, s.arm
		if part.volume > 0 {
			g.wetAt = moment.Scale(1 / part.volume)
		}
	}
}

// resist takes in a drag against a force and a torque, which are along the shape's axes and about its origin.
func (g *gauge) resist(force geom3.Vec, torque geom3.Angular) {
	s := &g.shape
	s.drag, s.dragTorque = s.drag.Sub(force), space.Sub(s.dragTorque, torque)
}

// addWaterline damps the shape's bobbing and rocking, and ends its gauging.
func (g *gauge) addWaterline(d *immersion) {
	s := &g.shape
	if s.displaced > 0 && d.weight > 0 {
		g.dampWaterline(d)
	}
	drag := s.rotation.Apply(s.drag)
	g.drag, g.dragTorque = g.drag.Add(drag), space.Add(g.dragTorque, space.Add(turned(s.rotation, s.dragTorque), s.arm.Cross(drag)))
}

func (g *gauge) dampWaterline(d *immersion) {
	s := &g.shape
	// A shape that is under water has no waterplane, but loses its buoyancy all the same once it has risen by its depth.
	own := fmath.Max(s.waterplane, 0)
	waterplane := own
	if s.depth > 0 {
		waterplane = fmath.Max(own, s.displaced/s.depth)
	}
	if waterplane == 0 {
		return
	}
	const rounding = 1e-9 // of the faces of a shape that is under water, which cancel
	g.afloat = g.afloat || own > waterplane*rounding
	center := s.displacedMoment.Scale(1 / s.displaced)
	at := s.waterplaneMoment.AddScaled(center, waterplane-s.waterplane).Scale(1 / waterplane)
	at = at.AddScaled(d.up, d.up.Dot(center.Sub(at)))

	spring := float64(waterplane * d.weight) // N/m
	stiff := float64(spring * g.dt * g.dt)   // kg: the mass whose heave would go through a radian in a step
	lead := stiff / (stiff + fmath.Min(s.displaced, g.mass)) * tuning.StiffLead * g.dt
	damping := float64(2*tuning.BobDamping*d.pool.drag*math.Sqrt(own*d.weight*s.displaced)) + float64(spring*lead)
	p, heave, tilt := g.newPatch(at), d.up.Dot(d.velocity.Add(space.Swing(s.spin, at))), space.Swing(s.spin, d.up)
	rock := p.spread.Mul(tilt)
	g.resist(d.up.Scale(heave*damping), space.Scale(space.Add(at.Cross(d.up.Scale(heave)), d.up.Cross(rock)), damping))
	g.restless = g.restless || g.afloat && float64(heave*heave)+rock.Dot(tilt) > tuning.BobFroude*tuning.BobFroude*d.weight*s.Size
	p.up, p.bob = d.up, damping
	p.turning = float64(s.displacedMoment.AddScaled(s.lever, s.displaced).Len() * d.weight * g.dt) // buoyancy on a lever swings it like a pendulum
}
