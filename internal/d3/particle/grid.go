//carom:derive

package particle

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

const mostCells = 1 << 14

// A grid lists for each cell the boxes that come within a margin of it, so that one lookup serves a short move. It is
// rebuilt in every step, over the region that has both particles and boxes.
// All its lengths are relative to a store's origin.
type grid struct {
	low, scale, last, stride geom3.Vec
	margin                   float64 // m
	cells                    []cellRow
	counts                   []uint8
}

// overfull is the only row of a cell that has more boxes than it can list.
const overfull = anything

// survey samples a store's particles. It returns their bounds, and a speed along any axis that few of them exceed.
func (s *Store) survey() (where geom3.Bounds, speed float64) {
	var speeds [128]float64
	where = geom3.Bounds{Min: space.Uniform(math.Inf(1)), Max: space.Uniform(math.Inf(-1))}
	for n := range min(len(speeds), s.count) {
		i := int(int64(n) * int64(s.count) / int64(min(len(speeds), s.count)))
		batch, lane := split(i)
		at := s.offsetOf(i)
		where, speeds[n] = where.Union(geom3.Bounds{Min: at, Max: at}), -space.Least(s.particles[batch].Velocity.at(lane).Abs().Neg())
	}
	slices.Sort(speeds[:])
	return where, min(speeds[len(speeds)-1]*1.25, speeds[len(speeds)*9/10]*2)
}

// lay sets up empty cells, for a step of some seconds. Their size and place affect only the speed of a search.
func (g *grid) lay(s *Store, boxes []geom3.Bounds, seconds float64) {
	// Taking the innermost ends of the boxes keeps one huge floor from making the cells coarse.
	low, high := space.Uniform(math.Inf(1)), space.Uniform(math.Inf(-1))
	for _, box := range boxes {
		low, high = low.Min(box.Max), high.Max(box.Min)
	}
	where, speed := s.survey()
	within := func(v geom3.Vec) geom3.Vec {
		return perAxis(v.Min(where.Max).Max(where.Min), func(x float64) float64 { return min(max(x, -1e13), 1e13) })
	}
	low, high = within(low.Min(high)), within(low.Max(high))

	// The shortest side keeps a cell far wider than a rounding. Two more cells on each side catch what the survey missed.
	const border = 2
	side, wanted := float64((taxicab(low)+taxicab(high))*0x1p-12)+leastSize, float64(min(max(s.count/4, 1<<(3*Dimensions)), mostCells))
	for count := math.Inf(1); count > wanted; {
		side *= 1.125
		g.last = perAxis(high.Sub(low), func(width float64) float64 { return math.Ceil(width/side) + 2*border })
		var stride [Dimensions]float64
		count = 1
		for axis, last := range components(g.last) {
			stride[axis], count = count, count*(last+1)
		}
		g.stride = fromComponents(stride)
	}
	g.low, g.scale = low.Sub(space.Uniform(float64(border*side))), space.Uniform(1/side)
	g.margin = float64(speed*seconds/2) + float64(side/8)

	count := int(g.last.Dot(g.stride)) + 1
	g.cells, g.counts = slices.Grow(g.cells[:0], int(wanted))[:count], slices.Grow(g.counts[:0], int(wanted))[:count]
	clear(g.cells)
	clear(g.counts)
}

// place returns the cell of a point along each axis, before it is rounded.
func (g *grid) place(point geom3.Vec) geom3.Vec {
	return g.last.Min(geom3.Vec{}.Max(point.Sub(g.low).Mul(g.scale))) // Max drops a NaN
}

func (g *grid) cellOf(point geom3.Vec) *cellRow {
	return &g.cells[int(perAxis(g.place(point), math.RoundToEven).Dot(g.stride))]
}

// cellRounding, in cells, covers that of a particle's place in float32.
const cellRounding = 0.02

// add enters a row in the cells near a box.
func (g *grid) add(box geom3.Bounds, row float32) {
	g.visitLines(box, func(first geom3.Vec, count int) {
		from := int(first.Dot(g.stride))
		for i := from; i < from+count; i++ {
			g.enter(i, row)
		}
	})
}

// addEach enters in each cell near a box the row that a function chooses, if any. The function is told the cell's centre, and how
// far from that along each axis the cell's moves reach.
func (g *grid) addEach(box geom3.Bounds, choose func(center geom3.Vec, reach float64) float32) {
	side := 1 / g.scale.X
	reach := g.margin + float64(side*(0.5+cellRounding))
	if near := box.Grow(reach); space.Least(g.place(near.Min).Min(g.last.Sub(g.place(near.Max)))) == 0 {
		reach = endless // as the outermost cells are
	}
	g.visitLines(box, func(first geom3.Vec, count int) {
		center, from := g.low.AddScaled(first, side), int(first.Dot(g.stride))
		for i := from; i < from+count; i++ {
			if row := choose(center, reach); row != nothing {
				g.enter(i, row)
			}
			center.X += side
		}
	})
}

// visitLines visits the cells near a box, as lines of so many along x.
func (g *grid) visitLines(box geom3.Bounds, visit func(first geom3.Vec, count int)) {
	box = box.Grow(g.margin + cellRounding/g.scale.X)
	first, last := components(perAxis(g.place(box.Min), math.Round)), components(perAxis(g.place(box.Max), math.Round))
	for at, axis := first, 0; axis < Dimensions; {
		visit(fromComponents(at), int(last[0]-first[0])+1)
		for axis = 1; axis < Dimensions && at[axis] == last[axis]; axis++ {
			at[axis] = first[axis]
		}
		if axis < Dimensions {
			at[axis]++
		}
	}
}

// enter adds a row to a cell. The negative ones come first.
func (g *grid) enter(i int, row float32) {
	rows, count := &g.cells[i].Rows, g.counts[i]
	if int(count) >= len(rows) {
		*rows = [len(rows)]float32{overfull}
		return
	}
	g.counts[i]++
	for ; row < 0 && count > 0; count-- {
		rows[count] = rows[count-1]
	}
	rows[count] = row
}
