//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

func (r *run) balances() bool { return r.setup.inLine && !r.Def.Topples }

// rollAxis returns a unit roll to the right.
func (r *run) rollAxis() geom3.Angular { return r.up.Cross(rightOf(r.forward, r.up)) }

// balance is the rider of a motorcycle: a motor that rolls it until it is in line with the force of the ground. It does so
// as a critically damped pendulum of that height would, as any faster would lift the wheels.
func (r *run) balance() {
	const (
		steepest = 1 // the tangent of the most that it leans
		strength = 4 // times the torque of its weight when it lies flat
	)
	s, sky := &r.setup, r.st.Gravity.Scale(-r.chassis.GravityScale).Unit()
	if sky.LenSq() == 0 {
		sky = r.chassis.Acceleration.Neg().Unit() // fields may stand in for gravity
	}
	right, roll := rightOf(r.forward, sky), row{Angular: r.rollAxis()}
	answer := r.to(&roll)
	compliance, level := answer.dot(&roll), right.Len()
	if compliance == 0 || level == 0 {
		return
	}
	right = right.Scale(1 / level)
	_, turned := r.solver.Travel(r.Body)
	lean := fmath.Atan2(r.up.Dot(right), r.up.Dot(rightOf(right, r.forward))) + space.Dot(roll.Angular, turned)
	weight, height := s.mass*s.gravity*r.h, fmath.Max(s.height, r.mounts[0].radius)
	// Going straight up or down it has no lean, so the error fades there.
	err := (fmath.Atan2(clamp(r.applied.Linear.Dot(right)/weight, -steepest, steepest), 1) - lean) * level
	turn := float64(math.Sqrt(s.gravity/height) * r.h)
	wish := (r.rollRate + turn*turn*err/r.h) / (1 + float64(turn*(2+turn)))
	most := strength * weight * height
	impulse := clamp(r.righting+(wish-roll.dot(&r.velocity))/compliance, -most, most)
	r.push(&twist{Angular: space.Scale(roll.Angular, impulse-r.righting)})
	r.righting, r.rollRate = impulse, roll.dot(&r.velocity)
}
