//carom:derive

package particle

import (
	"iter"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// A glideScratch is the memory that one worker needs to collide a block in lanes.
type glideScratch struct {
	addresses  [blockBatches]addressLanes
	candidates [len(cellRow{}.Rows)][blockBatches]candidateLanes
	walls      [blockBatches]wallsLanes
	needsPath  [blockBatches]uint16
	sides      sidesScratch
	rebound    reboundScratch
}

// packed is the most particles that are packed together for kernels that few of a block need.
const packed = 128

const packedBatches = packed / simd.Lanes

// Glide finishes the step for those particles of a block that miss everything, or meet only shapes that stand still, and
// lie on them, slide on them or hit one. Call it after [Scratch.Remember] and [Integrator.Advance]. It returns marks on the
// other particles, each of which needs a Path. If contact is lethal, so does any that touches a shape.
func (c *Obstacles) Glide(f *Integrator, s *Store, from, to int, d *Scratch, m Material, lethal bool) []uint16 {
	particles, lanes, g := s.particles[from/simd.Lanes:], to-from, &c.grid
	size := sizeAt(s.origin, m.Radius+c.Spread)
	all := reboundValue{
		Material: materialValue{
			Radius: float32(m.Radius), Restitution: float32(m.Restitution), Friction: float32(m.Friction),
			Size: float32(size), Touching: touchingSkins - clearSkins, Margin: float32(g.margin),
		},
		Ruler: rulerValue{narrow(g.low), narrow(g.scale), narrow(g.last), narrow(g.stride)},
		Keep:  f.strides[0].Keep, Once: f.strides[0].Once,
	}
	var anchored, sided, crowded [blockBatches]uint16
	findCells(f.Kernels, particles, d.before[:], s.anchorsFrom(from/simd.Lanes), d.addresses[:], d.walls[:], anchored[:], &all.Ruler, lanes)

	// Whole batches from here on, so that what their unused lanes hold is always valid.
	for i := lanes; i%simd.Lanes != 0; i++ {
		d.addresses[i/simd.Lanes].Cell[i%simd.Lanes] = d.addresses[i/simd.Lanes].Cell[0]
	}
	each, whole := &d.candidates, simd.Batches(lanes)*simd.Lanes
	readCells(f.Kernels, d.addresses[:], each[0][:], each[1][:], each[2][:], each[3][:], sided[:], crowded[:], g.cells, whole)
	if anyMarked(&crowded) {
		readCrowdedCells(f.Kernels, d.addresses[:], each[4][:], each[5][:], each[6][:], each[7][:], g.cells, whole)
	}
	// The solids are relative to the origin, so they tell nothing of a particle that has an anchor.
	for i := range simd.Marked(anchored[:], lanes) {
		batch, lane := split(i)
		first := &each[0][batch]
		if first.Row[lane] != nothing {
			first.Row[lane], sided[batch] = anything, sided[batch]&^(1<<lane)
		}
	}
	c.chooseSides(f.Kernels, particles, sided[:], lanes, d, &all.Material)
	c.probe(f.Kernels, lanes, d, &leanValue{narrow(f.down.Scale(float64(size * (tuning.SkinPerDistance * 2 * touchingSkins))))})
	d.settle(f.Kernels, particles, &all.Material, lanes, lethal)
	if !lethal {
		c.rebound(f.Kernels, particles, lanes, d, &all)
	}
	return d.needsPath[:]
}

// probe finds each particle's walls among its candidates.
func (c *Obstacles) probe(kernels simd.Set, lanes int, d *Scratch, lean *leanValue) {
	var more [blockBatches]uint16
	each, batches := &d.candidates, simd.Batches(lanes)
	probeFirst(kernels, d.before[:], each[0][:], each[1][:], d.walls[:], more[:], c.solids, batches*simd.Lanes)
	for k := 1; k < len(each) && anyMarked(&more); k++ {
		next := &each[min(k+1, len(each)-1)]
		for from, count := range markedRuns(more[:batches]) {
			before, own, walls, lanes := d.before[from:], each[k][from:], d.walls[from:], count*simd.Lanes
			if k == 1 {
				probeSecond(kernels, before, own, next[from:], walls, more[from:], c.solids, lean, lanes)
			} else {
				probeNext(kernels, before, own, next[from:], walls, more[from:], c.solids, lean, lanes)
			}
		}
	}
}

// settle glides the batches in which some particle lies on a wall. If contact is lethal, it marks those particles instead.
func (d *Scratch) settle(kernels simd.Set, particles []particleLanes, material *materialValue, lanes int, lethal bool) {
	const sample = 2 // batches; if all of them must glide, sifting the rest would cost more than it saves
	var lying [blockBatches]uint16
	sift(kernels, particles, d.before[:], d.walls[:], d.needsPath[:], lying[:], material, min(lanes, sample*simd.Lanes))
	if rest := lanes - sample*simd.Lanes; rest > 0 {
		if !lethal && !slices.Contains(lying[:sample], 0) {
			glide(kernels, particles, d.before[:], d.walls[:], d.needsPath[:], material, lanes)
			return
		}
		sift(kernels, particles[sample:], d.before[sample:], d.walls[sample:], d.needsPath[sample:], lying[sample:], material, rest)
	}
	batches := simd.Batches(lanes)
	lying[batches-1] &= math.MaxUint16 >> (batches*simd.Lanes - lanes)
	if lethal {
		for b := range batches {
			d.needsPath[b] |= lying[b]
		}
		return
	}
	for b, count := range markedRuns(lying[:batches]) {
		glide(kernels, particles[b:], d.before[b:], d.walls[b:], d.needsPath[b:], material, min(count*simd.Lanes, lanes-b*simd.Lanes))
	}
}

func anyMarked(marks *[blockBatches]uint16) bool { return *marks != [blockBatches]uint16{} }

// markedRuns visits each run of batches that have marks, by its first batch and its length.
func markedRuns(marks []uint16) iter.Seq2[int, int] {
	return func(yield func(from, count int) bool) {
		for from := 0; from < len(marks); {
			to := from
			for to < len(marks) && marks[to] != 0 {
				to++
			}
			if to > from && !yield(from, to-from) {
				return
			}
			from = to + 1
		}
	}
}
