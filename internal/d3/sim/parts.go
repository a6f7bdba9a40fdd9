//carom:derive

package sim

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// The shapes of a compound have motion bounds and room in their boxes of their own. So only those that move cost anything.

// prepareParts sets the bounds of a compound's shapes for the step to come, and fits their boxes to it.
// Acceleration takes the body off its line by bend, in m.
func (s *Sim) prepareParts(i int32, bend float64, from int) {
	b := &s.Bodies[i]
	move, turn := b.Velocity.Scale(s.DT), space.Scale(b.Spin, s.DT)
	turning, changed := b.TurnOf(turn), math.IsInf(b.Room, -1)
	b.Room = 0
	for index := range s.ShapesOf.All(i) {
		part, shape := &s.Parts[index], &s.Shapes[index]
		if !shape.InPlay || shape.Form.IsPlane() {
			continue
		}
		if changed {
			part.Measure(shape, b)
		}
		sweep, stray := part.Sweep(move, &turning)
		part.Move, part.Stray, part.Leeway = sweep, stray+bend, 0
		if sweep.Len()+part.Stray > part.Room {
			part.Room, part.Leeway = s.fitBox(index, sweep, stray, from)
			part.Leeway += stray
		}
	}
}

// finalizeParts follows a compound that has travelled, and turned by some angle. It returns how far its points moved.
func (s *Sim) finalizeParts(i int32, travel geom3.Vec, turn geom3.Angular, bend float64, from int) (distance float64) {
	b := &s.Bodies[i]
	turning := b.TurnOf(turn)
	for index := range s.ShapesOf.All(i) {
		part, shape := &s.Parts[index], &s.Shapes[index]
		if !shape.InPlay || shape.Form.IsPlane() {
			continue
		}
		expected := part.Move
		moved := part.Follow(travel, b.Pose.Rotation, &turning)
		part.Stray, part.Room = part.Stray+bend, part.Room-moved
		if part.Room < 0 {
			if stray := part.Stray + fmath.Min(moved-part.Move.Len(), 2*part.Reach); part.Move.Dist(expected)+stray > part.Leeway {
				part.Room, _ = s.fitBox(index, part.Move.Neg(), stray, from)
			}
		}
		distance = fmath.Max(distance, moved+float64(turning.Angle*(shape.Extent-fmath.Min(part.Reach, shape.Extent))))
	}
	return distance
}

// shiftParts follows a compound that the impact pass has shifted and turned.
func (s *Sim) shiftParts(i int32, shift geom3.Vec, turn geom3.Angular) {
	turning := s.Bodies[i].TurnOf(turn)
	for index := range s.ShapesOf.All(i) {
		s.Parts[index].Follow(shift, s.Bodies[i].Pose.Rotation, &turning)
	}
}
