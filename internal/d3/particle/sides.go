//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

func noSides() (none sidePlanesRow) {
	for i := range none.Each {
		none.Each[i].Offset = endless
	}
	return none
}

// describeSides gives the last obstacle a solid and a plane for each of its sides.
func (c *Obstacles) describeSides(form *collide.Shape, pose geom3.Pose) {
	const perRow = len(sidePlanesRow{}.Each)
	head, list := len(c.rows)-1, sideListRow{First: float32(len(c.sidePlanes))}
	for i := range form.Sides() {
		side, radius := form.Side(i)
		side.Normal = pose.Rotation.Apply(side.Normal)
		side.Offset += side.Normal.Dot(pose.Position)
		solid := sideSolid(side, radius)
		solid.trimToSide(form, i, pose)
		c.solids, c.rows = append(c.solids, solid), append(c.rows, row{Side: side, obstacle: c.rows[head].obstacle})
		c.Spread, list.Radius = max(c.Spread, math.Abs(side.Offset)), float32(radius)
		if i%perRow == 0 {
			c.sidePlanes = append(c.sidePlanes, noSides())
		}
		c.sidePlanes[len(c.sidePlanes)-1].Each[i%perRow] = sidePlaneValue{narrow(side.Normal), float32(side.Offset)}
	}
	c.rows[head].sides, list.End = int32(form.Sides()), float32(len(c.sidePlanes))
	c.sideLists = slot.Grow(c.sideLists, int32(head))
	c.sideLists[head] = list
}

// A sidesScratch holds, packed together, the moves of a block that come near a hull or a polygon.
type sidesScratch struct {
	searches [packedBatches]sideSearchLanes
	asker    [packed]struct{ particle, candidate uint16 }
}

// chooseSides replaces each candidate that has sides by the solid that stands for it. Sided marks the particles whose first has.
func (c *Obstacles) chooseSides(kernels simd.Set, particles []particleLanes, sided []uint16, lanes int, d *Scratch, m *materialValue) {
	s, count := &d.sides, uint(0)
	for i := range simd.Marked(sided, lanes) {
		if count > uint(packed-len(d.candidates)) {
			c.answerSearches(kernels, int(count), d, m)
			count = 0
		}
		batch, lane := split(i % Block)
		for k := 0; k < len(d.candidates) && d.candidates[k][batch].Number[lane] < 0; k++ {
			search, to := &s.searches[count/simd.Lanes], count%simd.Lanes
			search.From.take(to, &d.before[batch].Position, lane)
			search.To.take(to, &particles[batch].Position, lane)
			search.Shape.take(to, &d.candidates[k][batch], lane)
			s.asker[count].particle, s.asker[count].candidate = uint16(i), uint16(k)
			count++
		}
	}
	c.answerSearches(kernels, int(count), d, m)
}

func (c *candidateLanes) take(lane uint, from *candidateLanes, fromLane uint) {
	c.Row[lane], c.Number[lane] = from.Row[fromLane], from.Number[fromLane]
}

// answerSearches measures the packed moves against their sides, and changes their candidates.
func (c *Obstacles) answerSearches(kernels simd.Set, count int, d *Scratch, m *materialValue) {
	if count == 0 {
		return
	}
	// Whole batches, so that what their unused lanes hold is always valid.
	s, whole := &d.sides, simd.Batches(count)*simd.Lanes
	for i := count; i < whole; i++ {
		s.searches[i/simd.Lanes].Shape.Row[i%simd.Lanes] = nothing
	}
	beginSideSearch(kernels, s.searches[:], c.sideLists, whole)
	var more [blockBatches]uint16
	for first := true; first || anyMarked(&more); first = false {
		measureSides(kernels, s.searches[:], more[:], c.sidePlanes, whole)
	}
	choice := sideChoiceValue{Missed: missed, Radius: m.Radius, Size: m.Size}
	if sidesHaveEdges {
		choice.Edges = 1
	}
	chooseSide(kernels, s.searches[:], &choice, count)
	for n, asker := range s.asker[:count] {
		batch, lane := split(int(asker.particle))
		search, slack := &s.searches[uint(n)/simd.Lanes], &d.walls[batch].Slack[lane]
		d.candidates[asker.candidate][batch].take(lane, &search.Shape, uint(n)%simd.Lanes)
		// Slack is positive, so its bits keep its order, and need no branch.
		*slack = math.Float32frombits(min(math.Float32bits(*slack), math.Float32bits(search.Slack[uint(n)%simd.Lanes])))
	}
}

// onFace reports whether a point of a solid, with its normal, is also one of the shape that the solid stands for. That of a
// side is so only at the front, and within the other sides.
func (c *Obstacles) onFace(solid uint32, point, normal geom3.Vec) bool {
	const square = 1 - 1e-6 // the cosine between a normal and itself, in float32
	r := &c.rows[solid]
	if r.Normal == (geom3.Vec{}) {
		return true
	}
	head := c.heads[r.obstacle]
	sides := c.rows[head+1:][:c.rows[head].sides]
	for i := range sides {
		if side := &sides[i]; side != r && side.Normal.Dot(point) > side.Offset {
			return false
		}
	}
	return r.Normal.Dot(normal) > square
}

// sideFor returns what a cell lists for a shape with sides. The cell reaches so far along each axis from its centre, and a
// particle stays some clearance from the shape. Most cells are clear of one side, or behind all but one.
func (c *Obstacles) sideFor(head uint32, center geom3.Vec, reach, clearance float64) float32 {
	listed, above := float32(0), 0
	sides := c.rows[head+1:][:c.rows[head].sides]
	for i := range sides {
		side := &sides[i]
		height, spread := side.Normal.Dot(center)-side.Offset, float64(reach*taxicab(side.Normal))
		if height-spread > clearance+float64(c.sideLists[head].Radius) {
			return nothing
		}
		if height+spread > 0 {
			listed, above = float32(int(head)+1+i), above+1
		}
	}
	if above == 1 {
		return listed
	}
	return -float32(head)
}
