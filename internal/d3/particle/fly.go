//carom:derive

package particle

import (
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Block is the number of particles that go through the kernels together, while they are in the nearest cache.
const Block = 256

const blockBatches = Block / simd.Lanes

// strayPeriod is how many steps pass between searches of one block for particles that have left the world.
// In as many, none gets from the world's edge to that of float32.
const strayPeriod = 16

// A Scratch is the room that one worker needs for a block.
type Scratch struct {
	samples   [blockBatches]sampleLanes
	near      [Levels - 1][blockBatches]particleLanes // by level, those that need the next
	before    [blockBatches]particleLanes
	addresses [blockBatches]addressLanes
	ballots   [blockBatches]candidatesLanes
	walls     [blockBatches]wallsLanes
	doubtful  [blockBatches]uint16
}

// Advance moves and ages the particles of one block, and marks those that die.
func (f *Integrator) Advance(s *Store, from, to int, desk *Scratch) {
	first, lanes := from/simd.Lanes, to-from
	motes, dead := s.particles[first:], s.dead[first:][:simd.Batches(lanes)]
	f.fly(motes, lanes, 0, desk)
	if s.mortal {
		growOlder(f.Kernels, s.lives[first:], dead, &agingValue{float32(f.Strides[0].Seconds)}, lanes)
	} else {
		clear(dead)
	}
	if (from/Block+f.Step)%strayPeriod == 0 {
		var strays [blockBatches]uint16
		findStrays(f.Kernels, motes, strays[:], &horizonValue{4 * tuning.MaxLength * tuning.MaxLength}, lanes)
		for batch := range dead {
			dead[batch] |= strays[batch]
		}
	}
}

// fly takes one stride of a level. The particles for which that is too long are packed together and take
// several of the next, so that each one's fate is its own, whatever shares its batch.
func (f *Integrator) fly(motes []particleLanes, lanes, level int, desk *Scratch) {
	var hasty [blockBatches]uint16
	switch stride := &f.strides[level]; {
	case len(f.sources) == 0:
		fall(f.Kernels, motes, stride, lanes)
	case len(f.sources) > 1 || f.sources[0].kind != field.Point:
		f.flyInPasses(motes, hasty[:], lanes, level, desk.samples[:])
	case level == 0:
		orbit(f.Kernels, motes, hasty[:], stride, &f.sources[0].sourceValue, lanes)
	default:
		orbitClosely(f.Kernels, motes, hasty[:], stride, &f.sources[0].sourceValue, lanes)
	}
	if hasty == [blockBatches]uint16{} || level == Levels-1 {
		return
	}

	var places [Block]uint8
	near, count := &desk.near[level], 0
	for i := range simd.Marked(hasty[:], lanes) {
		batch, lane := split(i)
		near[count/simd.Lanes].take(uint(count)%simd.Lanes, &motes[batch], lane)
		places[count] = uint8(i)
		count++
	}
	if count == 0 {
		return
	}
	for range tuning.PassParts {
		f.fly(near[:], count, level+1, desk)
	}
	for n, i := range places[:count] {
		batch, lane := split(n)
		motes[i/simd.Lanes].take(uint(i%simd.Lanes), &near[batch], lane)
	}
}

func (f *Integrator) flyInPasses(motes []particleLanes, hasty []uint16, lanes, level int, samples []sampleLanes) {
	stride := &f.strides[level]
	beginSample(f.Kernels, motes, samples, stride, lanes)
	for i := range f.sources {
		switch s := &f.sources[i]; s.kind {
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
			addWind(f.Kernels, motes, samples, stride, &wind, lanes)
		}
	}
	flySampled(f.Kernels, motes, samples, hasty, stride, lanes)
	if level == 0 {
		return
	}
	for i := range f.sources {
		if s := &f.sources[i]; s.kind == field.Point {
			auditPoint(f.Kernels, motes, samples, &s.sourceValue, lanes)
		}
	}
	repayEnergy(f.Kernels, motes, samples, lanes)
}
