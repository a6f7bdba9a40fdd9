//carom:derive

package particle

import (
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Block is the number of particles that go through the kernels together, while they are in the nearest caches.
const Block = 512

const blockBatches = Block / simd.Lanes

// A fieldScratch is the memory that one worker needs to move a block through fields.
type fieldScratch struct {
	samples     [blockBatches]sampleLanes
	near        [Levels - 1][blockBatches]particleLanes // by level, the particles that need the next finer one
	nearAnchors [Levels - 1][blockBatches]particleAnchorLanes
}

// Advance moves and ages the particles of one block, and marks those that die. Only fields need the scratch.
func (f *Integrator) Advance(s *Store, from, to int, scratch *fieldScratch) {
	first, lanes := from/simd.Lanes, to-from
	particles, dead := s.particles[first:], s.dead[first:][:simd.Batches(lanes)]
	f.integrate(particles, s.anchorsFrom(first), lanes, 0, scratch)
	if s.mortal {
		growOlder(f.Kernels, s.lives[first:], dead, &agingValue{float32(f.Strides[0].Seconds)}, lanes)
	} else {
		clear(dead)
	}
}

// integrate takes one stride of a level. The particles for which that is too long are packed together and take several
// strides of the next level, so that no particle's result depends on the others in its batch.
func (f *Integrator) integrate(particles []particleLanes, anchors []particleAnchorLanes, lanes, level int, scratch *fieldScratch) {
	var tooFast [blockBatches]uint16
	switch stride := &f.strides[level]; {
	case len(f.sources) == 0:
		fall(f.Kernels, particles, stride, lanes)
	case len(f.sources) > 1 || f.sources[0].kind != field.Point || f.sources[0].bounded != nil:
		f.integrateInPasses(particles, anchors, tooFast[:], lanes, level, scratch.samples[:])
	case level == 0:
		orbit(f.Kernels, particles, anchors, tooFast[:], stride, &f.sources[0].sourceValue, lanes)
	default:
		orbitClosely(f.Kernels, particles, anchors, tooFast[:], stride, &f.sources[0].sourceValue, lanes)
	}
	if !anyMarked(&tooFast) || level == Levels-1 {
		return
	}

	var places [Block]uint16
	near, nearAnchors, count := &scratch.near[level], &scratch.nearAnchors[level], 0
	for i := range simd.Marked(tooFast[:], lanes) {
		batch, lane := split(i)
		near[count/simd.Lanes].take(uint(count)%simd.Lanes, &particles[batch], lane)
		nearAnchors[count/simd.Lanes].At.take(uint(count)%simd.Lanes, &anchors[batch].At, lane)
		places[count] = uint16(i)
		count++
	}
	if count == 0 {
		return
	}
	for range tuning.PassParts {
		f.integrate(near[:], nearAnchors[:], count, level+1, scratch)
	}
	for n, i := range places[:count] {
		batch, lane := split(n)
		particles[i/simd.Lanes].take(uint(i%simd.Lanes), &near[batch], lane)
	}
}

func (f *Integrator) integrateInPasses(particles []particleLanes, anchors []particleAnchorLanes, tooFast []uint16, lanes, level int, samples []sampleLanes) {
	stride := &f.strides[level]
	beginSample(f.Kernels, particles, anchors, samples, stride, lanes)
	for i := range f.sources {
		f.inRegion((*Integrator).sample, &f.sources[i], particles, samples, lanes, level)
	}
	integrateSampled(f.Kernels, particles, samples, tooFast, stride, lanes)
	if level == 0 {
		return
	}
	for i := range f.sources {
		if s := &f.sources[i]; s.kind == field.Point {
			f.inRegion((*Integrator).audit, s, particles, samples, lanes, level)
		}
	}
	repayEnergy(f.Kernels, particles, samples, lanes)
}

// sample adds a source's acceleration to some samples.
func (f *Integrator) sample(s *source, particles []particleLanes, samples []sampleLanes, lanes, level int) {
	stride := &f.strides[level]
	switch s.kind {
	case field.Point:
		addPoint(f.Kernels, samples, stride, &s.sourceValue, lanes)
	case field.Uniform:
		addUniform(f.Kernels, samples, &s.sourceValue, lanes)
	case field.Vortex:
		addVortex(f.Kernels, samples, stride, &s.sourceValue, lanes)
	case field.Turbulence:
		addTurbulence(f.Kernels, samples, &s.sourceValue, &s.eddies, lanes)
	case field.Wind:
		wind := s.sourceValue
		wind.Strength = float32(field.WindGrip(s.strength, f.Strides[level]))
		addWind(f.Kernels, particles, samples, stride, &wind, lanes)
	}
}

func (f *Integrator) audit(s *source, particles []particleLanes, samples []sampleLanes, lanes, _ int) {
	auditPoint(f.Kernels, particles, samples, &s.sourceValue, lanes)
}
