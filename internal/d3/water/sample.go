//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/optional"
)

// A Sample is the water at a point.
type Sample struct {
	Shape           int32
	Depth           float64 // m from the point up to the surface; negative above it
	Surface, Normal geom3.Vec
	Velocity        geom3.Vec
	lift            geom3.Vec // as in a waveFit
}

// sample describes a pool's water at a point or straight below it, and reports whether the point is in it.
func (ws *Set) sample(p *pool, point geom3.Vec) (s Sample, inside bool) {
	st, up := ws.deps.Store, upOf(ws.gravityAt(point))
	fit := waveFit{surface: p.faces[0]}
	if len(p.waves) > 0 {
		fit = p.fitWaves(&footprint{center: point}, ws.Time)
	}
	s = Sample{Shape: p.shape, Depth: math.Inf(1), Velocity: p.flow.Add(p.bodyVelocity(st, point)).Add(fit.velocity), lift: fit.lift}
	inside = true
	meet := func(face plane) {
		const upright = 1e-9 // rounding leaves a wall as steep as this
		height, rise := face.height(point), face.normal.Dot(up)
		inside = inside && height <= 0
		if rise > upright && -height/rise < s.Depth {
			s.Depth, s.Normal = -height/rise, face.normal
		}
	}
	meet(fit.surface)
	for _, face := range p.faces[1:] {
		meet(face)
	}
	if p.round {
		meet(p.tangentNear(st, point))
		for range 3 { // Newton's method
			meet(p.tangentNear(st, point.AddScaled(up, s.Depth)))
		}
	}
	if math.IsInf(s.Depth, 1) { // a plane that does not look up
		s.Depth, s.Normal, up = -fit.surface.height(point), fit.surface.normal, fit.surface.normal
	}
	s.Surface = point.AddScaled(up, s.Depth)
	return s, inside
}

// SampleOf describes the water of one shape at a point, or straight below it. It reports whether the shape is water in play.
func (ws *Set) SampleOf(shape int32, point geom3.Vec) (s Sample, found bool) {
	at, found := ws.place(shape)
	if found {
		s, _ = ws.sample(&ws.pools[at], point)
	}
	return s, found
}

// Surface returns the mean surface of a shape's water, as a normal and an offset along that, and its waves with their
// defaults filled in. It reports whether the shape is water in play.
func (ws *Set) Surface(shape int32) (normal geom3.Vec, offset float64, waves [store.MaxWaves]store.Wave, found bool) {
	at, found := ws.place(shape)
	if !found {
		return normal, 0, waves, false
	}
	p := &ws.pools[at]
	for i, w := range p.waves {
		waves[i] = store.Wave{Height: 2 * w.amplitude, Length: 2 * math.Pi / w.number, Phase: w.phase, Direction: w.along, Speed: optional.Some(w.frequency / w.number)}
	}
	return p.faces[0].normal, p.faces[0].offset, waves, true
}

// At describes the water at a point, if there is any that a filter meets. A nil filter meets all. The depth is measured
// up through pools that lie on each other. It is safe from many goroutines.
func (ws *Set) At(point geom3.Vec, filter *store.Filter) (s Sample, found bool) {
	var room [fewPools]int32
	s, found = ws.first(point, filter, room[:])
	if !found {
		return s, false
	}
	up := upOf(ws.gravityAt(point))
	for range len(ws.pools) - 1 {
		// Tiles that are meant to adjoin may be a rounding error apart.
		gap := float64(1e-9 * fmath.Max(s.Surface.Len(), 1))
		above, more := ws.first(s.Surface.AddScaled(up, gap), filter, room[:])
		if !more {
			break
		}
		s.Depth, s.Surface, s.Normal = s.Depth+gap+above.Depth, above.Surface, above.Normal
	}
	return s, true
}

// first samples the pool that has precedence at a point.
func (ws *Set) first(point geom3.Vec, filter *store.Filter, buffer []int32) (Sample, bool) {
	for _, i := range ws.near(point, 0, buffer) {
		p := &ws.pools[i]
		if filter != nil && !filter.Meets(&ws.deps.Store.Shapes[p.shape].Def.Filter) {
			continue
		}
		if s, inside := ws.sample(p, point); inside {
			return s, true
		}
	}
	return Sample{}, false
}

// Submerged returns the volume of a body that is in water now, and its centre. It is safe from many goroutines.
func (ws *Set) Submerged(body int32) (volume float64, center geom3.Vec) {
	var g gauge
	b := &ws.deps.Store.Bodies[body]
	reach := 0.0
	for i := range ws.deps.Store.ShapesOf.All(body) {
		if s := &ws.deps.Store.Shapes[i]; displaces(s) {
			reach = max(reach, s.Form.Reach(s.Def.Pose.Unapply(b.LocalCenter)))
		}
	}
	g.measure(ws, body, reach, 0, 0)
	if !(g.volume > 0) {
		return 0, b.Center
	}
	return g.volume, b.Center.AddScaled(g.moment, 1/g.volume)
}
