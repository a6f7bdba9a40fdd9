//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// fitBoxes is fitBox for a body that is no compound. It notes the body's room.
func (s *Sim) fitBoxes(i int32, travel geom3.Vec, turn geom3.Angular, from int) {
	b := &s.Bodies[i]
	b.Room, b.Leeway = check.Unlimited, check.Unlimited
	for index := range s.ShapesOf.All(i) {
		if shape := &s.Shapes[index]; shape.InPlay && !shape.Form.IsPlane() {
			room, leeway := s.fitBox(index, travel, turn, from)
			b.Room, b.Leeway = fmath.Min(b.Room, room), fmath.Min(b.Leeway, leeway)
		}
	}
}

// fitBox makes the box of a shape cover some travel and turn of its body from its present pose, bent by its acceleration.
// If that takes a new box, it notes the shape for the range that starts at from.
// It returns how far the shape can move inside the box, and how far it can stray from that way.
func (s *Sim) fitBox(index int32, travel geom3.Vec, turn geom3.Angular, from int) (room, leeway float64) {
	shape := &s.Shapes[index]
	b, pose := &s.Bodies[shape.Body], s.PoseOf(shape)
	sweep, stray := s.Sweep(index, travel, turn)
	near := shape.Form.Bounds(pose).Grow(float64(shape.Size * (tuning.SlopPerSize * tuning.MarginPerSlop)))
	swept := space.Stretched(near, sweep).Grow(stray)
	needed, box := space.Stretched(swept, b.Acceleration.Scale(s.DT*s.DT)), s.Broad.Box(index)
	if !box.Contains(needed) || space.Least(needed.Size().Sub(box.Size())) < -4*shape.Size {
		*box = space.Stretched(needed, s.lookAhead(index, b.VelocityAt(near.Center()))).Grow(float64(shape.Size * tuning.PaddingPerSize))
		s.scratch.outgrown.Add(from, index)
	}
	return inset(&near, box), inset(&swept, box)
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
