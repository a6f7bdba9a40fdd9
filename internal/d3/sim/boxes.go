//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// fitBoxes makes the boxes of a body's shapes cover a straight sweep from its present pose, bent by its
// acceleration and with some turning. It notes the shapes that needed a new box, for the range that starts at from.
func (s *Sim) fitBoxes(i int32, sweep geom3.Vec, turn float64, from int) {
	b := &s.Bodies[i]
	b.Room, b.Leeway = check.Unlimited, check.Unlimited
	bend := b.Acceleration.Scale(s.DT * s.DT)
	for index := range s.ShapesOf.All(i) {
		shape := &s.Shapes[index]
		if !shape.InPlay || shape.Form.IsPlane() {
			continue
		}
		// No turn moves a point by more than twice its reach.
		near := shape.Form.Bounds(s.PoseOf(shape)).Grow(float64(shape.Size * (tuning.SlopPerSize * tuning.MarginPerSlop)))
		swept := space.Stretched(near, sweep)
		needed := space.Stretched(swept, bend).Grow(float64(fmath.Min(turn, 2) * shape.CoreReach))
		box, padding := s.Broad.Box(index), float64(shape.Size*tuning.PaddingPerSize)
		if !box.Contains(needed) || space.Least(needed.Size().Sub(box.Size())) < -4*shape.Size {
			*box = space.Stretched(needed, s.lookAhead(index, b.Velocity)).Grow(padding)
			s.scratch.outgrown.Add(from, index)
		}
		b.Room, b.Leeway = fmath.Min(b.Room, inset(&near, box)), fmath.Min(b.Leeway, inset(&swept, box))
	}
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

// inset returns how far one box can move in any direction and stay inside another.
func inset(inner, outer *geom3.Bounds) float64 {
	return space.Least(inner.Min.Sub(outer.Min).Min(outer.Max.Sub(inner.Max)))
}

// moveBoxes tells the broad phase of the boxes that fitBoxes has changed.
func (s *Sim) moveBoxes() {
	for shape := range s.scratch.outgrown.All() {
		s.Broad.Moved(*shape)
	}
}
