//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// calmed returns the velocity that a body in a heap keeps of what the solver gave it. Push-out adds up through the layers
// of a heap, and would burst it. So contacts move the body, but speed it up to no more than that of one push.
func (s *Sim) calmed(body int32, velocity geom3.Vec, spin geom3.Angular) (geom3.Vec, geom3.Angular) {
	b := &s.Bodies[body]
	unpushed := b.Velocity.AddScaled(b.Acceleration, s.DT).Len() + float64(space.Len(b.Spin)*b.CoreReach)
	most := fmath.Max(unpushed, tuning.PushSpeed*fmath.Max(b.Size, 1))
	if speed := velocity.Len() + float64(space.Len(spin)*b.CoreReach); speed > most {
		return velocity.Scale(most / speed), space.Scale(spin, most/speed)
	}
	return velocity, spin
}
