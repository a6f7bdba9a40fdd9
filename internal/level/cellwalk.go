package level

import (
	"math"
	"math/bits"
)

// A run is the cells of some neighbouring words. Only those of a single word can be masked.
type run struct {
	words []word
	mask  uint64
}

const everyBit = ^uint64(0)

// ends returns the least and the greatest code.
func (r run) ends() (first, last Part) {
	head, tail := &r.words[0], &r.words[len(r.words)-1]
	return head.first + Part(bits.TrailingZeros64(head.solid&r.mask)), tail.first + Part(bits.Len64(tail.solid&r.mask)-1)
}

// fewCells is how many cells are quicker to look up one by one than to find from the root.
const fewCells = 64

func (c *Cells) walk(s *Search, visit func(Part) bool) {
	if c.count == 0 {
		return
	}
	if s.mode == overlapping || s.mode == beside {
		low, high, count := c.near(s.box.Min, s.Limit, -1), c.near(s.box.Max, s.Limit, 1), 1.0
		for axis := range low {
			count *= float64(high[axis] - low[axis] + 1)
		}
		if count <= fewCells {
			c.scan(low, high, s, visit)
			return
		}
	}
	c.descend(run{c.words, everyBit}, s, visit)
}

// near returns the cell within the bounds that is nearest to a point, once that is moved by reach to the given side.
// At a border it takes the cell on that side.
func (c *Cells) near(p Point, reach, side float64) (cell Cell) {
	const rounding = 1e-8 // of a cell, at the edge of the range
	for axis, size := range &c.Size {
		if size > 0 {
			cell[axis] = int(min(max(math.Floor((p[axis]+float64(side*reach))/size+float64(side*rounding)), float64(c.low[axis])), float64(c.high[axis])))
		}
	}
	return cell
}

func (c *Cells) scan(low, high Cell, s *Search, visit func(Part) bool) {
	w := word{first: -1}
	for z := low[2]; z <= high[2]; z++ {
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				cell := Cell{x, y, z}
				code := c.Code(cell)
				if w.first != code&^63 {
					w = c.wordAt(code &^ 63)
				}
				if w.solid>>(code&63)&1 == 0 {
					continue
				}
				if box := c.Box(cell, cell); s.entry(&box) <= s.Limit && !visit(code) {
					return
				}
			}
		}
	}
}

// descend splits a run at the highest bit in which its codes differ.
func (c *Cells) descend(r run, s *Search, visit func(Part) bool) bool {
	first, last := r.ends()
	if first == last {
		return visit(first)
	}
	middle := last &^ (1<<(bits.Len64(uint64(first^last))-1) - 1)
	runs := [2]run{r, r}
	if len(r.words) == 1 {
		lower := uint64(1)<<(middle&63) - 1
		runs[0].mask, runs[1].mask = r.mask&lower, r.mask&^lower
	} else {
		at := seek(r.words, middle)
		runs[0].words, runs[1].words = r.words[:at], r.words[at:]
	}
	halves := [2]Box{c.boxOf(runs[0]), c.boxOf(runs[1])}
	return s.nearerFirst(&halves, func(half int) bool { return c.descend(runs[half], s, visit) })
}

func (c *Cells) boxOf(r run) Box {
	first, last := r.ends()
	free := Part(uint64(1)<<bits.Len64(uint64(first^last)) - 1)
	low, high := c.Cell(first&^free), c.Cell(first|free)
	for axis := range low {
		low[axis], high[axis] = max(low[axis], c.low[axis]), min(high[axis], c.high[axis])
	}
	return c.Box(low, high)
}

// Pierce returns the fraction of travel at which a ray enters a solid cell from outside the grid, and the normal
// there. The normal is zero if the ray starts inside.
//
// A ray along the border between two cells is in the higher one, so that none slips through a seam.
func (c *Cells) Pierce(code Part, from, travel Point) (fraction float64, normal Point, ok bool) {
	cell := c.Cell(code)
	box, enter, leave := c.Box(cell, cell), math.Inf(-1), math.Inf(1)
	entries := Point{enter, enter, enter}
	for axis, x := range from {
		near, far := box.Min[axis]-x, box.Max[axis]-x
		if travel[axis] == 0 {
			if c.Size[axis] > 0 && (near > 0 || far <= 0) {
				return 0, Point{}, false
			}
			continue
		}
		near, far = near/travel[axis], far/travel[axis]
		entries[axis] = min(near, far)
		enter, leave = max(enter, entries[axis]), min(leave, max(near, far))
	}
	if enter > leave || leave <= 0 {
		return 0, Point{}, false
	}
	for axis, entry := range entries {
		side, before := math.Copysign(1, -travel[axis]), cell
		before[axis] += int(side)
		if entry == enter && enter >= 0 && !c.Has(before) {
			normal[axis] = side
			return math.Abs(enter), normal, true
		}
	}
	return 0, Point{}, enter <= 0
}
