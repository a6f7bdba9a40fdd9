//carom:derive

package store

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A MotionBound sums up how a body has moved. Two of them say whether a gap can have closed, without a look at the shapes.
type MotionBound struct {
	Travel geom3.Vec // m, of its centre, ever
	Swung  float64   // m that turning can have moved its points, ever

	// Of the running step: at first what is expected, and once the bodies are finalized what happened.
	Move  geom3.Vec
	Stray float64 // m that its points can leave that straight line, beyond what Swung has counted
}

// A StepMotion is how the solver moved a body through a step, besides its poses at both ends.
type StepMotion struct {
	Step   int
	Travel geom3.Vec
	Turn   geom3.Angular
	Spin   geom3.Angular // at the end, before tumbling changed it
	Gained geom3.Vec     // m/s
	Steady bool          // it gained that at an even rate, from its acceleration

	JammedIn int // the last step in which it was kept from bouncing; it outlasts a step
	ZonedIn  int // the last in which it was in an impact zone
}

// A Decay solves damped motion under a steady acceleration a over some time:
// v becomes Keep*v + Once*a, and the body travels Once*v + Twice*a.
type Decay struct{ Keep, Once, Twice float64 }

// DecayOver returns the decay over some seconds, at a rate of damping in 1/s.
func DecayOver(seconds, damping float64) Decay {
	if damping == 0 {
		return Decay{1, seconds, float64(seconds * seconds / 2)}
	}
	return dampedDecay(seconds, damping)
}

func dampedDecay(seconds, damping float64) Decay {
	const slight = 1e-5 // below it the exact form cancels, and its series is as good
	x := float64(seconds * damping)
	lost := -fmath.Expm1(-x)
	if x < slight {
		return Decay{1 - lost, float64(seconds * (1 - float64(x/2))), float64(seconds * seconds * (0.5 - x/6))}
	}
	return Decay{1 - lost, lost / damping, (seconds - lost/damping) / damping}
}

// Coast updates the velocity of a body that no constraint held for dt seconds, in closed form.
// It returns the body's travel and turn, and the velocity that its acceleration added.
func (b *Body) Coast(dt float64) (travel geom3.Vec, turn geom3.Angular, gained geom3.Vec) {
	if b.Type == Kinematic {
		return b.Velocity.Scale(dt), space.Scale(b.Spin, dt), gained
	}
	linear, angular := DecayOver(dt, b.LinearDamping), DecayOver(dt, b.AngularDamping)
	travel, turn = b.Velocity.Scale(linear.Once).AddScaled(b.Acceleration, linear.Twice), space.Scale(b.Spin, angular.Once)
	b.Velocity, b.Spin = b.Velocity.Scale(linear.Keep).AddScaled(b.Acceleration, linear.Once), space.Scale(b.Spin, angular.Keep)
	if b.Torque != space.Still() {
		inverse := b.InverseInertia()
		twist := inverse.Apply(b.Torque)
		turn = space.Add(turn, space.Scale(twist, angular.Twice))
		b.Spin = space.Add(b.Spin, space.Scale(twist, angular.Once))
	}
	return travel, turn, b.Acceleration.Scale(linear.Once)
}

// Advance moves a body by its travel and turn over dt seconds. If that would take it out of the world's range,
// it is Faulty instead, and keeps its pose.
func (b *Body) Advance(travel geom3.Vec, turn geom3.Angular, dt float64) {
	center := b.Center.Add(travel)
	switch {
	case !InRange(center):
		b.Faulty = true
	case b.Steered && b.TimeLeft == 0:
		b.Pose, b.Center = b.Target, b.Target.Position
	default:
		rotation := b.Pose.Rotation
		if turn != space.Still() {
			rotation, b.Spin = b.Inertia.Advance(rotation, b.Spin, turn, dt, b.Locks)
		}
		b.Place(center, rotation)
	}
}

// InRange reports whether a step may take a body to a point.
func InRange(point geom3.Vec) bool { return space.Least(point.Abs().Neg()) >= -2*tuning.MaxLength }

// Steer sets the velocity of a kinematic body for a step of dt towards its Target. After arrival it stops the body.
func (b *Body) Steer(dt float64) {
	b.Steered = b.TimeLeft > 0
	if !b.Steered {
		b.Velocity, b.Spin = geom3.Vec{}, space.Still()
		return
	}
	rate := 1 / max(b.TimeLeft, dt)
	b.Velocity = b.Target.Position.Sub(b.Pose.Position).Scale(rate)
	b.Spin = space.Scale(b.Target.Rotation.Mul(b.Pose.Rotation.Inverse()).Angular(), rate)
	const rounding = 1e-6 // of a step: sixty sixtieths need not add up to one
	b.TimeLeft -= dt
	if b.TimeLeft < dt*rounding {
		b.TimeLeft = 0
	}
}
