//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A probe is one wheel's search for its ground.
type probe struct {
	run
	host   Host
	wheel  int
	centre geom3.Vec // of the wheel, without compression
}

// A groundHit is what a probe found.
type groundHit struct {
	query.Hit
	compression float64 // m, at which the wheel would just touch
}

// findGround casts the wheels, and sets up their rows.
func (r *run) findGround(host Host) {
	b, s := r.chassis, &r.setup
	r.forward, r.up = b.Pose.Rotation.Apply(s.forward), b.Pose.Rotation.Apply(s.up)
	for i := range r.patches {
		p := probe{*r, host, i, b.Pose.Apply(r.Def.Wheels[i].Position)}
		f, found := p.cast(geom3.Vec{})
		if found {
			p.swallowBump(&f)
			r.grounded++
		}
		p.stand(&f, found)
	}
	r.findWalls(host)
}

// sees reports whether the wheel may stand on a shape. It meets what its chassis's first shape would, characters aside.
func (p *probe) sees(shape int32) bool {
	s, filter := &p.st.Shapes[shape], &p.Def.Filter
	if s.Body == p.Body || p.st.Bodies[s.Body].Character != 0 {
		return false
	}
	if first := p.st.ShapesOf.First(p.Body); first >= 0 {
		own := &p.st.Shapes[first]
		if p.host.KeptApart(own, s) {
			return false
		}
		if *filter == (store.Filter{}) {
			filter = &own.Def.Filter
		}
	}
	return filter.Meets(&s.Def.Filter)
}

// cast looks for ground along the wheel's travel, from a place that is some way ahead of it.
func (p *probe) cast(ahead geom3.Vec) (groundHit, bool) {
	m, centre := &p.mounts[p.wheel], p.centre.Add(ahead)
	// What it may fall onto in this step counts too.
	bottom := m.sag + float64(fmath.Max(-p.chassis.VelocityAt(centre).Dot(p.up), 0)*p.st.DT)
	// It starts level with the centre of mass, so that a wheel which has sunk into the ground comes out again.
	top := fmath.Max(p.chassis.Center.Sub(p.centre).Dot(p.up), m.travel)
	if p.Def.Wheels[p.wheel].Solid {
		turn := p.chassis.Pose.Rotation.Mul(p.setup.steered(p.Wheels[p.wheel].Steering)).Mul(m.solidTurn)
		c := query.Cast{Form: &m.solid, Start: geom3.Pose{Position: centre.AddScaled(p.up, top), Rotation: turn}, Delta: p.up.Scale(-top - bottom)}
		f, found, blocked := p.nearest(&c, top)
		if found {
			// A cylinder touches along a line, of which the cast gives any point.
			axle := p.up.Cross(p.heading())
			f.Point = centre.AddScaled(p.up, f.compression).AddScaled(space.Swing(axle, space.Swing(axle, f.Normal)).Unit(), m.radius)
		}
		// A wall may hide the floor that is part of the same level, but not from a ray.
		if found || !blocked {
			return f, found
		}
	}
	c := query.Ray(centre.AddScaled(p.up, top), p.up.Scale(-top-m.radius-bottom))
	f, found, _ := p.nearest(&c, top+m.radius)
	return f, found
}

// nearest returns the first ground of a cast that starts at some compression, and whether it met anything else.
func (p *probe) nearest(c *query.Cast, start float64) (best groundHit, found, blocked bool) {
	limit, filter := 1.0, query.Filter{Accept: p.sees}
	c.Each(p.st, &filter, func(hit query.Hit) float64 {
		f := groundHit{hit, start - hit.Distance}
		switch {
		case hit.Normal.Dot(p.up) < tuning.GroundCosine || p.passes(&f):
			blocked = true
		case !found || hit.Before(&best.Hit):
			best, found, limit = f, true, hit.Fraction
		}
		return limit
	})
	return best, found, blocked
}

// passes reports whether a hit is on a load that the chassis carries above the wheel's hub, or on a one-way shape that
// the wheel meets from the wrong side or is still rising through.
func (p *probe) passes(f *groundHit) bool {
	s, m := &p.st.Shapes[f.Shape], &p.mounts[p.wheel]
	if p.st.IsDynamic(s.Body) && f.Point.Sub(p.centre).Dot(p.up) > fmath.Max(m.travel-float64(m.radius/2), 0) {
		return true
	}
	return s.OneWay && (s.LetsThrough(p.st.PoseOf(s), f.Normal) ||
		f.compression > m.travel && p.Wheels[p.wheel].Ground.Shape != p.st.ShapeSlots.Handle(f.Shape))
}

// swallowBump flattens the normal of ground that rises fast under a wheel, unless it goes on rising.
// The slope of a kerb's edge would otherwise hold for a whole step, and be a ramp.
func (p *probe) swallowBump(f *groundHit) {
	moving := p.chassis.VelocityAt(f.Point).Sub(p.st.BodyOf(f.Shape).VelocityAt(f.Point))
	velocity, allowed := space.Without(moving, p.up), float64(p.setup.pace*tuning.BumpPerPace)
	riseOn := func(normal geom3.Vec) float64 { return -velocity.Dot(normal) / normal.Dot(p.up) }
	rise := riseOn(f.Normal)
	if fmath.Min(rise-moving.Dot(p.up), velocity.Len()/tuning.GroundCosine) <= allowed {
		return
	}
	// It looks a wheel or a step ahead: up the slope, and failing that straight on.
	seconds := fmath.Max(p.st.DT, 2*p.mounts[p.wheel].radius/velocity.Len())
	next, found := p.cast(velocity.AddScaled(p.up, rise).Scale(seconds))
	if !found {
		next, found = p.cast(moving.Scale(seconds))
	}
	if found {
		allowed += riseOn(next.Normal)
	}
	if allowed < rise {
		f.Normal = f.Normal.AddScaled(velocity, (rise-allowed)*f.Normal.Dot(p.up)/velocity.LenSq()).Unit()
	}
}

// heading returns the way that the wheel points in the world.
func (p *probe) heading() geom3.Vec {
	angle := p.Wheels[p.wheel].Steering
	if angle == 0 {
		return p.forward
	}
	sin, cos := fmath.Sincos(angle)
	return p.forward.Scale(cos).AddScaled(rightOf(p.forward, p.up), sin)
}
