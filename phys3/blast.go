//carom:derive

package phys3

import (
	"cmp"
	"iter"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/query"
)

// An Exposure is what a blast does to one body.
type Exposure struct {
	Body Body
	// Share is how much of the body, of what is within the blast's radius, is in view: from 0 behind full cover to 1.
	Share float64
	// Impulse, in N·s, is the sum of its pushes. They turn it as one push at the blast's centre would.
	Impulse geom3.Vec
	// Point is the mean of the points that are hit, or the body's centre of mass if none is.
	Point geom3.Vec
}

// Explode sets off a blast, which at once pushes and wakes the dynamic bodies that it reaches, pushes
// particles, and throws its shrapnel. It panics if def is invalid.
func (w *World) Explode(def BlastDef) {
	must("Explode", cmp.Or(def.Validate(), w.checkRoom(def.Shrapnel.Count)))
	inner := def.inner(w)
	w.sim.Blasts.Explode(&inner)
}

// MeasureBlast appends to exposures what a blast would do to each body within its radius, in a fixed order,
// and changes nothing. Static and kinematic bodies are among them, though nothing moves those.
// Planes and level geometry only give cover. It panics if def is invalid.
func (w *World) MeasureBlast(def BlastDef, exposures []Exposure) []Exposure {
	must("MeasureBlast", def.Validate())
	w.sim.Blasts.Measure(def.inner(w), func(e blast.Exposure) {
		exposures = append(exposures, Exposure{w.body(e.Body), e.Share, e.Impulse, e.Point})
	})
	return exposures
}

// BlastRays appends to rays where each of count directions from a blast's centre ends, for drawing, and
// changes nothing. They are spread evenly. One that meets nothing ends at the blast's radius, with a zero
// Shape and Normal. It panics if def is invalid.
func (w *World) BlastRays(def BlastDef, count int, rays []Hit) []Hit {
	must("BlastRays", cmp.Or(def.Validate(), check.Range("count", float64(count), 0, check.Unlimited)))
	w.sim.Blasts.Rays(def.inner(w), count, func(end query.Hit, covered bool) {
		if covered {
			rays = append(rays, w.hit(&end))
		} else {
			rays = append(rays, Hit{Point: end.Point, Fraction: end.Fraction, Distance: end.Distance})
		}
	})
	return rays
}

// Blasts visits the blasts that were set off just before the last step, say to draw them.
func (w *World) Blasts() iter.Seq[BlastDef] {
	return func(yield func(BlastDef) bool) {
		w.sim.Blasts.Log.All(func(d *blast.Def) bool { return yield(w.blastDefOf(d)) })
	}
}
