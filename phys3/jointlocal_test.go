//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAJointOnLocalFramesCountsFromWhereTheyMeet(t *testing.T) {
	w := NewWorld(WorldDef{})
	post := w.AddBody(BodyDef{Type: Static, Position: xy(5, 2), Rotation: turnedBy(math.Pi / 2)})
	arm := addSolid(w, boxOf(2, 0.2), BodyDef{Position: xy(5-math.Sin(2), 3+math.Cos(2)), Rotation: turnedBy(math.Pi/2 + 2)}, ShapeDef{})
	hinge := w.AddJoint(HingeJoint, post, arm, frameAboutZ(xy(1, 0)), frameAboutZ(xy(-1, 0)), JointDef{Spring: Spring{Hertz: 2, Damping: 1}})
	near(t, "the angle as it is added", hinge.Angle(), 2, 1e-6)
	w = restoredWhole(t, w.Snapshot(nil))
	hinge, _ = w.Joint(hinge.ID())
	_, arm = hinge.Bodies()
	runFor(w, 4)
	nearVec(t, "the arm at rest", arm.Position(), xy(5, 4), 0.005)

	onA, onB := hinge.LocalFrames()
	nearVec(t, "the anchor on the post", onA.Position, xy(1, 0), 1e-12)
	nearVec(t, "the anchor on the arm", onB.Position, xy(-1, 0), 1e-12)
	hinge.SetLocalFrames(frameAboutZ(xy(2, 0)), onB)
	runFor(w, 3)
	nearVec(t, "the arm on its new anchor", arm.Position(), xy(5, 5), 0.005)
}

func TestASliderDrawsItsLocalAxesTogether(t *testing.T) {
	w := NewWorld(WorldDef{})
	car := addSolid(w, cubeOf(1), BodyDef{Position: xy(3, 0.2), Rotation: turnedBy(-1.2), LinearDamping: 5}, ShapeDef{})
	rail, shoe := FrameAlong(xy(0, 0), xy(1, 0)), geom3.Pose{Rotation: turnedBy(math.Pi / 2).Mul(FrameAlong(xy(0, 0), xy(1, 0)).Rotation)}
	slider := w.AddJoint(SliderJoint, w.Ground(), car, rail, shoe, JointDef{})
	near(t, "the travel as it is added", slider.Travel(), 3, 1e-9)
	runFor(w, 2)
	nearVec(t, "the car's y axis", car.Rotation().Apply(xy(0, 1)), xy(1, 0), 1e-3)
	near(t, "its height", car.Position().Y, 0, 1e-3)
}

func TestBadLocalFramesAreRefused(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b := addCrate(w, xy(0, 0)), addCrate(w, xy(2, 0))
	var origin geom3.Pose
	panicsNaming(t, func() { w.AddJoint(lastJointType+1, a, b, origin, origin, JointDef{}) }, "AddJoint", "JointType")
	panicsNaming(t, func() { w.AddJoint(TargetJoint, a, b, origin, origin, JointDef{}) }, "AddJoint", "Ground")
	panicsNaming(t, func() { w.AddJoint(WeldJoint, a, b, origin, geom3.Pose{Position: xy(math.NaN(), 0)}, JointDef{}) }, "onB.Position")
	panicsNaming(t, func() { FrameAlong(xy(0, 0), xy(0, 0)) }, "FrameAlong", "axis")
}
