//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Glide finishes the step for those particles of a block that miss everything, or only lie or slide on
// shapes that stand still. They must have been remembered and have flown. It returns marks on the others,
// each of which needs a Path. If contact is lethal, so does any that meets a shape.
func (c *Obstacles) Glide(f *Integrator, s *Store, from, to int, d *Scratch, m Material, lethal bool) []uint16 {
	motes, lanes, g := s.particles[from/simd.Lanes:], to-from, &c.grid
	ruler := rulerValue{narrow(g.low), narrow(g.scale), narrow(g.last), narrow(g.stride)}
	findCells(f.Kernels, motes, d.before[:], d.addresses[:], &ruler, lanes)

	// Whole batches from here on, so that what their unused lanes hold is always valid.
	var sided [blockBatches]uint16
	for i := lanes; i%simd.Lanes != 0; i++ {
		d.addresses[i/simd.Lanes].Cell[i%simd.Lanes] = d.addresses[i/simd.Lanes].Cell[0]
	}
	whole := simd.Batches(lanes) * simd.Lanes
	readCells(f.Kernels, d.addresses[:], d.ballots[:], sided[:], g.cells, whole)
	for i := range simd.Marked(sided[:], lanes) {
		batch, lane := split(i)
		for k, row := range &g.cells[d.addresses[batch].Cell[lane]].Rows {
			if row < 0 {
				d.ballots[batch].Each[k].Row[lane] = c.nearestSide(uint32(-row), d.before[batch].Position.at(lane), motes[batch].Position.at(lane), m.Radius)
			} else if row == nothing {
				break
			}
		}
	}

	size := s.size(m.Radius, c.Spread)
	lean := leanValue{narrow(f.down.Scale(float64(size * (tuning.SkinPerDistance * 2 * touchingSkins))))}
	probeFirst(f.Kernels, d.before[:], d.ballots[:], d.walls[:], c.solids, lanes)
	for k := 1; k < len(d.ballots[0].Each); k++ {
		probed := false
		for b := range simd.Batches(lanes) {
			if rows := d.ballots[b].Each[k:]; rows[0] != (candidateLanes{}) {
				probeNext(f.Kernels, d.before[b:], rows, d.walls[b:], c.solids, &lean, simd.Lanes)
				probed = true
			}
		}
		if !probed {
			break
		}
	}
	coating := materialValue{
		Radius: float32(m.Radius), Restitution: float32(m.Restitution), Friction: float32(m.Friction),
		Size: float32(size), Touching: touchingSkins - clearSkins, Margin: float32(g.margin),
	}
	d.settle(f.Kernels, motes, &coating, lanes, lethal)
	return d.doubtful[:]
}

// settle glides the batches in which some particle lies on a wall. If contact is lethal, it marks those instead.
func (d *Scratch) settle(kernels simd.Set, motes []particleLanes, coating *materialValue, lanes int, lethal bool) {
	const mostInARow = 2 // batches that had to glide; sifting the rest would then not pay
	inARow := 0
	for b := range simd.Batches(lanes) {
		left := lanes - b*simd.Lanes
		if inARow == mostInARow {
			glide(kernels, motes[b:], d.before[b:], d.walls[b:], d.doubtful[b:], coating, left)
			return
		}
		var lying [1]uint16
		count := min(left, simd.Lanes)
		sift(kernels, motes[b:], d.before[b:], d.walls[b:], d.doubtful[b:], lying[:], coating, count)
		if lethal || lying[0]&uint16(1<<count-1) == 0 {
			d.doubtful[b], inARow = d.doubtful[b]|lying[0], 0
			continue
		}
		glide(kernels, motes[b:], d.before[b:], d.walls[b:], d.doubtful[b:], coating, count)
		inARow++
	}
}

// nearestSide returns the solid that stands for a hull or a polygon during a move. A side serves as long
// as the particle is behind all the others, and so surely over that face.
func (c *Obstacles) nearestSide(head uint32, from, to geom3.Vec, radius float64) uint32 {
	// A positive height keeps its order as an integer, whose lowest bits can then name the side. That saves branches.
	r, highest, above := &c.rows[head], int64(0), 0
	sides := c.rows[head+1:][:r.sides]
	for i := range sides {
		height := int64(math.Float64bits(sides[i].Normal.Dot(from) - sides[i].Offset))
		highest, above = max(highest, height&^(mostSides-1)|int64(i)), above+int(^height>>63&1)
	}
	if above == 1 {
		return head + 1 + uint32(highest%mostSides)
	}
	const margin = 0x1p-16 // of a distance: many skins
	reach := taxicab(to.Sub(from)) + float64((taxicab(to)+c.Spread+radius+leastSize)*margin)
	if math.Float64frombits(uint64(highest))-float64(c.solids[head+1].Radius)-radius > reach {
		return missed
	}
	return head
}
