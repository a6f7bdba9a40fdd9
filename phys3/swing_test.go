package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// These are the joints, and the ways to move, that only three dimensions have.

func TestABallJointCirclesAsAConicalPendulum(t *testing.T) {
	const tilt = 0.6
	w := restlessWorld(earthG)
	radius, depth := 2*math.Sin(tilt), 2*math.Cos(tilt)
	bob, rate := addBob(w, xy(radius, -depth), 1), math.Sqrt(earthG/depth)
	bob.SetVelocity(xyz(0, 0, rate*radius))
	bob.SetAngularVelocity(xy(0, -rate))
	w.AddBall(w.Ground(), bob, origin, origin, JointDef{})
	period, _ := ringing(w, 10, func() float64 { return bob.Position().X })
	near(t, "the period", period, 2*math.Pi/rate, 0.005)
	near(t, "the depth", -bob.Position().Y, depth, 0.005)
}

func TestAConeBoundsTheSwingInEveryDirection(t *testing.T) {
	for _, pull := range []geom3.Vec{xyz(0, -1, 0), xyz(0, 0, 1), xyz(0, 0.6, -0.8)} {
		w := NewWorld(WorldDef{Gravity: pull.Scale(earthG)})
		arm := addArm(w)
		w.AddBall(w.Ground(), arm, origin, origin, JointDef{Cone: Some(0.7)})
		runUntilAsleep(t, w, 3)
		nearVec(t, "the arm's place", arm.Position(), xy(math.Cos(0.7), 0).AddScaled(pull, math.Sin(0.7)), 0.002)
	}
}

func TestABallJointTwistsToItsLimits(t *testing.T) {
	w := restlessWorld(0)
	arm := addArm(w)
	ball := w.AddBall(w.Ground(), arm, origin, origin, JointDef{Limits: Between(-0.4, 1.2), Motor: Motor{Speed: 2, MaxForce: 1}})
	runFor(w, 0.3)
	nearAngular(t, "the spin", arm.AngularVelocity(), xy(2, 0), 1e-3)
	runFor(w, 1)
	near(t, "the upper stop", ball.Angle(), 1.2, 0.002)
	ball.SetMotor(Motor{Speed: -2, MaxForce: 1})
	runFor(w, 1.5)
	near(t, "the lower stop", ball.Angle(), -0.4, 0.002)
}

func TestABallJointsSpringAndFrictionActOnItsSwing(t *testing.T) {
	w := restlessWorld(0)
	arm := addArm(w)
	w.AddBall(w.Ground(), arm, origin, origin, JointDef{Spring: Spring{Hertz: 1}})
	arm.ApplyImpulse(xyz(0, 1, 1))
	period, _ := ringing(w, 4, func() float64 { return arm.Position().Z })
	near(t, "the period", period, 1, 0.003)

	w = restlessWorld(earthG)
	arm = addArm(w)
	ball := w.AddBall(w.Ground(), arm, origin, origin, JointDef{Motor: Motor{MaxForce: 1.1 * armWeight}})
	runFor(w, 1)
	near(t, "the height at which friction holds it", arm.Position().Y, 0, 0.002)
	nearAngular(t, "the torque", ball.Torque(), aboutZ(armWeight), 0.02)
}

func TestAHingeBearsTheTorqueAcrossItsAxis(t *testing.T) {
	w := restlessWorld(earthG)
	door := addArm(w)
	hinge := w.AddHinge(w.Ground(), door, origin, xy(0, 1), JointDef{Motor: Motor{Speed: 1, MaxForce: 1000}})
	runFor(w, 1)
	nearVec(t, "the door's place", door.Position(), xyz(math.Cos(1), 0, -math.Sin(1)), 0.003)
	sin, cos := math.Sincos(1 - tick/2) // in the middle of the last step
	nearAngular(t, "the torque", hinge.Torque(), xyz(sin, 0, cos).Scale(armWeight), 0.1)
}

func TestASpinningTopPrecesses(t *testing.T) {
	const spin, radius = 60, 0.5
	w := restlessWorld(1)
	top := addSolid(w, geom3.Cylinder{Radius: radius, Length: 0.1}, BodyDef{Position: xy(0.5, 0), Rotation: turnedBy(math.Pi / 2)}, ShapeDef{})
	const rate = 0.5 / (radius * radius / 2 * spin)
	top.SetAngularVelocity(xy(spin, rate))
	top.SetVelocity(xyz(0, 0, -0.5*rate))
	w.AddBall(w.Ground(), top, origin, origin, JointDef{})
	runFor(w, 5)
	near(t, "the top's heading", math.Atan2(-top.Position().Z, top.Position().X), 5*rate, 0.003)
}

func TestASteeredCarDrivesRoundItsTurningCircle(t *testing.T) {
	const wheelbase, radius = 2, 8
	w := flooredWorld()
	chassis, wheels := addCar(w, JointDef{Spring: Spring{Hertz: 6, Damping: 1}})
	wheels[0].SetSteering(math.Atan2(wheelbase, radius+1))
	wheels[1].SetSteering(math.Atan2(wheelbase, radius-1))
	wheels[2].SetMotor(Motor{Speed: -5, MaxForce: 50})
	runFor(w, 4)
	near(t, "the car's rate of turning", chassis.AngularVelocity().Y, 5*0.4/(radius+1), 0.005)
}

func TestAWheelThatIsRebuiltWhileSteeredStaysSo(t *testing.T) {
	w := restlessWorld(0)
	wheel := addBob(w, origin, 1)
	old := addWheel(w, w.Ground(), wheel, origin, xy(0, 1), JointDef{Steering: 0.5})
	runFor(w, 0.5)
	addWheel(w, w.Ground(), wheel, origin, xy(0, 1), old.Def()).SetFrames(old.Frames())
	old.Remove()
	runEach(w, 0.1, func() { nearAngular(t, "the wheel's turn", wheel.Rotation().Angular(), xy(0, 0.5), 1e-4) })
}

func TestAShotArmStaysInItsCone(t *testing.T) {
	w := restlessWorld(0)
	arm := addArm(w)
	w.AddBall(w.Ground(), arm, origin, origin, JointDef{Cone: Some(0.3), Limits: Between(0, 0)})
	shoot(w, xyz(1.5, 0, -0.2), xyz(0, 0, 500), 0.5, ShapeDef{Restitution: 1})
	w.Step(tick)
	near(t, "the swing", math.Acos(arm.Rotation().Apply(xy(1, 0)).X), 0.3, 0.035)
}

func TestMistakesAboutAxesPanicByName(t *testing.T) {
	w := restlessWorld(0)
	ground, bob := w.Ground(), addBob(w, origin, 1)
	panicsNaming(t, func() { w.AddWheel(ground, bob, origin, xy(0, 1), xy(0, -2), JointDef{}) }, "AddWheel", "parallel")
	panicsNaming(t, func() { w.AddBall(ground, bob, origin, origin, JointDef{Cone: Some(4)}) }, "AddBall", "Cone")
	panicsNaming(t, func() { addHinge(w, ground, bob, origin, JointDef{}).SetSteering(1) }, "SetSteering", "hinge")
}
