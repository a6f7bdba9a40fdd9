//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAJointBreaksOnlyWhenOverloadedAndSaysSoOnce(t *testing.T) {
	for _, c := range []struct {
		def    JointDef
		breaks int
	}{
		{JointDef{BreakForce: Some(1.5 * armWeight), BreakTorque: Some(1.5 * armWeight)}, 0},
		{JointDef{BreakForce: Some(0.8 * armWeight)}, 1},
		{JointDef{BreakTorque: Some(0.8 * armWeight)}, 1},
	} {
		w := NewWorld(earthDef())
		beam := addArm(w)
		weld, breaks := w.AddWeld(w.Ground(), beam, origin, c.def), 0
		weld.SetTag(7)
		runEach(w, 1, func() {
			for broken := range w.Breaks() {
				breaks++
				if a, b := broken.Joint.Bodies(); broken.Joint != weld || weld.Tag() != 7 || a != w.Ground() || b != beam {
					t.Errorf("the break is %+v", broken)
				}
				near(t, "its force", broken.Force.Y, armWeight, 0.2*armWeight)
				near(t, "its torque", zOf(broken.Torque), armWeight, 0.2*armWeight)
			}
		})
		if fell := beam.Position().Y < -4; breaks != c.breaks || weld.Valid() != (breaks == 0) || fell != (breaks > 0) {
			t.Errorf("%+v broke %d times, and the beam is at %v", c.def, breaks, beam.Position())
		}
	}
}

func TestRemovingABodyRemovesItsJointsAndWakesWhatHungThere(t *testing.T) {
	w := NewWorld(earthDef())
	links := addChain(w, origin, xy(0, -1), 3, JointDef{})
	runUntilAsleep(t, w, 2)
	joints := slices.Collect(links[1].Joints())
	links[1].Remove()
	if len(joints) != 2 || joints[0].Valid() || joints[1].Valid() || w.Stats().Joints != 1 {
		t.Errorf("of the link's %d joints and one more, %d are left", len(joints), w.Stats().Joints)
	}
	if _, found := w.Joint(joints[0].ID()); found {
		t.Error("a removed joint is found by its ID")
	}
	joints[0].Remove()
	runFor(w, 1)
	near(t, "the top link's height", links[0].Position().Y, -0.1, 1e-3)
	near(t, "the last link's height", links[2].Position().Y, -0.5-earthG/2, 1e-3)
}

func TestAJointRestsWhileABodyIsDisabled(t *testing.T) {
	w := NewWorld(earthDef())
	links := addChain(w, origin, xy(0, -1), 2, JointDef{})
	links[0].SetEnabled(false)
	runFor(w, 0.2)
	near(t, "the gap", widestGap(w), earthG*0.02, 1e-6)
	links[0].SetEnabled(true)
	runFor(w, 1)
	near(t, "the gap once it is back", widestGap(w), 0, 1e-3)
}

func TestJoinedBodiesCollideOnlyIfAsked(t *testing.T) {
	w := NewWorld(earthDef())
	floor := addSolid(w, cubeOf(10), BodyDef{Type: Static, Position: xy(0, -5)}, ShapeDef{})
	crate := addCrate(w, xy(0, 2))
	slider := w.AddSlider(floor, crate, crate.Position(), xy(0, 1), JointDef{Collide: true})
	runUntilAsleep(t, w, 3)
	near(t, "the height on the floor", crate.Position().Y, 0.5, 0.005)
	slider.SetDef(JointDef{})
	runFor(w, 1)
	near(t, "the height below it", crate.Position().Y, 0.5-earthG/2, 0.03)
}

func TestAKinematicBodyWakesAndDrawsWhatIsJointedToIt(t *testing.T) {
	w := NewWorld(earthDef())
	crane, load := w.AddBody(BodyDef{Type: Kinematic}), addBob(w, xy(0, -2), 1)
	w.AddDistance(crane, load, origin, load.Position(), JointDef{})
	runUntilAsleep(t, w, 2)
	crane.SetVelocity(xy(0, 1))
	runFor(w, 1)
	nearVec(t, "the load's place", load.Position(), xy(0, -1), 1e-3)
}

func TestSetFramesDrawsBodiesToANewPlace(t *testing.T) {
	w := NewWorld(WorldDef{})
	bob := addBob(w, origin, 1)
	weld := w.AddWeld(w.Ground(), bob, origin, JointDef{})
	runUntilAsleep(t, w, 2)
	_, onBob := weld.Frames()
	weld.SetFrames(geom3.Pose{Position: xy(1, 2), Rotation: turnedBy(0.5)}, onBob)
	runFor(w, 1)
	nearVec(t, "the bob's rim", bob.Pose().Apply(xy(0.1, 0)), xy(1+0.1*math.Cos(0.5), 2+0.1*math.Sin(0.5)), 1e-4)
}

func TestAHubBearsMoreJointsThanThereAreColours(t *testing.T) {
	w := restlessWorld(earthG)
	hub := addBob(w, xy(0, -1), 10)
	rod := w.AddDistance(w.Ground(), hub, origin, hub.Position(), JointDef{})
	for range 40 {
		w.AddDistance(hub, addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, -2), Mass: 1}, ShapeDef{Filter: Filter{Group: -1}}), hub.Position(), xy(0, -2), JointDef{})
	}
	runFor(w, 2)
	nearVec(t, "the force on the hub", rod.Force(), xy(0, 50*earthG), 0.5)
}

func TestJointMistakesPanicByName(t *testing.T) {
	w := NewWorld(earthDef())
	ground, bob := w.Ground(), addBob(w, origin, 1)
	hinge, gone := addHinge(w, ground, bob, origin, JointDef{}), addHinge(w, ground, bob, origin, JointDef{})
	gone.Remove()
	panicsNaming(t, func() { addHinge(w, bob, bob, origin, JointDef{}) }, "AddHinge", "two different bodies")
	panicsNaming(t, func() { addHinge(w, NewWorld(earthDef()).Ground(), bob, origin, JointDef{}) }, "another world")
	panicsNaming(t, func() { addHinge(w, ground, bob, xy(math.NaN(), 0), JointDef{}) }, "anchor")
	panicsNaming(t, func() { w.AddSlider(ground, bob, origin, origin, JointDef{}) }, "AddSlider", "axis")
	panicsNaming(t, func() { w.AddWeld(ground, bob, origin, JointDef{Limits: Between(0, 1)}) }, "Limits", "weld")
	panicsNaming(t, func() { hinge.SetLimits(Between(1, 0)) }, "SetLimits", "Limits.Max")
	panicsNaming(t, func() { hinge.SetMotor(Motor{MaxForce: -1}) }, "SetMotor", "Motor.MaxForce")
	panicsNaming(t, func() { hinge.SetSpring(Spring{Hertz: math.Inf(1)}) }, "SetSpring", "Spring.Hertz")
	panicsNaming(t, func() { hinge.SetTarget(origin) }, "SetTarget", "hinge")
	panicsNaming(t, func() { gone.Angle() }, "Angle", "removed")
	if w.Stats().Joints != 1 || hinge.Def() != (JointDef{}) {
		t.Errorf("the mistakes left %d joints, and the def %+v", w.Stats().Joints, hinge.Def())
	}
}

// addWorkshop fills a world with enough swinging chains of every type of joint for several workers.
func addWorkshop(w *World) {
	defs := [len(everyJoin)]JointDef{
		HingeJoint:  {Limits: Between(-0.5, 0.5), Motor: Motor{Speed: 1, MaxForce: 2}},
		SliderJoint: {Limits: Between(-0.1, 0.1), Spring: Spring{Hertz: 3, Damping: 0.5}},
		WeldJoint:   {BreakForce: Some(60)},
		WheelJoint:  {Spring: Spring{Hertz: 5, Damping: 0.5}, Motor: Motor{Speed: 3, MaxForce: 1}},
	}
	for row := range 20 {
		last, from := w.Ground(), xy(float64(12*row), 0)
		for n := range 8 {
			bob, kind := addBob(w, from.Add(xyz(0.5*float64(n+1), 0, 0.01*float64(n))), float64(1+row%3)), (row+n)%len(defs)
			everyJoin[kind](w, last, bob, from.Add(xy(0.5*float64(n), 0)), defs[kind])
			last = bob
		}
		links := addChain(w, from.Add(xy(6, 0)), xy(1, 0), 8, JointDef{})
		w.AddTarget(links[7], links[7].Position(), JointDef{MaxForce: Some(3)})
	}
	for n := range 300 { // so that one colour of each set of kernels is shared out
		at := xy(float64(n), 50)
		upper := addBob(w, at.Add(xy(0.3, 0)), 1)
		addHinge(w, w.Ground(), upper, at, defs[HingeJoint])
		addPin(w, upper, addBob(w, at.Add(xy(0.6, 0)), 1), upper.Position(), JointDef{})
	}
}

func TestJointsGiveOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addWorkshop(w)
		for row := range 3 {
			shoot(w, xy(float64(12*row)+6.5, 2), xy(0, -100), 0.05, ShapeDef{Restitution: 0.5})
		}
		runFor(w, 0.15)
		w.Explode(BlastDef{Center: xy(1, 1), Radius: 20, Impulse: 200})
		runFor(w, 0.1)
	})
}

func TestAWarmStepOfJointsAllocatesNothing(t *testing.T) {
	w := restlessWorld(earthG)
	addFloor(w, ShapeDef{Position: xy(0, -0.001)})
	addCar(w, JointDef{Spring: Spring{Hertz: 4, Damping: 1}, Motor: Motor{Speed: 1, MaxForce: 50}})
	links := addChain(w, xy(10, 10), xy(0, -1), 20, JointDef{})
	addPin(w, links[19], addBob(w, xy(10, 5.8), 100), xy(10, 6), JointDef{})
	runFor(w, 2)
	warmStepAllocatesNothing(t, w)

	allocatesNothing(t, "reading and steering joints", func() {
		for j := range links[3].Joints() {
			j.SetMotor(Motor{Speed: j.Angle(), MaxForce: j.Force().Len()})
		}
		for range w.Joints() {
		}
		for range w.Breaks() {
		}
	})
}
