//carom:derive

package sim

import (
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// isBuried reports whether any shape of a body is buried in a heap.
func (s *Sim) isBuried(body int32) bool {
	for shape := range s.ShapesOf.All(body) {
		if s.Shapes[shape].InPlay && s.Broad.IsBuried(shape) {
			return true
		}
	}
	return false
}

// calmed returns the velocity that a buried body keeps of what the solver gave it. Push-out adds up through the layers
// of a heap, and would burst it. So contacts move the body, but speed it up to no more than that of one push.
func (s *Sim) calmed(body int32, v solver.Velocity) solver.Velocity {
	b := &s.Bodies[body]
	unpushed := b.Velocity.AddScaled(b.Acceleration, s.DT).Len() + float64(space.Len(b.Spin)*b.CoreReach)
	most := fmath.Max(unpushed, tuning.PushSpeed*fmath.Max(b.Size, 1))
	if speed := v.Linear.Len() + float64(space.Len(v.Angular)*b.CoreReach); speed > most {
		v = solver.Velocity{Linear: v.Linear.Scale(most / speed), Angular: space.Scale(v.Angular, most/speed)}
	}
	return v
}
