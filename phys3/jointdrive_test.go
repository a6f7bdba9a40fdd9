//carom:derive

package phys3

import (
	"math"
	"testing"
)

// A freedom is a joint with one way to move, on a body that answers it with some mass or moment of inertia.
type freedom struct {
	name    string
	inertia float64
	add     func(w *World, def JointDef) Joint
	value   func(Joint) float64
}

var (
	turning = freedom{"hinge", armMoment, func(w *World, def JointDef) Joint { return addHinge(w, w.Ground(), addArm(w), origin, def) }, Joint.Angle}
	railing = freedom{"slider", 3, func(w *World, def JointDef) Joint { return w.AddSlider(w.Ground(), addArm(w), origin, xy(0, 1), def) }, Joint.Travel}
	riding  = freedom{"wheel", 3, func(w *World, def JointDef) Joint {
		return addWheel(w, w.Ground(), addBob(w, origin, 3), origin, xy(0, 1), def)
	}, Joint.Travel}
	rolling = freedom{"wheel", 3 * ballInertiaShare * 0.01, riding.add, Joint.Angle}
	reeling = freedom{"distance", 3, func(w *World, def JointDef) Joint {
		return w.AddDistance(w.Ground(), addBob(w, origin, 3), xy(0, -10), origin, def)
	}, func(j Joint) float64 { return j.Travel() - 10 }}
)

func TestAMotorSpeedsUpWithItsStrengthAndThenKeepsItsSpeed(t *testing.T) {
	for _, f := range []freedom{turning, railing, rolling, reeling} {
		w := restlessWorld(0)
		j := f.add(w, JointDef{Motor: Motor{Speed: 4, MaxForce: 2 * f.inertia}})
		runFor(w, 1)
		near(t, f.name+": the way in 1 s", f.value(j), 1, 0.01)
		near(t, f.name+": the speed then", j.Speed(), 2, 1e-3)
		runFor(w, 4)
		near(t, f.name+": the way in 5 s, whole turns included", f.value(j), 16, 0.03)
		j.SetMotor(Motor{MaxForce: 4 * f.inertia})
		runFor(w, 2)
		near(t, f.name+": the way after braking", f.value(j), 18, 0.03)
	}
}

func TestABrakeHoldsOnlyWhatItIsStrongEnoughFor(t *testing.T) {
	for _, c := range []struct{ share, drop float64 }{{1.01, 0}, {0.9, 0.1 * earthG / 2}} {
		w := restlessWorld(earthG)
		j := railing.add(w, JointDef{Motor: Motor{MaxForce: c.share * armWeight}})
		runFor(w, 1)
		near(t, "the drop", -j.Travel(), c.drop, 0.005)
		near(t, "the force", j.Force().Y, min(c.share, 1)*armWeight, 0.01)
	}
}

func TestLimitsStopAtBothEndsAndCanBeMoved(t *testing.T) {
	for _, f := range []freedom{turning, railing, riding, reeling} {
		w, start := restlessWorld(earthG), 0.0
		if f.name == "distance" {
			start = 10
		}
		j := f.add(w, JointDef{Limits: Between(start-0.5, start+0.75)})
		runEach(w, 1, func() { near(t, f.name+": the overshoot", min(f.value(j)+0.5, 0), 0, 0.003) })
		near(t, f.name+": the lower stop", f.value(j), -0.5, 1e-3)
		near(t, f.name+": the force there", j.Force().Y, armWeight, 0.02)
		w.SetGravity(xy(0, earthG))
		runFor(w, 1)
		near(t, f.name+": the upper stop", f.value(j), 0.75, 1e-3)
		j.SetLimits(Limits{Max: Some(start + 0.25)})
		runFor(w, 1)
		near(t, f.name+": the moved stop", f.value(j), 0.25, 1e-3)
	}
}

func TestAHingesLimitCountsWholeTurnsAndThenLetsItSleep(t *testing.T) {
	w := NewWorld(WorldDef{})
	j := turning.add(w, JointDef{Limits: Between(0, 15), Motor: Motor{Speed: 10, MaxForce: 100}})
	runUntilAsleep(t, w, 4)
	near(t, "the angle", j.Angle(), 15, 0.002)
}

func TestASlowMotorKeepsItsBodyAwake(t *testing.T) {
	w := NewWorld(WorldDef{})
	j := turning.add(w, JointDef{Motor: Motor{Speed: 0.001, MaxForce: 100}})
	runFor(w, 5)
	near(t, "the angle", j.Angle(), 0.005, 1e-5)
}

func TestASpringRingsAtItsFrequencyAndDiesAwayByItsDamping(t *testing.T) {
	for _, f := range []freedom{turning, railing, riding, reeling} {
		for _, damping := range []float64{0, 0.05} {
			w := restlessWorld(0)
			j := f.add(w, JointDef{})
			spring := Spring{Hertz: 1, Damping: damping, Rest: 0.2}
			if f.name == "distance" {
				spring.Rest = 0
				j.SetLength(10.2)
			}
			j.SetSpring(spring)
			period, height := ringing(w, 4.5, func() float64 { return f.value(j) - 0.2 })
			slowing := math.Sqrt(1 - damping*damping)
			near(t, f.name+": the period", period, 1/slowing, 0.002)
			near(t, f.name+": the fourth peak", height, 0.2*math.Exp(-2*math.Pi*damping*3.5/slowing), 0.002)
		}
	}
}

func TestASpringSagsByItsLoadAndIsStableAtAnyFrequency(t *testing.T) {
	for _, c := range []struct{ hertz, sag, within float64 }{{2, earthG / (16 * math.Pi * math.Pi), 1e-4}, {1e5, 0, 2e-4}} {
		w := restlessWorld(earthG)
		j := railing.add(w, JointDef{Spring: Spring{Hertz: c.hertz, Damping: 1}})
		runFor(w, 2)
		near(t, "the sag", -j.Travel(), c.sag, c.within)
	}
}

func TestASoftWeldRingsAtItsFrequency(t *testing.T) {
	w := restlessWorld(0)
	bob := addBob(w, origin, 2)
	w.AddWeld(w.Ground(), bob, origin, JointDef{Spring: Spring{Hertz: 2}})
	bob.SetVelocity(xy(1, 0))
	bob.SetAngularVelocity(aboutZ(1))
	shaking, _ := ringing(w, 3, func() float64 { return bob.Position().X })
	twisting, _ := ringing(w, 3, func() float64 { return zOf(bob.Rotation().Angular()) })
	near(t, "the period of its shaking", shaking, 0.5, 0.002)
	near(t, "the period of its twisting", twisting, 0.5, 0.002)
}

func TestOnlyAMotorThatReachesItsSpeedWithinAStepDrivesThroughAZone(t *testing.T) {
	const mass, speed = 8, 3
	for share, want := range map[float64]bool{0.99: false, 1.01: true} {
		w := restlessWorld(0)
		ram := addSolid(w, cubeOf(1), BodyDef{Mass: mass}, ShapeDef{})
		w.AddSlider(w.Ground(), ram, origin, xy(1, 0), JointDef{Motor: Motor{Speed: speed, MaxForce: share * mass * speed / tick}})
		w.Step(tick)
		if got := w.sim.Joints.IsDriven(ram.slot.Index); got != want {
			t.Errorf("with %v of the force that it takes, it is driven: %v", share, got)
		}
	}
}
