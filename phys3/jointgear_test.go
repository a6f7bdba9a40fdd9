//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// addCog hinges a wheel with some moment of inertia to a carrier.
func addCog(w *World, carrier Body, x, moment float64, def JointDef) (Body, Joint) {
	cog := addSolid(w, ballOf(0.5), BodyDef{Position: xy(x, 0), Mass: 1, Inertia: aboutXYZ(moment, moment, moment)}, ShapeDef{})
	return cog, addHinge(w, carrier, cog, xy(x, 0), def)
}

func addWeight(w *World, x, mass float64) Body {
	return addSolid(w, ballOf(0.2), BodyDef{Position: xy(x, 0), Mass: mass}, ShapeDef{})
}

func TestGearsShareTheirInertiaWhicheverIsDriven(t *testing.T) {
	for driven, want := range []float64{6.0 / 13, -12.0 / 13} { // its torque times its share, over 1 + 2² · 3
		w := restlessWorld(0)
		_, first := addCog(w, w.Ground(), 0, 1, JointDef{})
		_, second := addCog(w, w.Ground(), 2, 3, JointDef{})
		w.AddGear(first, second, -2, JointDef{})
		[]Joint{first, second}[driven].SetMotor(Motor{Speed: 1000, MaxForce: 6})
		runFor(w, 10)
		near(t, "the first's speed", first.Speed(), 10*want, 0.01)
		near(t, "the second's angle, after many turns", second.Angle(), -2*first.Angle(), 2e-3)
	}
}

func TestARackTurnsItsPinionAndABrakeHoldsAHeavyOne(t *testing.T) {
	for _, mass := range []float64{4, 400} {
		w := restlessWorld(earthG)
		_, axle := addCog(w, w.Ground(), 0, 1, JointDef{})
		rail := w.AddSlider(w.Ground(), addWeight(w, 2, mass), xy(2, 0), xy(0, 1), JointDef{})
		gear := w.AddGear(axle, rail, 0.5, JointDef{})
		runFor(w, 1)
		near(t, "the rack's speed", rail.Speed(), -earthG*mass/(mass+4), 0.01)
		axle.SetMotor(Motor{MaxForce: mass * earthG})
		runFor(w, 4)
		near(t, "the force that holds it", gear.Force().Y, mass*earthG, 0.01*mass*earthG)
		near(t, "the play", rail.Travel(), 0.5*axle.Angle(), 0.01)
		gear.SetDef(JointDef{BreakForce: Some(mass * earthG / 2)})
		w.Step(tick)
		if gear.Valid() {
			t.Error("the gear bears twice its BreakForce")
		}
	}
}

func TestGearsOnALooseCarrierKeepAngularMomentum(t *testing.T) {
	w := restlessWorld(0)
	carrier := addSolid(w, ballOf(0.5), BodyDef{Mass: 5, Inertia: aboutXYZ(2, 2, 2)}, ShapeDef{})
	a, first := addCog(w, carrier, 0, 1, JointDef{Motor: Motor{Speed: 3, MaxForce: 5}})
	b, second := addCog(w, carrier, 0, 1, JointDef{})
	w.AddGear(first, second, 3, JointDef{})
	runFor(w, 6)
	near(t, "the carrier's spin", zOf(carrier.AngularVelocity()), -3, 0.01)
	near(t, "the wheels' spins", zOf(a.AngularVelocity())+zOf(b.AngularVelocity()), 6, 0.01)
}

func TestAKinematicWheelDrivesATrainThatThenSleeps(t *testing.T) {
	w := NewWorld(WorldDef{})
	crank := addSolid(w, ballOf(0.5), BodyDef{Type: Kinematic, AngularVelocity: aboutZ(5)}, ShapeDef{})
	last := addHinge(w, w.Ground(), crank, origin, JointDef{})
	for n := range 4 {
		_, next := addCog(w, w.Ground(), float64(2+2*n), 1, JointDef{})
		w.AddGear(last, next, -0.5, JointDef{})
		last = next
	}
	runFor(w, 4)
	crank.SetAngularVelocity(aboutZ(0))
	runUntilAsleep(t, w, 4)
	near(t, "the last wheel's angle", last.Angle(), 20.0/16, 0.005)
}

func TestAPulleyIsAnAtwoodMachine(t *testing.T) {
	for _, ratio := range []float64{1, 2, 4} {
		w := restlessWorld(earthG)
		a, b := addWeight(w, -1, 3), addWeight(w, 1, 8)
		rope := w.AddPulley(a, b, xy(-1, 0), xy(1, 0), xy(-1, 20), xy(1, 20), ratio, JointDef{})
		runFor(w, 1)
		rise := earthG * (3*ratio - 8) / (3*ratio*ratio + 8)
		near(t, "b's speed", b.Velocity().Y, rise, 0.005)
		near(t, "a's speed", a.Velocity().Y, -ratio*rise, 0.01)
		near(t, "the force on b", rope.Force().Y, 8*(earthG+rise), 0.1)
	}
}

func TestAPulleysRopeGoesSlackAndIsWinchedIn(t *testing.T) {
	w := restlessWorld(earthG)
	b := addWeight(w, 1, 8)
	rope := w.AddPulley(w.Ground(), b, xy(-1, 0), xy(1, 0), xy(-1, 9), xy(1, 9), 2, JointDef{})
	b.SetVelocity(xy(0, 5))
	runFor(w, 0.5)
	near(t, "its speed in flight", b.Velocity().Y, 5-earthG/2, 1e-3)
	runFor(w, 2)
	near(t, "its height when caught", b.Position().Y, 0, 0.002)
	rope.SetLength(rope.Length() - 1)
	runFor(w, 3)
	near(t, "its height when winched", b.Position().Y, 0.5, 0.002)
}

func TestAWeightOnAPulleySwingsOn(t *testing.T) {
	w := restlessWorld(earthG)
	b := addWeight(w, 1, 8)
	w.AddPulley(w.Ground(), b, xy(-5, 0), xy(1, 0), xy(-5, 3), xy(0, 3), 1, JointDef{})
	runFor(w, 7)
	top := math.Inf(-1)
	runEach(w, 2, func() { top = max(top, b.Position().Y) })
	near(t, "the top of its swing of 0.16 m", top, 0, 0.01)
}

func TestARatchetRunsBackOnlyToItsLastTooth(t *testing.T) {
	for _, f := range []freedom{turning, railing} {
		for _, sign := range []float64{1, -1} {
			w := restlessWorld(0)
			j := f.add(w, JointDef{Ratchet: 0.5 * sign, Motor: Motor{Speed: 2 * sign, MaxForce: 100 * f.inertia}})
			runFor(w, 3.7)
			j.SetMotor(Motor{Speed: -sign, MaxForce: 20 * f.inertia})
			w = restoredWhole(t, w.Snapshot(nil))
			j, _ = w.Joint(j.ID())
			runFor(w, 2)
			near(t, f.name+": where it is held", f.value(j), 7*sign, 0.005)
			j.SetDef(JointDef{Motor: j.Def().Motor})
			runFor(w, 1)
			near(t, f.name+": where it is once released", f.value(j), 6*sign, 0.05)
		}
	}
}

func TestAGearRollsBackIsSavedAndGoesWithEitherJoint(t *testing.T) {
	w := restlessWorld(earthG)
	cog, axle := addCog(w, w.Ground(), 0, 1, JointDef{Ratchet: 0.3})
	rack := addWeight(w, 2, 1)
	rail := w.AddSlider(w.Ground(), rack, xy(2, 0), xy(0, 1), JointDef{})
	w.AddPulley(rack, addWeight(w, 4, 5), xy(2, 0), xy(4, 0), xy(2, 30), xy(4, 30), 1, JointDef{})
	gear := w.AddGear(axle, rail, 0.5, JointDef{})
	runFor(w, 1)
	var saved Checkpoint
	w.Checkpoint(&saved)
	twin := restoredWhole(t, w.Snapshot(nil))
	runFor(twin, 0.5)
	for _, remove := range []func(){axle.Remove, rail.Remove, cog.Remove, rack.Remove} {
		remove()
		if gear.Valid() {
			t.Error("a gear has outlived its joint")
		}
		runFor(w, 0.1)
		w.Rollback(&saved)
	}
	runFor(w, 0.5)
	if w.Hash() != twin.Hash() {
		t.Error("a rollback and a snapshot go on differently")
	}
	warmStepAllocatesNothing(t, w)
}

func TestBadGearsAreRefusedByName(t *testing.T) {
	w := restlessWorld(0)
	a, first := addCog(w, w.Ground(), 0, 1, JointDef{})
	b, second := addCog(w, w.Ground(), 2, 1, JointDef{})
	weld := w.AddWeld(a, b, origin, JointDef{})
	panicsNaming(t, func() { w.AddGear(first, weld, 1, JointDef{}) }, "AddGear", "second", "weld")
	panicsNaming(t, func() { w.AddGear(first, first, 1, JointDef{}) }, "AddGear", "different")
	panicsNaming(t, func() { w.AddGear(first, second, 0, JointDef{}) }, "AddGear", "ratio")
	panicsNaming(t, func() { w.AddGear(first, second, 1, JointDef{Spring: Spring{Hertz: 1}}) }, "AddGear", "Spring")
	panicsNaming(t, func() { w.AddPulley(a, b, origin, origin, origin, origin, -1, JointDef{}) }, "AddPulley", "ratio")
	panicsNaming(t, func() { weld.SetDef(JointDef{Ratchet: 1}) }, "Ratchet")
	panicsNaming(t, func() { first.SetDef(JointDef{Ratchet: math.NaN()}) }, "Ratchet")
}

func TestALongReductionLiftsWhatItsRatioAllows(t *testing.T) {
	for _, c := range []struct{ torque, speed float64 }{{1.2, 64}, {0.8, 0}} {
		w := restlessWorld(earthG)
		_, input := addCog(w, w.Ground(), 0, 0.01, JointDef{Motor: Motor{Speed: 64, MaxForce: c.torque * 500 * earthG * 0.1 / 64}})
		last := input
		for n := range 3 {
			_, next := addCog(w, w.Ground(), float64(2+2*n), 0.01, JointDef{})
			w.AddGear(last, next, 0.25, JointDef{})
			last = next
		}
		rail := w.AddSlider(w.Ground(), addWeight(w, 9, 500), xy(9, 0), xy(0, 1), JointDef{})
		w.AddGear(last, rail, 0.1, JointDef{})
		runFor(w, 3)
		near(t, "the play", rail.Travel(), input.Angle()/640, 0.005)
		if c.speed > 0 {
			near(t, "the load's speed", rail.Speed(), c.speed/640, 0.002)
		} else if rail.Speed() > -0.1 {
			t.Errorf("too weak a motor moves the load at %v m/s", rail.Speed())
		}
	}
}

func TestABlowCrossesAGearAtOnceAndLeavesItInMesh(t *testing.T) {
	const reach, mass = 1.5, 0.3
	for _, c := range []struct{ ratio, speed float64 }{{2, 10}, {-20, 300}} { // the second spins the cog by over a turn a step
		w := restlessWorld(0)
		hinge := addHinge(w, w.Ground(), addArm(w), origin, JointDef{})
		_, axle := addCog(w, w.Ground(), -3, 8/(c.ratio*c.ratio), JointDef{})
		gear := w.AddGear(hinge, axle, c.ratio, JointDef{})
		ball := shoot(w, xy(reach, -0.14), xy(0, c.speed), mass, ShapeDef{Restitution: 1, Friction: Some(0)})
		w.Step(tick)
		impulse := 2 * c.speed / (1/mass + reach*reach/(armMoment+8))
		spin := impulse * reach / (armMoment + 8)
		near(t, "the ball's speed", ball.Velocity().Y, c.speed-impulse/mass, 0.001*c.speed)
		near(t, "the cog's speed", axle.Speed()/c.ratio, spin, 0.01*spin)
		near(t, "the gear's impulse", zOf(gear.Torque())*tick*c.ratio, 8*spin, 0.08*spin)
		near(t, "the play", axle.Angle()/c.ratio, hinge.Angle(), 0.001)
	}
}

func TestABlowCrossesAPulleyAtOnceIfItPullsTheRope(t *testing.T) {
	for _, c := range []struct{ down, mass float64 }{{1, 3 + 8.0/4}, {-1, 3}} {
		w := restlessWorld(0)
		a, b := addWeight(w, -1, 3), addWeight(w, 1, 8)
		w.AddPulley(a, b, xy(-1, 0), xy(1, 0), xy(-1, 20), xy(1, 20), 2, JointDef{})
		shoot(w, xy(-1, 0.3*c.down), xy(0, -20*c.down), 1, ShapeDef{Restitution: 1})
		w.Step(tick)
		speed := 2 * 20 / (1 + c.mass)
		near(t, "a's speed", a.Velocity().Y, -c.down*speed, 0.01)
		near(t, "b's speed", b.Velocity().Y, max(c.down, 0)*speed/2, 0.01)
	}
}

func TestABlowBreaksAGearAndSparesWhatIsBehindIt(t *testing.T) {
	w := restlessWorld(0)
	rail := w.AddSlider(w.Ground(), addWeight(w, 2, 1), xy(2, 0), xy(0, 1), JointDef{})
	_, axle := addCog(w, w.Ground(), 0, 1, JointDef{})
	gear := w.AddGear(axle, rail, 0.5, JointDef{BreakForce: Some(100)})
	shoot(w, xy(2, -0.3), xy(0, 20), 1, ShapeDef{Restitution: 1})
	w.Step(tick)
	if gear.Valid() || axle.Speed() != 0 {
		t.Errorf("the gear has passed on %v rad/s", axle.Speed())
	}
	near(t, "the rack's speed", rail.Speed(), 20, 0.01)
}

func TestAPlanetStaysInMeshOnAFastCarrier(t *testing.T) {
	const spin, ratio = 30, 2
	w := restlessWorld(0)
	carrier, axle := addCog(w, w.Ground(), 0, 0.5, JointDef{Motor: Motor{Speed: spin, MaxForce: 200}})
	planet := addWeight(w, 1, 3)
	frame := geom3.Pose{Position: xy(1, 0)} // in three dimensions a bevel gear, whose axle points outwards
	pin := w.AddJoint(HingeJoint, carrier, planet, frame, geom3.Pose{}, JointDef{})
	w.AddGear(axle, pin, ratio, JointDef{})
	runFor(w, 1)
	runEach(w, 0.5, func() { near(t, "the play", pin.Angle(), ratio*axle.Angle(), 0.01) })
	near(t, "the planet's speed", pin.Speed(), ratio*spin, 0.3)
}

func TestABrakedWinchDoesNotCreepAndNewFramesLeaveItsLoadWhereItIs(t *testing.T) {
	w := restlessWorld(earthG)
	_, axle := addCog(w, w.Ground(), 0, 0.1, JointDef{Motor: Motor{MaxForce: 1000}})
	rack := addWeight(w, 2, 100)
	rail := w.AddSlider(w.Ground(), rack, xy(2, 0), xy(0, 1), JointDef{})
	w.AddGear(axle, rail, 0.5, JointDef{})
	runFor(w, 1)
	height := rack.Position().Y
	runFor(w, 5)
	near(t, "its height after 5 s", rack.Position().Y, height, 1e-4)
	onA, onB := rail.Frames()
	onA.Position.Y--
	rail.SetFrames(onA, onB)
	runFor(w, 1)
	near(t, "its height with new frames", rack.Position().Y, height, 0.002)
}

func TestAMachineThatIsAddedAsleepStaysSo(t *testing.T) {
	w := NewWorld(earthDef())
	part := func(x float64) Body {
		return addSolid(w, ballOf(0.2), BodyDef{Position: xy(x, 0), Asleep: true}, ShapeDef{})
	}
	axle := func(x float64) Joint {
		return w.AddJoint(HingeJoint, w.Ground(), part(x), frameAboutZ(xy(x, 0)), frameAboutZ(origin), JointDef{})
	}
	w.AddGear(axle(0), axle(1), 2, JointDef{})
	w.AddGeneral(w.Ground(), part(2), geom3.Pose{}, Axes{AlongY: {Free: true}}, JointDef{})
	w.Step(tick)
	if w.Stats().AwakeBodies > 0 {
		t.Errorf("%d bodies are awake", w.Stats().AwakeBodies)
	}
}

func TestALoadThatIsDrawnThroughItsPulleyGainsNoEnergy(t *testing.T) {
	for _, heavy := range []float64{1.2, 3, 20} {
		for _, aside := range []float64{0, 0.01, 0.5} {
			w := NewWorld(earthDef())
			a := addSolid(w, cubeOf(0.2), BodyDef{Mass: 1, Position: xy(-3+aside, 0)}, ShapeDef{})
			b := addSolid(w, cubeOf(0.2), BodyDef{Mass: heavy, Position: xy(3, 0)}, ShapeDef{})
			w.AddPulley(a, b, xy(-3+aside, 0.1), xy(3, 0.1), xy(-3, 2), xy(3, 2), 1, JointDef{})
			most := 0.0
			runEach(w, 6, func() {
				most = max(most, a.KineticEnergy()+b.KineticEnergy()+earthG*(a.Position().Y+heavy*b.Position().Y))
			})
			near(t, "the greatest gain, in m of the heavy load's height", most/(heavy*earthG), 0, 0.01)
		}
	}
}
