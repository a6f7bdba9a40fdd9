//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// fitBody is fitBox for a body that is no compound. It notes the body's room.
func (s *Sim) fitBody(i int32, travel geom3.Vec, turn geom3.Angular, from int) {
	b := &s.Bodies[i]
	b.Room, b.Leeway = check.Unlimited, check.Unlimited
	if index := s.ShapesOf.First(i); index != chain.End && s.Shapes[index].InPlay && !s.Shapes[index].Form.IsPlane() {
		b.Room, b.Leeway = s.fitBox(index, travel, store.Swing(space.Len(turn), b.CoreReach), from)
	}
}

// fitBox makes the box of a shape cover a sweep from its present pose, from which it strays by some distance and its acceleration.
// If that takes a new box, it notes the shape for the range that starts at from.
// It returns how far the shape can move inside the box, and how far it can stray from that way.
func (s *Sim) fitBox(index int32, sweep geom3.Vec, stray float64, from int) (room, leeway float64) {
	shape := &s.Shapes[index]
	b, box := &s.Bodies[shape.Body], s.Broad.Box(index)
	position, rotation := s.PlaceOf(shape)
	low, high := shape.Form.Extents(rotation)
	margin := space.Uniform(float64(shape.Size * (tuning.SlopPerSize * tuning.MarginPerSlop)))
	low, high = position.Add(low).Sub(margin), position.Add(high).Add(margin)
	sweptLow, sweptHigh := space.Stretch(low.Sub(space.Uniform(stray)), high.Add(space.Uniform(stray)), sweep)
	neededLow, neededHigh := space.Stretch(sweptLow, sweptHigh, b.Acceleration.Scale(s.DT*s.DT))
	below, above := neededLow.Sub(box.Min), box.Max.Sub(neededHigh)
	// A box is too small if it has negative room on a side, and too loose if it has over four sizes along an axis.
	// Sign bits tell both with one branch.
	tooSmall, tooLoose := space.Signs(below)|space.Signs(above), space.Signs(space.Uniform(float64(4*shape.Size)).Sub(below.Add(above)))
	if (tooSmall|tooLoose)>>63 != 0 {
		padding := space.Uniform(float64(shape.Size * tuning.PaddingPerSize))
		box.Min, box.Max = space.Stretch(neededLow.Sub(padding), neededHigh.Add(padding), s.lookAhead(index, b.VelocityAt(low.Add(high).Scale(0.5))))
		s.scratch.outgrown.Add(from, index)
	}
	return inset(low, high, box), inset(sweptLow, sweptHigh, box)
}

// lookAhead returns how far to stretch a shape's box, so that it lasts for some steps. Among other shapes
// that costs more than it saves: pairs would come and go as the boxes leapfrog.
func (s *Sim) lookAhead(shape int32, velocity geom3.Vec) geom3.Vec {
	if s.Contacts.Neighbours(shape) >= tuning.Crowd {
		return geom3.Vec{}
	}
	ahead, size := velocity.Scale(s.DT*tuning.LookAheadSteps), s.Shapes[shape].Size
	if length := ahead.Len(); length > size {
		return ahead.Scale(size / length)
	}
	return ahead
}

// inset returns how far the box between two corners can move in any direction and stay inside another.
func inset(low, high geom3.Vec, outer *geom3.Bounds) float64 {
	return min(space.Least(low.Sub(outer.Min)), space.Least(outer.Max.Sub(high)))
}

// moveBoxes tells the broad phase of the boxes that fitBox has changed.
func (s *Sim) moveBoxes() {
	for shape := range s.scratch.outgrown.All() {
		s.Broad.Moved(*shape)
	}
}
