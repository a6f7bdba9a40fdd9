//carom:derive

package water

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A gauge finds which parts of one body are wet, and what the water does to them. Each worker has its own.
type gauge struct {
	reading
	shape      gaugedShape
	near       []int32
	siblings   []int32
	immersions []immersion
	cuts       []plane // along the shape's axes, from its origin
	solids     solids
	patches    []patch
}

// A reading is the result for a body, along the world's axes and about its centre of mass.
type reading struct {
	center      geom3.Vec // where the body is gauged
	gravity     geom3.Vec
	weight      float64 // its length, in m/s²
	dt          float64
	mass        float64
	drive       float64 // N: how hard all but drag pushes it
	driveTorque geom3.Angular
	current     float64 // m²/s²: the squared speed of the fastest water round it

	wettest *pool     // that has the most of it, or nil if it is dry
	most    float64   // that wetted area
	wetAt   geom3.Vec // its middle
	volume  float64
	moment  geom3.Vec // of the volume

	buoyancy, drag       geom3.Vec
	righting, dragTorque geom3.Angular
	afloat               bool // it pierces the surface
	restless             bool // it bobs, is among waves or goes along with a current, and so must not sleep
}

// A gaugedShape is the shape that is being gauged. All but its pose is along its own axes, from its origin.
type gaugedShape struct {
	*store.Shape
	rotation     geom3.Rot
	arm          geom3.Vec // from the body's centre to its origin, along the world's axes
	lever        geom3.Vec // the same along its own
	middle, half geom3.Vec // of its box
	spin         geom3.Angular
	cover        cover
	waterline
}

// An immersion is a pool that reaches the shape.
type immersion struct {
	pool     *pool
	from, to int       // its cuts: the faces that may pass through the shape
	velocity geom3.Vec // of the shape's origin through the water, along its axes
	up       geom3.Vec // against the water's apparent gravity, likewise
	weight   float64   // of that gravity, in m/s²
	depth    float64   // m from the surface to the bottom of the shape's box
}

// measure gauges a body whose shapes are within some reach of its centre, half way through the next dt seconds of its motion.
// Those begin when some seconds of the step have elapsed.
func (g *gauge) measure(ws *Set, body int32, reach, elapsed, dt float64) {
	st, lead := ws.deps.Store, float64(dt/2)
	b := &st.Bodies[body]
	g.reading, g.patches = reading{}, g.patches[:0]
	g.center = b.Center.AddScaled(b.Velocity, lead)
	g.near = ws.near(g.center, reach, g.near)
	if len(g.near) == 0 {
		return
	}
	g.gravity, g.dt, g.mass = ws.gravityAt(g.center), dt, cmp.Or(b.Mass, 1)
	if b.Character == 0 {
		g.gravity = g.gravity.Scale(b.GravityScale)
	}
	g.weight = g.gravity.Len()
	drags := lead > 0 && st.ShapesOf.Len(body) > 1 // a query asks only for volumes, and must change nothing
	if drags && !ws.covered[body] {
		g.findCovers(ws, body)
	}
	rotation := geom3.Turn(space.Scale(b.Spin, lead)).Mul(b.Pose.Rotation)
	for i := st.ShapesOf.First(body); i != chain.End; i = st.ShapesOf.Next(i) {
		if s := &st.Shapes[i]; displaces(s) {
			g.shape.set(s, b, rotation)
			if drags {
				g.shape.cover = ws.covers[i]
			}
			g.measureShape(ws, b, elapsed+lead)
		}
	}
}

func (s *gaugedShape) set(shape *store.Shape, b *store.Body, rotation geom3.Rot) {
	s.Shape, s.rotation, s.arm, s.lever = shape, rotation, geom3.Vec{}, geom3.Vec{}
	if isBall(&shape.Form) {
		s.rotation = geom3.Rot{} // the world's axes keep its added mass upright
	} else if shape.Offset {
		s.rotation = rotation.Mul(shape.Def.Pose.Rotation)
	}
	if shape.Offset || b.LocalCenter != (geom3.Vec{}) {
		s.arm = rotation.Apply(shape.Def.Pose.Position.Sub(b.LocalCenter))
		s.lever = s.rotation.Unapply(s.arm)
	}
	s.middle, s.half = boxOf(&shape.Form)
	s.spin, s.cover, s.waterline = space.Unturned(s.rotation, b.Spin), cover{}, waterline{}
}

// spreadAbout estimates the variance along each axis, in m², of a part of the shape that has its middle at a point.
// It is that of a box which reaches the nearer faces of the shape's.
func (s *gaugedShape) spreadAbout(point geom3.Vec) geom3.Vec {
	half := s.half.Sub(point.Sub(s.middle).Abs())
	return half.Mul(half).Scale(1.0 / 3)
}

func (g *gauge) measureShape(ws *Set, b *store.Body, lead float64) {
	s := &g.shape
	g.immersions, g.cuts = g.immersions[:0], g.cuts[:0]
	for _, i := range g.near {
		if p := &ws.pools[i]; p.wets(ws.deps.Store, s.Shape) && g.addImmersion(ws, p, b, lead) && g.immersions[len(g.immersions)-1].whole() {
			break // nothing is left for the others
		}
	}
	if len(g.immersions) == 0 {
		return
	}
	first := &g.immersions[0]
	part := wetPart{velocity: first.velocity, spin: s.spin, up: first.up, cover: &s.cover}
	if len(g.immersions) == 1 && len(g.cuts) <= 1 && part.addSimple(&s.Form, g.cuts) {
		g.addPart(&part, first)
	} else {
		g.share(g.solids.reset(&s.Form, first.up), g.immersions)
	}
	g.addWaterline(first)
}

// whole reports whether all of the shape is in the pool.
func (d *immersion) whole() bool { return d.from == d.to }

// addDip lists a pool with the faces that pass through the shape, unless one has the shape outside.
func (g *gauge) addImmersion(ws *Set, p *pool, b *store.Body, lead float64) bool {
	st, s := ws.deps.Store, &g.shape
	origin := g.center.Add(s.arm)
	middle, bodyVelocity := origin, p.bodyVelocity(st, origin)
	if s.middle != (geom3.Vec{}) {
		middle = origin.Add(s.rotation.Apply(s.middle))
	}
	surface, current, gravity, weight := p.faces[0], p.flow.Add(bodyVelocity), g.gravity, g.weight
	if len(p.waves) > 0 {
		fit := p.fitWaves(&footprint{middle, s.rotation, s.half}, ws.Time+lead)
		g.restless = g.restless || math.Abs(surface.height(middle)) < p.swell+s.rotation.Unapply(surface.normal).Abs().Dot(s.half) && p.surrounds(middle, s.Extent)
		surface, current, gravity = fit.surface, current.Add(fit.velocity), gravity.AddScaled(fit.lift, -weight)
		weight = gravity.Len()
	}
	// The faces are where the step began, so the shape is taken back by as much as they will have moved.
	origin, middle = origin.AddScaled(bodyVelocity, -lead), middle.AddScaled(bodyVelocity, -lead)
	from, reached := len(g.cuts), g.addCut(&surface, origin, middle)
	for i := 1; reached && i < len(p.faces); i++ {
		reached = g.addCut(&p.faces[i], origin, middle)
	}
	if reached && p.round {
		curve := p.tangentNear(st, middle)
		reached = g.addCut(&curve, origin, middle)
		surface.offset = fmath.Min(-surface.height(middle), -curve.height(middle)) + surface.normal.Dot(middle)
	}
	if !reached {
		g.cuts = g.cuts[:from]
		return false
	}
	g.current = fmath.Max(g.current, current.LenSq())
	own := b.Velocity.Add(space.Swing(b.Spin, s.arm))
	g.restless = g.restless || own.Dot(p.flow) > tuning.SweptShare*p.flow.LenSq()
	g.immersions = append(g.immersions, immersion{})
	d := &g.immersions[len(g.immersions)-1]
	d.pool, d.from, d.to, d.weight, d.velocity = p, from, len(g.cuts), weight, s.rotation.Unapply(own.Sub(current))
	if weight > 0 {
		d.up = s.rotation.Unapply(gravity.Scale(-1 / weight))
	}
	d.depth = d.up.Abs().Dot(s.half) - surface.height(middle)
	return true
}

// addCut lists a face if it passes through the shape, and reports whether any of the shape is behind it.
func (g *gauge) addCut(face *plane, origin, middle geom3.Vec) bool {
	s := &g.shape
	if height := face.height(middle); math.Abs(height) >= s.Extent {
		return height < 0
	}
	cut := plane{s.rotation.Unapply(face.normal), -face.height(origin)}
	low, high := span(&s.Form, cut.normal)
	if low < cut.offset && cut.offset < high {
		g.cuts = append(g.cuts, cut)
	}
	return low < cut.offset
}

// surrounds reports whether a ball is behind all the faces but the surface, at least in part.
func (p *pool) surrounds(center geom3.Vec, radius float64) bool {
	for i := 1; i < len(p.faces); i++ {
		if p.faces[i].height(center) >= radius {
			return false
		}
	}
	return true
}

// share gives each part of a solid to the first pool that holds it, so that water counts once where pools overlap.
func (g *gauge) share(whole solid, immersions []immersion) {
	for ; len(immersions) > 0; immersions = immersions[1:] {
		d, mark := &immersions[0], g.solids.mark()
		inside := whole
		for _, cut := range g.cuts[d.from:d.to] {
			inside = g.solids.cut(inside, cut)
		}
		part := wetPart{velocity: d.velocity, spin: g.shape.spin, up: d.up, cover: &g.shape.cover}
		g.solids.addTo(&part, inside)
		g.solids.release(mark)
		if inside.empty() {
			continue
		}
		g.addPart(&part, d)
		for i := d.from; i < d.to && len(immersions) > 1; i++ {
			cut := g.cuts[i]
			if outside := g.solids.cut(whole, plane{cut.normal.Neg(), -cut.offset}); !outside.empty() {
				g.share(outside, immersions[1:])
			}
			whole = g.solids.cut(whole, cut)
		}
		g.solids.release(mark)
		return
	}
}
