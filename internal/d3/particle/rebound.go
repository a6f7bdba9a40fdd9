//carom:derive

package particle

import "github.com/carom-physics/carom/internal/simd"

// A reboundScratch holds, packed together, the particles of a block that may hit something in full flight.
type reboundScratch struct {
	before, after [packedBatches]particleLanes
	walls         [packedBatches]wallsLanes
	flights       [packedBatches]flightLanes
	places        [packed]uint16
}

// newtonRounds bring a particle to within a skin of a round shape, unless it only grazes that.
const newtonRounds = 3

// rebound finishes the step for those marked particles that hit just one solid, or none after all, and takes their marks away.
func (c *Obstacles) rebound(kernels simd.Set, particles []particleLanes, lanes int, d *Scratch, all *reboundValue) {
	r, count := &d.rebound, 0
	for i := range simd.Marked(d.needsPath[:], lanes) {
		batch, lane := split(i)
		if d.walls[batch].First.Distance[lane] < 0 {
			continue // it is inside a solid, or near a shape that the kernels cannot treat
		}
		to, toLane := split(count)
		r.before[to].take(toLane, &d.before[batch], lane)
		r.after[to].take(toLane, &particles[batch], lane)
		r.walls[to].take(toLane, &d.walls[batch], lane)
		r.places[count] = uint16(i)
		count++
		if count == packed {
			c.turnPacked(kernels, particles, count, d, all)
			count = 0
		}
	}
	if count > 0 {
		c.turnPacked(kernels, particles, count, d, all)
	}
}

// turnPacked does the work of rebound for the particles that it has packed.
func (c *Obstacles) turnPacked(kernels simd.Set, particles []particleLanes, count int, d *Scratch, all *reboundValue) {
	r := &d.rebound
	for i := count; i%simd.Lanes != 0; i++ { // the unused lanes must name rows too
		w := &r.walls[i/simd.Lanes]
		w.First.Row[i%simd.Lanes], w.Second.Row[i%simd.Lanes] = nothing, nothing
	}
	var unsure [packedBatches]uint16
	aimFlight(kernels, r.after[:], r.before[:], r.walls[:], r.flights[:], &all.Material, count)
	for range newtonRounds {
		closeIn(kernels, r.after[:], r.before[:], r.flights[:], c.solids, &all.Material, count)
	}
	turn(kernels, r.after[:], r.before[:], r.walls[:], r.flights[:], unsure[:], all, count)
	for n, i := range r.places[:count] {
		from, fromLane := split(n)
		flight := &r.flights[from]
		if unsure[from]>>fromLane&1 == 0 && c.onFace(flight.Target[fromLane], flight.Foot.at(fromLane), flight.Normal.at(fromLane)) {
			batch, lane := split(int(i))
			particles[batch].take(lane, &r.after[from], fromLane)
			d.needsPath[batch] &^= 1 << lane
		}
	}
}

func (w *wallsLanes) take(lane uint, from *wallsLanes, fromLane uint) {
	w.First.take(lane, &from.First, fromLane)
	w.Second.take(lane, &from.Second, fromLane)
	w.Room[lane], w.Slack[lane] = from.Room[fromLane], from.Slack[fromLane]
}

func (w *wallLanes) take(lane uint, from *wallLanes, fromLane uint) {
	w.Normal.take(lane, &from.Normal, fromLane)
	w.Distance[lane], w.Row[lane] = from.Distance[fromLane], from.Row[fromLane]
}
