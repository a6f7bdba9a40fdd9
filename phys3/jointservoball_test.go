package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestABallServoIsAsStiffAndAsStrongInEveryDirection(t *testing.T) {
	for _, axis := range []geom3.Vec{{X: 1}, {Y: 1}, {Z: 1}, geom3.V(0, 1, 1).Unit(), geom3.V(1, -1, 1).Unit()} {
		w := restlessWorld(0)
		limb := w.AddBody(BodyDef{Mass: 3})
		limb.AddShape(geom3.Box{Size: geom3.V(1, 0.2, 0.4)}, ShapeDef{})
		j := w.AddBall(w.Ground(), limb, origin, geom3.V(1, 0, 0), JointDef{Spring: Spring{Stiffness: 100, Viscosity: 10, MaxForce: Some(8)}})
		load := func(torque float64, steps int) {
			for range steps {
				limb.ApplyTorque(axis.Scale(torque))
				w.Step(1.0 / 60)
			}
		}
		load(5, 180)
		near(t, "the angle under 5 N·m", limb.Rotation().Angular().Dot(axis), 0.05, 5e-4)
		load(8.5, 12)
		near(t, "the torque past the cap", j.Torque().Len(), 8, 0.08)
	}
}

// addLimb hangs a rod along x from a shoulder at the origin, whose frame has the world's axes.
func addLimb(w *World, def JointDef) (Body, Joint) {
	limb := addSolid(w, geom3.Box{Size: geom3.V(0.6, 0.1, 0.1)}, BodyDef{Position: xy(0.3, 0), Mass: 2}, ShapeDef{})
	return limb, w.AddJoint(BallJoint, w.Ground(), limb, FrameAbout(origin, xy(1, 0), xy(0, 1)), FrameAbout(xy(-0.3, 0), xy(1, 0), xy(0, 1)), def)
}

func TestABallJointTurnsToAnyTargetAndIsAsStiffThere(t *testing.T) {
	for _, turn := range []geom3.Vec{{X: 3}, {Y: 2}, {Z: -math.Pi}, geom3.V(1, -1.5, 2), geom3.V(-2, 0.3, 0.4)} {
		for _, spring := range []Spring{{Stiffness: 50, Viscosity: 5, MaxForce: Some(4)}, {Hertz: 2, Damping: 1}} {
			w, target := restlessWorld(0), geom3.Turn(turn)
			limb, j := addLimb(w, JointDef{Spring: spring})
			j.SetTargetRotation(target)
			runFor(w, 4)
			nearAngular(t, fmt.Sprint("the error at ", turn), limb.Rotation().Mul(target.Inverse()).Angular(), origin, 1e-3)
			if torque := geom3.V(1, 2, -1.5); spring.Hertz == 0 {
				runEach(w, 2, func() { limb.ApplyTorque(torque) })
				nearAngular(t, fmt.Sprint("the give at ", turn), limb.Rotation().Mul(target.Inverse()).Angular(), torque.Scale(1.0/50), 5e-4)
			}
		}
	}
}

func TestABallJointTakesTheShortestWayToItsTarget(t *testing.T) {
	w := restlessWorld(0)
	ball := addBall(w, origin, 1)
	j := w.AddBall(w.Ground(), ball, origin, geom3.V(1, 2, 3), JointDef{Spring: Spring{Hertz: 1, Damping: 1}})
	axis := geom3.V(2, -1, 1).Unit()
	j.SetTargetRotation(geom3.Turn(axis.Scale(2*math.Pi - 2.5)))
	runFor(w, 0.5)
	nearAngular(t, "the turn after half a period", ball.Rotation().Angular(), axis.Scale(-2.5*(1-(1+math.Pi)*math.Exp(-math.Pi))), 0.02)
}

func TestAConeIsAnEllipseBetweenItsHalfAngles(t *testing.T) {
	for _, half := range [][2]float64{{0.4, 1.3}, {2, 0.7}, {0.02, 1}, {0, 1}} {
		for n := range 12 {
			// A spring towards the far side of the cone leaves the limb on its rim.
			w, heading := restlessWorld(0), float64(n)*math.Pi/6
			limb, j := addLimb(w, JointDef{Cone: Some(half[0]), ConeZ: Some(half[1]), Limits: Between(0, 0), Spring: Spring{Stiffness: 10, Viscosity: 2}})
			j.SetTargetRotation(geom3.Turn(geom3.V(0, math.Cos(heading), math.Sin(heading)).Scale(2.3)))
			runFor(w, 2)
			swing, what := limb.Rotation().Angular(), fmt.Sprintf("in %v, towards %d o'clock", half, n)
			nearest := math.Inf(1)
			for k := range 3600 {
				sin, cos := math.Sincos(float64(k) * math.Pi / 1800)
				nearest = min(nearest, swing.Dist(geom3.V(0, half[0]*cos, half[1]*sin)))
			}
			near(t, what+": the distance from the rim", nearest, 0, 0.006)
			near(t, what+": the spin", limb.AngularVelocity().Len(), 0, 0.05)
			if n%3 == 0 {
				near(t, what+": the swing", swing.Len(), half[n/3%2], 0.006)
			}
		}
	}
}

func TestALimbFlungAboutInAnEllipseStaysInsideAndGainsNoEnergy(t *testing.T) {
	w := restlessWorld(earthG)
	limb, _ := addLimb(w, JointDef{Cone: Some(0.3), ConeZ: Some(1.2)})
	limb.ApplyImpulse(geom3.V(0, 5, 3))
	shoot(w, geom3.V(0.3, 0, 30), geom3.V(0, 0, -100), 0.05, ShapeDef{})
	most := totalEnergy(w)
	runEach(w, 4, func() {
		along := limb.Position().Unit()
		swing := xy(1, 0).Cross(along).Unit().Scale(math.Acos(along.X))
		if reach := math.Hypot(swing.Y/0.3, swing.Z/1.2); reach > 1.05 || totalEnergy(w) > most {
			t.Fatalf("it reaches %v of the way to the rim, with %v J of %v", reach, totalEnergy(w), most)
		}
	})
}

func TestATurretYawsWithoutEndAndKeepsItsPitch(t *testing.T) {
	for _, yaw := range []JointAxis{AboutY, AboutZ} {
		w, up := restlessWorld(0), geom3.V(0, float64(AboutZ-yaw), float64(yaw-AboutY))
		gun := addSolid(w, geom3.Box{Size: geom3.V(0.4, 0.3, 2)}, BodyDef{Position: geom3.V(0, 0, 0.5), Mass: 30}, ShapeDef{})
		axes := Axes{AboutX: {Free: true, Limits: Between(0, 0.6), Motor: Motor{Speed: 1, MaxForce: 500}}}
		axes[yaw] = AxisDef{Free: true, Motor: Motor{Speed: 3, MaxForce: 1e4}}
		j := w.AddGeneral(w.Ground(), gun, geom3.Pose{}, axes, JointDef{})
		runFor(w, 5)
		near(t, "the yaw", j.AxisPosition(yaw), 15, 0.02)
		want := geom3.Turn(up.Scale(j.AxisPosition(yaw))).Mul(geom3.Turn(xy(0.6, 0)))
		nearAngular(t, "the error in its pose", gun.Rotation().Mul(want.Inverse()).Angular(), origin, 0.003)
	}
}

func TestABallJointsTargetRollsBackAndIsSaved(t *testing.T) {
	w, target := restlessWorld(earthG), geom3.Turn(geom3.V(0.2, 0.3, 0.4))
	_, j := addLimb(w, JointDef{Cone: Some(0.2), ConeZ: Some(1), Spring: Spring{Hertz: 2}})
	j.SetTargetRotation(target)
	runFor(w, 0.2)
	var saved Checkpoint
	w.Checkpoint(&saved)
	twin := restoredWhole(t, w.Snapshot(nil))
	j.SetTargetRotation(geom3.Rot{})
	runFor(w, 0.2)
	w.Rollback(&saved)
	for _, world := range []*World{w, twin} {
		j, _ = world.Joint(j.ID())
		if got, given := j.TargetRotation(); !given || got != target {
			t.Errorf("the target is %v", got)
		}
		runFor(world, 0.2)
	}
	if w.Hash() != twin.Hash() {
		t.Error("a rollback and a snapshot go on differently")
	}
}

func TestAnUndampedSpringToAFarTargetMakesNoEnergy(t *testing.T) {
	w := restlessWorld(0)
	limb, j := addLimb(w, JointDef{Spring: Spring{Hertz: 1}})
	turn := geom3.V(1, 1.2, -0.7)
	j.SetTargetRotation(geom3.Turn(turn))
	moments := limb.Inertia().Add(geom3.V(0, 1, 1).Scale(2 * 0.3 * 0.3))
	stored, most := 2*math.Pi*math.Pi*turn.Mul(turn).Dot(moments), 0.0
	runEach(w, 20, func() { most = max(most, limb.KineticEnergy()) })
	near(t, "the most kinetic energy", most, stored, 0.03*stored)
}

func TestTwoFreeSwingsStopShortOfHalfATurnOnlyIfAnAngleIsHeld(t *testing.T) {
	for twist, want := range map[AxisDef]float64{{}: 2.5, {Free: true, Limits: Between(-1, 1)}: 2.5, {Free: true}: 4 - 2*math.Pi} {
		w := restlessWorld(0)
		ball := addBall(w, origin, 1)
		j := w.AddGeneral(w.Ground(), ball, geom3.Pose{}, Axes{AboutX: twist, AboutY: {Free: true}, AboutZ: {Free: true}}, JointDef{})
		ball.SetAngularVelocity(geom3.V(0, 4, 0))
		runFor(w, 1)
		near(t, "the swing", j.AxisPosition(AboutY), want, 0.01)
	}
}
