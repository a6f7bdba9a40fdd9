//carom:derive

package water

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
)

// A wave is one of Airy's, on deep water. Under it the water goes round in circles that shrink with depth.
type wave struct {
	along     geom3.Vec // unit, in the surface
	amplitude float64   // m
	number    float64   // rad/m
	frequency float64   // rad/s
	phase     float64   // rad
}

func (p *pool) setWaves(def *store.Water, gravity float64) {
	p.waves, p.swell = p.waves[:0], 0
	for _, given := range def.Waves {
		if given.Height == 0 {
			continue
		}
		w := wave{amplitude: float64(given.Height / 2), number: 2 * math.Pi / given.Wavelength(), phase: given.Phase}
		w.along = space.Without(cmp.Or(given.Direction, geom3.Vec{X: 1}).Unit(), p.faces[0].normal).Unit()
		w.frequency = given.Speed.Or(math.Sqrt(gravity/w.number)) * w.number
		p.waves, p.swell = append(p.waves, w), p.swell+w.amplitude
	}
}

// A footprint is a box in the water. The zero extents make it a point.
type footprint struct {
	center   geom3.Vec
	rotation geom3.Rot
	half     geom3.Vec
}

// A waveFit is what waves do over a footprint.
type waveFit struct {
	surface  plane
	velocity geom3.Vec // of the water
	lift     geom3.Vec // what the waves add to the slope of its pressure, as a share of that at rest
}

// fitWaves fits a plane to the surface over a footprint at some time. Waves that are short for it cancel out, so a
// ship does not follow ripples.
func (p *pool) fitWaves(f *footprint, time float64) (s waveFit) {
	mean := &p.faces[0]
	depth := -mean.height(f.center)
	var rise float64
	var slope geom3.Vec
	for i := range p.waves {
		w := &p.waves[i]
		angle := float64(w.number*w.along.Dot(f.center)) + (w.phase - float64(w.frequency*time))
		sin, cos := fmath.SincosTurns(float64(angle * (1 / (2 * math.Pi))))
		// Over a span of x radians either way a sine's mean is 1 - x²/6 of it, and its fitted slope 1 - x²/10.
		spanSq := float64(f.rotation.Unapply(w.along).Mul(f.half).LenSq() * w.number * w.number)
		level, tilt := float64(w.amplitude*fade(spanSq*(1.0/6))), float64(w.amplitude*fade(spanSq*(1.0/10)))
		rise, slope = rise+float64(level*sin), slope.AddScaled(w.along, tilt*w.number*cos)
		// A current carries the water through the waves, which changes how often it meets them.
		orbit, met := level*fade(float64(w.number*fmath.Max(depth, 0))), w.frequency-float64(w.number*w.along.Dot(p.flow))
		s.velocity = s.velocity.AddScaled(w.along.Scale(sin).AddScaled(mean.normal, -cos), orbit*met)
		s.lift = s.lift.AddScaled(w.along.Scale(cos).AddScaled(mean.normal, sin), -orbit*w.number)
	}
	normal := mean.normal.Sub(slope).Unit()
	s.surface = plane{normal, normal.Dot(f.center.AddScaled(mean.normal, depth+rise))}
	return s
}

// fade is close to exp(-x) while that matters, and far cheaper.
func fade(x float64) float64 {
	root := 1 + float64(x*(1.0/4+float64(x*(1.0/32+float64(x*(1.0/384))))))
	square := root * root
	return 1 / (square * square)
}
