//carom:derive

package joint

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
)

// Frames returns a joint's frames in the world.
func (js *Set) Frames(i int32) (a, b geom3.Pose) {
	bodies, m := js.deps.Store.Bodies, &js.Mounts[i]
	return bodies[m.Bodies[0]].Pose.Mul(m.Frames[0]), bodies[m.Bodies[1]].Pose.Mul(m.Frames[1])
}

// CenteredFrames returns a joint's frames in its bodies' axes, from their centres of mass.
func (js *Set) CenteredFrames(i int32) [2]geom3.Pose {
	m := &js.Mounts[i]
	frames := m.Frames
	for side, body := range m.Bodies {
		frames[side].Position = frames[side].Position.Sub(js.deps.Store.Bodies[body].LocalCenter)
	}
	return frames
}

// Angle returns how far a joint's second body has turned against its first, in rad.
func (js *Set) Angle(i int32) float64 {
	if js.All[i].Type == General {
		angle, _ := js.Row(i, solver.TwistRow)
		return angle
	}
	a, b := js.Frames(i)
	angle := space.TwistAngle(space.Steered(a.Rotation, js.Mounts[i].Steered).Inverse().Mul(b.Rotation))
	if js.All[i].winds() {
		return impact.Wound(angle, js.deps.Solver.JointTwist(i))
	}
	return angle
}

// Travel returns how far a slider or a wheel has moved along its axis, or else the distance between the anchors, in m.
func (js *Set) Travel(i int32) float64 {
	a, b := js.Frames(i)
	if t := js.All[i].Type; t == Slider || t == Wheel {
		return a.Unapply(b.Position).Y
	}
	return a.Position.Dist(b.Position)
}

// Speed returns the speed of the row that a joint's motor would drive.
func (js *Set) Speed(i int32) float64 {
	m := &js.Mounts[i]
	a, b := &js.deps.Store.Bodies[m.Bodies[0]], &js.deps.Store.Bodies[m.Bodies[1]]
	onA, onB := js.Frames(i)
	switch js.All[i].Type {
	case Slider:
		return onA.Rotation.Unapply(b.VelocityAt(onB.Position).Sub(a.VelocityAt(onB.Position))).Y
	case General:
		_, speed := js.Row(i, solver.TwistRow)
		return speed
	case Distance:
		return b.VelocityAt(onB.Position).Sub(a.VelocityAt(onA.Position)).Dot(onB.Position.Sub(onA.Position).Unit())
	}
	axis, _ := space.Swung(space.Steered(onA.Rotation, m.Steered), onB.Rotation)
	return space.Dot(space.Sub(b.Spin, a.Spin), axis)
}
