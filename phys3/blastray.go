//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/scatter"
)

// BlastRays appends to rays where each of count directions from a blast's centre ends, for drawing, and
// changes nothing. They are spread evenly. One that meets nothing ends at the blast's radius, with a zero
// Shape and Normal. It panics if def is invalid.
func (w *World) BlastRays(def BlastDef, count int, rays []Hit) []Hit {
	must("BlastRays", def.Validate())
	must("BlastRays", checkRange("count", float64(count), 0, unlimited))
	def = w.lifted(def)
	for i := range count {
		delta := scatter.Evenly(i, count).Scale(def.Radius)
		hit, found := w.blastCover(&def, delta)
		if !found {
			hit = Hit{Point: def.Center.Add(delta), Fraction: 1, Distance: def.Radius}
		}
		rays = append(rays, hit)
	}
	return rays
}

// blastCover returns the first shape that gives cover along a ray from a blast's centre.
func (w *World) blastCover(def *BlastDef, delta geom3.Vec) (nearest Hit, found bool) {
	if def.ThroughWalls {
		return nearest, false
	}
	filter, limit := QueryFilter{Layers: def.Layers, Ignores: def.Ignores, Skip: def.Skip}, 1.0
	w.cast(&caster{start: geom3.Pose{Position: def.Center}, delta: delta}, &filter, func(hit Hit) float64 {
		if holdsCenter := hit.Normal == (geom3.Vec{}); !holdsCenter && hit.before(&nearest) {
			nearest, found, limit = hit, true, hit.Fraction
		}
		return limit
	})
	return nearest, found
}

func (w *World) blastParticles() {
	b := &w.ambient.blasting
	for i := range w.ambient.systems {
		b.system = &w.ambient.systems[i]
		if b.system.filter.layers().admitted(b.def.Layers, b.def.Ignores) {
			w.loop.For(b.system.store.Len(), particle.Block, (*World).blastRange)
		}
	}
}

// blastRange pushes each particle whose centre is in view as a ball. One without a radius
// counts as large as its mass would be at the density that shapes have by default.
func (w *World) blastRange(from, to int) {
	def, s := &w.ambient.blasting.def, w.ambient.blasting.system
	radius := s.radius
	if radius == 0 {
		radius = blast.BallRadius(1 / (s.inverseMass() * defaultDensity))
	}
	for i := from; i < to; i++ {
		offset := s.store.Position(i).Sub(def.Center)
		distance := offset.Len()
		if !(distance > 0 && distance < def.Radius) {
			continue
		}
		if _, covered := w.blastCover(def, offset); covered {
			continue
		}
		speed := float64(def.Impulse * s.inverseMass() * blast.PushOnBall(min(radius/distance, 1)))
		if !def.NoFalloff {
			speed *= 1 - max(distance-float64(blast.BallDepth*s.radius), 0)/def.Radius
		}
		s.store.Push(i, capped(offset.Unit().Scale(speed)))
	}
}
