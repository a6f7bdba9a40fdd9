//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/space"
)

// The block has a mass of 2 kg and moments of 2 kg·m², so every axis answers alike. Its joint's frame is askew.
const blockInertia = 2

var askew = geom3.Pose{Position: xy(1, 2), Rotation: geom3.Turn(aboutXYZ(0.3, -0.5, 0.8))}

func addGeneral(w *World, axes Axes) (Body, Joint) {
	block := addSolid(w, cubeOf(1), BodyDef{Position: askew.Position, Mass: blockInertia, Inertia: aboutXYZ(2, 2, 2)}, ShapeDef{})
	return block, w.AddGeneral(w.Ground(), block, askew, axes, JointDef{})
}

// loadEveryAxis steps a world with one force along each axis of the block's joint, and the same torque about each.
func loadEveryAxis(w *World, block Body, load, seconds float64) {
	for range int(math.Round(seconds / tick)) {
		block.ApplyForce(askew.Rotation.Apply(space.Uniform(load)))
		for _, axis := range space.TurnAxes(askew.Rotation) {
			block.ApplyTorque(space.Scale(axis, load))
		}
		w.Step(tick)
	}
}

func TestEachAxisIsLockedFreeLimitedDrivenOrSprungByItself(t *testing.T) {
	for _, c := range []struct {
		name        string
		def         AxisDef
		load, after float64 // for 4 s
	}{
		{"locked", AxisDef{}, 10, 0},
		{"free", AxisDef{Free: true}, 2, 8},
		{"at its upper limit", AxisDef{Free: true, Limits: Between(-0.3, 4)}, 10, 4},
		{"at its lower limit", AxisDef{Free: true, Limits: Between(-0.3, 4)}, -10, -0.3},
		{"with a motor", AxisDef{Free: true, Motor: Motor{Speed: 2, MaxForce: 2}}, 0, 6},
		{"with a weak brake", AxisDef{Free: true, Motor: Motor{MaxForce: 9}}, 10, 4},
		{"with a spring", AxisDef{Free: true, Spring: Spring{Stiffness: 50, Viscosity: 20, Rest: 5}}, 10, 5.2},
		{"with a spring in hertz", AxisDef{Free: true, Spring: Spring{Hertz: 1, Damping: 1}}, 10, 10 / (blockInertia * 4 * math.Pi * math.Pi)},
		{"with a weak servo", AxisDef{Free: true, Spring: Spring{Stiffness: 1e3, Viscosity: 1e4, MaxForce: Some(9)}}, 10, 4},
	} {
		for n := range len(Axes{}) {
			var axes Axes
			axes[n] = c.def
			w := restlessWorld(0)
			block, j := addGeneral(w, axes)
			loadEveryAxis(w, block, c.load, 4)
			for other := range JointAxis(len(axes)) {
				want := 0.0
				if other == JointAxis(n) {
					want = c.after
				}
				near(t, fmt.Sprintf("%v while %v is %s", other, JointAxis(n), c.name), j.AxisPosition(other), want, 0.001+0.003*math.Abs(want))
			}
		}
	}
}

func TestEveryAxisServesItsOwnRestAtOnce(t *testing.T) {
	var axes Axes
	for n := range axes {
		axes[n] = AxisDef{Free: true, Spring: Spring{Stiffness: 200, Viscosity: 40, Rest: 1.2 - 0.45*float64(n)}}
	}
	w := restlessWorld(0)
	_, j := addGeneral(w, axes)
	runFor(w, 0.1)
	for n := range JointAxis(len(axes)) {
		before, speed := j.AxisPosition(n), j.AxisSpeed(n)
		w.Step(1e-4)
		near(t, n.String()+": the speed", speed, (j.AxisPosition(n)-before)/1e-4, 0.01)
	}
	runFor(w, 3)
	for n, def := range axes {
		near(t, JointAxis(n).String(), j.AxisPosition(JointAxis(n)), def.Spring.Rest, 1e-4)
	}
}

func TestAGeneralJointMovesAsTheNamedOneThatItCopies(t *testing.T) {
	spring, limits := Spring{Hertz: 0.5, Damping: 0.1}, Between(-0.9, 0.2)
	for name, c := range map[string]struct {
		axes Axes
		add  func(w *World, a, b Body) Joint
	}{
		"hinge": {Axes{AboutZ: {Free: true, Spring: spring}}, func(w *World, a, b Body) Joint { return addHinge(w, a, b, origin, JointDef{Spring: spring}) }},
		"weld":  {Axes{}, func(w *World, a, b Body) Joint { return w.AddWeld(a, b, origin, JointDef{}) }},
		"wheel": {Axes{AboutZ: {Free: true}, AlongY: {Free: true, Limits: limits}}, func(w *World, a, b Body) Joint {
			return addWheel(w, a, b, origin, xy(0, 1), JointDef{Limits: limits})
		}},
	} {
		end := func(add func(w *World, a, b Body) Joint) geom3.Vec {
			w := restlessWorld(earthG)
			carrier, arm := addBob(w, xy(-1, 0), 20), addArm(w)
			addHinge(w, w.Ground(), carrier, xy(-1, 1), JointDef{})
			add(w, carrier, arm)
			runFor(w, 1.5)
			return arm.Position()
		}
		general := func(w *World, a, b Body) Joint { return w.AddGeneral(a, b, geom3.Pose{}, c.axes, JointDef{}) }
		nearVec(t, name+": the arm's place", end(general), end(c.add), 0.005)
	}
}

func TestABlowMeetsOnlyTheAxesThatHold(t *testing.T) {
	for name, c := range map[string]struct {
		def  AxisDef
		back float64 // the speed of a ball of the block's mass
	}{
		"locked":       {AxisDef{}, -30},
		"free":         {AxisDef{Free: true}, 0},
		"sprung":       {AxisDef{Free: true, Spring: Spring{Stiffness: 100}}, 0},
		"at its limit": {AxisDef{Free: true, Limits: Between(-1, 0)}, -30},
	} {
		w := restlessWorld(0)
		block := addSolid(w, cubeOf(1), BodyDef{Mass: 2}, ShapeDef{})
		w.AddGeneral(w.Ground(), block, geom3.Pose{}, Axes{AlongX: c.def, AlongY: {Free: true}}, JointDef{})
		ball := shoot(w, xy(-0.8, 0), xy(30, 0), 2, ShapeDef{Restitution: 1})
		w.Step(tick)
		near(t, name+": the ball's speed", ball.Velocity().X, c.back, 0.05)
	}
}

func TestAGeneralJointSleepsOnceItsMotorStallsAndWakesToAChange(t *testing.T) {
	w := NewWorld(WorldDef{})
	_, j := addGeneral(w, Axes{AlongX: {Free: true, Limits: Between(0, 0.002), Motor: Motor{Speed: 0.001, MaxForce: 5}}})
	runUntilAsleep(t, w, 4)
	near(t, "the travel", j.AxisPosition(AlongX), 0.002, 1e-4)
	j.SetAxes(j.Axes())
	if w.Stats().AwakeBodies > 0 {
		t.Error("the same axes wake it")
	}
	j.SetAxis(AboutZ, AxisDef{Free: true, Motor: Motor{Speed: 4, MaxForce: 1e4}})
	runFor(w, 2)
	near(t, "the angle", j.AxisPosition(AboutZ), 8, 0.01)
	j.SetAxis(AboutZ, AxisDef{})
	runUntilAsleep(t, w, 4)
	near(t, "the angle once it is locked", j.AxisPosition(AboutZ), 0, 1e-3)
}

// addSnake hangs a chain of general joints, each with other axes free, among which one is heavy.
func addSnake(w *World, at geom3.Vec, links int) (joints []Joint) {
	last := w.Ground()
	for n := range links {
		var axes Axes
		for row := range axes {
			if (n+1)>>row&1 != 0 || row == int(AboutZ) {
				axes[row] = AxisDef{Free: true, Limits: Between(-0.1, 0.2), Motor: Motor{Speed: 1, MaxForce: 0.5}, Spring: Spring{Hertz: 2, Damping: 0.5}}
			}
		}
		anchor := at.Add(xy(0.5*float64(n), 0))
		link := addBob(w, anchor.Add(xy(0.25, 0)), 1+float64(n/7))
		joints, last = append(joints, w.AddGeneral(last, link, geom3.Pose{Position: anchor}, axes, JointDef{})), link
	}
	return joints
}

func TestGeneralJointsRollBackAndAreSaved(t *testing.T) {
	w := restlessWorld(earthG)
	joints := addSnake(w, xy(5, 0), 20)
	_, spinner := addGeneral(w, Axes{AboutZ: {Free: true, Motor: Motor{Speed: 20, MaxForce: 1e4}}})
	runFor(w, 0.5)
	joints[3].Remove()
	var saved Checkpoint
	w.Checkpoint(&saved)
	data := w.Snapshot(nil)
	twin := restoredWhole(t, data)
	runFor(twin, 0.25)
	joints[0].Remove()
	joints[9].SetAxes(Axes{})
	runFor(w, 0.1)
	w.Rollback(&saved)

	_, sections, _ := snapshot.Format.Open(data)
	bare := NewWorld(WorldDef{})
	if err := bare.Restore(snapshotOf(sections[0], nil)); err != nil {
		t.Fatal(err)
	}
	for j := range w.Joints() {
		if copied, _ := bare.Joint(j.ID()); copied.Axes() != j.Axes() {
			t.Errorf("a snapshot has %+v for %+v", copied.Axes(), j.Axes())
		}
	}
	copied, _ := bare.Joint(spinner.ID())
	near(t, "the whole turns in a snapshot", copied.AxisPosition(AboutZ), 10, 0.1)
	runFor(w, 0.25)
	if w.Hash() != twin.Hash() {
		t.Error("a rollback and a snapshot go on differently")
	}
}

func TestGeneralJointsGiveTheSameBitsEverywhereAndAllocateNothing(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		for n := range 3 {
			addSnake(w, xy(0, 3*float64(n)), 7)
		}
		hub := addBob(w, xy(-9, 0), 50) // with more joints than there are colours
		for n := range 26 {
			w.AddGeneral(hub, addBob(w, xy(-9, float64(n+1)), 1), geom3.Pose{Position: xy(-9, 1)}, Axes{AlongX: {Free: true, Spring: Spring{Hertz: 1, Rest: 0.1}}}, JointDef{})
		}
		runFor(w, 0.1)
	})
	w := restlessWorld(earthG)
	_, j := addGeneral(w, Axes{})
	allocatesNothing(t, "driving an axis", func() {
		j.SetAxis(AlongX, AxisDef{Free: true, Spring: Spring{Hertz: 1, Rest: j.AxisPosition(AlongX) + 0.1}})
		w.Step(tick)
	})
}

func TestBadAxesAreRefusedByName(t *testing.T) {
	w := restlessWorld(0)
	block, j := addGeneral(w, Axes{})
	weld := w.AddWeld(w.Ground(), block, origin, JointDef{})
	panicsNaming(t, func() { addGeneral(w, Axes{AlongY: {Limits: Between(0, 1)}}) }, "AddGeneral", "AlongY.Free")
	panicsNaming(t, func() { j.SetAxis(AboutZ, AxisDef{Free: true, Limits: Between(1, 0)}) }, "SetAxis", "AboutZ.Limits.Max")
	panicsNaming(t, func() { j.SetAxis(AboutZ+1, AxisDef{}) }, "SetAxis", "axis")
	panicsNaming(t, func() { j.SetMotor(Motor{MaxForce: 1}) }, "Motor", "general")
	panicsNaming(t, func() { weld.Axes() }, "Axes", "weld")
	panicsNaming(t, func() { weld.SetTargetRotation(geom3.Rot{}) }, "SetTargetRotation", "weld")
	if j.Axes() != (Axes{}) {
		t.Errorf("a refused call has left %+v", j.Axes())
	}
}

func TestAWeldOrATargetInNewtonsGivesByHookesLawUpToItsCap(t *testing.T) {
	for _, kind := range []JointType{WeldJoint, TargetJoint} {
		for _, spring := range []Spring{{Stiffness: 2000, Viscosity: 200}, {Hertz: 5, Damping: 1}} {
			w := restlessWorld(earthG)
			arm := addArm(w)
			j := w.AddJoint(kind, w.Ground(), arm, geom3.Pose{}, arm.Pose().Inverse(), JointDef{Spring: spring})
			if kind == TargetJoint {
				j.SetTargetPose(geom3.Pose{})
			}
			runFor(w, 3)
			if _, anchor := j.Frames(); spring.Hertz == 0 && kind == WeldJoint {
				nearVec(t, "the anchor", anchor.Position, xy(0, -armWeight/2000), 1e-4)
				near(t, "the droop", zOf(arm.Rotation().Angular()), -armWeight*arm.CenterOfMass().X/2000, 1e-4)
			} else if spring.Hertz == 0 { // it holds the centre of mass
				near(t, "the sag", arm.CenterOfMass().Y, -armWeight/2000, 1e-4)
			}
			spring.MaxForce = Some(armWeight / 2)
			j.SetSpring(spring)
			runFor(w, 0.5)
			near(t, kind.String()+": the force past the cap", j.Force().Len(), armWeight/2, 0.01*armWeight)
		}
	}
}
