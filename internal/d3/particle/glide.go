//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Glide finishes the step for those particles of a block that miss everything, or only lie or slide on shapes that
// stand still. Call it after [Scratch.Remember] and [Integrator.Advance]. It returns marks on the other particles,
// each of which needs a Path. If contact is lethal, so does any that touches a shape.
func (c *Obstacles) Glide(f *Integrator, s *Store, from, to int, d *Scratch, m Material, lethal bool) []uint16 {
	particles, lanes, g := s.particles[from/simd.Lanes:], to-from, &c.grid
	ruler := rulerValue{narrow(g.low), narrow(g.scale), narrow(g.last), narrow(g.stride)}
	findCells(f.Kernels, particles, d.before[:], d.addresses[:], &ruler, lanes)

	// Whole batches from here on, so that what their unused lanes hold is always valid.
	var sided [blockBatches]uint16
	for i := lanes; i%simd.Lanes != 0; i++ {
		d.addresses[i/simd.Lanes].Cell[i%simd.Lanes] = d.addresses[i/simd.Lanes].Cell[0]
	}
	whole := simd.Batches(lanes) * simd.Lanes
	readCells(f.Kernels, d.addresses[:], d.candidates[:], sided[:], g.cells, whole)
	for i := range simd.Marked(sided[:], lanes) {
		batch, lane := split(i)
		for k, row := range &g.cells[d.addresses[batch].Cell[lane]].Rows {
			if row < 0 {
				d.candidates[batch].Each[k].Row[lane] = c.nearestSide(uint32(-row), d.before[batch].Position.at(lane), particles[batch].Position.at(lane), m.Radius)
			} else if row == nothing {
				break
			}
		}
	}

	size := s.size(m.Radius, c.Spread)
	lean := leanValue{narrow(f.down.Scale(float64(size * (tuning.SkinPerDistance * 2 * touchingSkins))))}
	probeFirst(f.Kernels, d.before[:], d.candidates[:], d.walls[:], c.solids, lanes)
	for k := 1; k < len(d.candidates[0].Each); k++ {
		probed := false
		for b := range simd.Batches(lanes) {
			if rows := d.candidates[b].Each[k:]; rows[0] != (candidateLanes{}) {
				probeNext(f.Kernels, d.before[b:], rows, d.walls[b:], c.solids, &lean, simd.Lanes)
				probed = true
			}
		}
		if !probed {
			break
		}
	}
	material := materialValue{
		Radius: float32(m.Radius), Restitution: float32(m.Restitution), Friction: float32(m.Friction),
		Size: float32(size), Touching: touchingSkins - clearSkins, Margin: float32(g.margin),
	}
	d.settle(f.Kernels, particles, &material, lanes, lethal)
	return d.needsPath[:]
}

// settle glides the batches in which some particle lies on a wall. If contact is lethal, it marks those instead.
func (d *Scratch) settle(kernels simd.Set, particles []particleLanes, material *materialValue, lanes int, lethal bool) {
	const mostInARow = 2 // batches that had to glide, after which testing the rest with sift costs more than it saves
	inARow := 0
	for b := range simd.Batches(lanes) {
		left := lanes - b*simd.Lanes
		if inARow == mostInARow {
			glide(kernels, particles[b:], d.before[b:], d.walls[b:], d.needsPath[b:], material, left)
			return
		}
		var lying [1]uint16
		count := min(left, simd.Lanes)
		sift(kernels, particles[b:], d.before[b:], d.walls[b:], d.needsPath[b:], lying[:], material, count)
		if lethal || lying[0]&uint16(1<<count-1) == 0 {
			d.needsPath[b], inARow = d.needsPath[b]|lying[0], 0
			continue
		}
		glide(kernels, particles[b:], d.before[b:], d.walls[b:], d.needsPath[b:], material, count)
		inARow++
	}
}

// nearestSide returns the solid that stands for a hull or a polygon during a move. One side can stand for the shape
// while the particle is behind all the other sides, and so surely over that face.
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
