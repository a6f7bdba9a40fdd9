//carom:derive

package ccd

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/slot"
)

// Groups of bodies that do not reach each other are resolved side by side. Space is cut in two through a gap between the
// first events, and so is each half, into regions. Each region is replayed behind a fence. If one breaches that, the cut
// that made it is taken back, and both sides are replayed again as one. The result is always that of a single queue,
// so the cuts decide only how long it takes.

// A region is a replay with the events that it begins with. Without any it is unused.
type region struct {
	replay
	from, to int      // in Pass.openings
	_        [64]byte // keeps workers off each other's cache lines
}

// resolveApart resolves the first events in several regions. If it cannot, it changes nothing and returns false.
func (p *Pass) resolveApart() bool {
	const fewShapes = 32 // are not worth waking a worker for
	p.Regions = 0
	if p.loop.Pool.Workers() == 1 || len(p.first) < 2 || p.st.ShapeSlots.Len() < fewShapes || !p.layOutRegions() {
		return false
	}
	p.grownAt = slot.Grow(p.grownAt, int32(len(p.st.Shapes)))
	p.st.Broad.Refit()
	for p.merged = 1; p.merged < len(p.regions); p.merged *= 2 {
		p.loop.For(len(p.regions)/p.merged, 1, (*Pass).replayRegions)
		if !anyBreached(p.regions) {
			p.absorbRegions()
			return true
		}
	}
	undoAll(p.regions)
	return false
}

// layOutRegions shares the first events out among the regions, and reports whether several have some.
func (p *Pass) layOutRegions() bool {
	// A power of two, with some to spare, as they differ in work.
	if count := 2 << bits.Len(uint(p.loop.Pool.Workers()-1)); len(p.regions) != count {
		p.regions = make([]region, count)
		for i := range p.regions {
			p.regions[i].shared, p.regions[i].fenced = p.shared, true
			p.regions[i].reset()
		}
	}
	p.openings = p.openings[:0]
	for n := range p.first {
		e := &p.first[n]
		box := *p.st.Broad.Box(e.B)
		if p.st.IsDynamic(p.st.Shapes[e.A].Body) {
			box = box.Union(*p.st.Broad.Box(e.A))
		}
		p.openings = append(p.openings, opening{box, n})
	}
	everywhere := geom3.Bounds{Min: space.Uniform(math.Inf(-1)), Max: space.Uniform(math.Inf(1))}
	p.divide(p.regions, everywhere, 0, len(p.openings))
	return p.regions[0].to < len(p.openings)
}

// divide shares a part of space and its openings out among some regions. Each half of those gets one side of a cut.
func (p *Pass) divide(regions []region, inside geom3.Bounds, from, to int) {
	if half := len(regions) / 2; half > 0 {
		if c := bestCut(p.openings[from:to]); c.worth > 0 {
			low, high := c.sides(inside)
			middle := from + c.partition(p.openings[from:to])
			p.divide(regions[:half], low, from, middle)
			p.divide(regions[half:], high, middle, to)
			return
		}
	}
	for i := range regions {
		regions[i].inside, regions[i].from, regions[i].to = inside, from, to
		from = to
	}
}

// replayRegions is a round's work on some blocks of regions. In the first round each block is one region.
func (p *Pass) replayRegions(from, to int) {
	for n := from; n < to; n++ {
		block := p.regions[n*p.merged:][:p.merged]
		r := &block[0]
		if p.merged > 1 && !merge(block) {
			continue
		}
		for _, o := range p.openings[r.from:r.to] {
			r.queue.Push(p.first[o.event])
		}
		r.resolveQueue()
	}
}

// merge makes one empty region of a block that was cut in two, if any of its fences is breached. It reports whether it did.
func merge(block []region) bool {
	if upper := &block[len(block)/2]; upper.from == upper.to || !anyBreached(block) {
		return false
	}
	undoAll(block)
	r, end := &block[0], block[len(block)-1].to
	for i := range block[1:] {
		other := &block[1+i]
		r.inside, r.to, other.from, other.to = r.inside.Union(other.inside), end, end, end
	}
	return true
}

func anyBreached(regions []region) bool {
	for i := range regions {
		if regions[i].breached {
			return true
		}
	}
	return false
}

func undoAll(regions []region) {
	for i := range regions {
		regions[i].undo()
	}
}

// absorbRegions leaves the pass as if it had resolved all events itself.
func (p *Pass) absorbRegions() {
	for i := range p.regions {
		if r := &p.regions[i]; r.from < r.to {
			p.absorb(&r.replay)
			p.Regions++
		}
	}
	slices.SortFunc(p.reports, func(a, b report) int {
		if a.cause.Before(&b.cause) {
			return -1
		}
		return 1
	})
}
