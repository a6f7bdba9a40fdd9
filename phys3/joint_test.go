//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// origin is where most of these tests put their joint.
var origin geom3.Vec

// restlessWorld returns a world in which nothing sleeps, with this much gravity down y.
func restlessWorld(gravity float64) *World {
	return NewWorld(WorldDef{Gravity: xy(0, -gravity), NoSleep: true})
}

// addBob adds a ball of radius 0.1 m.
func addBob(w *World, at geom3.Vec, mass float64) Body {
	return addSolid(w, ballOf(0.1), BodyDef{Position: at, Mass: mass}, ShapeDef{})
}

// addArm adds a bar of 3 kg that reaches 2 m along x from the origin. Its moment of inertia there is armMoment.
func addArm(w *World) Body {
	return addSolid(w, geom3.Box{Size: xyz(2, 0.2, 0.2)}, BodyDef{Position: xy(1, 0), Mass: 3}, ShapeDef{})
}

const (
	armMoment = 3*(2*2+0.2*0.2)/12.0 + 3 // kg·m²
	armWeight = 3 * earthG               // N, and N·m about the origin
)

// addChain hangs capsules of 0.1 kg and 0.2 m, end to end in a direction from a point of the Ground.
func addChain(w *World, from, direction geom3.Vec, count int, def JointDef) (links []Body) {
	last := w.Ground()
	for i := range count {
		body := BodyDef{Position: from.AddScaled(direction, 0.2*(float64(i)+0.5)), Rotation: space.FrameAlong(direction), Mass: 0.1}
		link := addSolid(w, geom3.Capsule{Radius: 0.03, Length: 0.2}, body, ShapeDef{Filter: Filter{Group: -1}})
		addPin(w, last, link, from.AddScaled(direction, 0.2*float64(i)), def)
		last, links = link, append(links, link)
	}
	return links
}

func widestGap(w *World) (gap float64) {
	for j := range w.Joints() {
		gap = max(gap, j.Travel())
	}
	return gap
}

// ringing steps a world, and returns the mean period of a signal about zero, and its height in the last of them.
func ringing(w *World, seconds float64, signal func() float64) (period, height float64) {
	var times []float64
	last, now, peak := signal(), 0.0, 0.0
	runEach(w, seconds, func() {
		value := signal()
		peak = max(peak, value)
		if last < 0 && value >= 0 {
			times, height, peak = append(times, now+tick*last/(last-value)), peak, 0
		}
		last, now = value, now+tick
	})
	if len(times) < 2 {
		return math.NaN(), math.NaN()
	}
	return (times[len(times)-1] - times[0]) / float64(len(times)-1), height
}

func TestAPendulumKeepsItsTimeAndItsSwing(t *testing.T) {
	const length, swing = 2, 1
	const bobMoment = ballInertiaShare * 0.1 * 0.1
	for name, c := range map[string]struct {
		join   func(w *World, bob Body)
		length float64 // of the simple pendulum that keeps the same time
	}{
		"hinge": {func(w *World, bob Body) { addHinge(w, w.Ground(), bob, origin, JointDef{}) }, length + bobMoment/length},
		"pin":   {func(w *World, bob Body) { addPin(w, w.Ground(), bob, origin, JointDef{}) }, length + bobMoment/length},
		"rod":   {func(w *World, bob Body) { w.AddDistance(w.Ground(), bob, origin, bob.Position(), JointDef{}) }, length},
		"rope": {func(w *World, bob Body) {
			w.AddDistance(w.Ground(), bob, origin, bob.Position(), JointDef{Limits: Limits{Max: Some(length)}})
		}, length},
	} {
		w := restlessWorld(earthG)
		bob := addBob(w, turnedBy(swing).Apply(xy(0, -length)), 1)
		c.join(w, bob)
		period, height := ringing(w, 12, func() float64 { return math.Atan2(bob.Position().X, -bob.Position().Y) })
		const wideSwing = 1.066334 // 2K(sin ½)/π
		near(t, name+": the period", period, 2*math.Pi*math.Sqrt(c.length/earthG)*wideSwing, 0.005)
		near(t, name+": the last swing", height, swing, 0.01)
	}
}

func TestAWhirlingBobPullsWithItsCentripetalForce(t *testing.T) {
	w := restlessWorld(0)
	bob := addBob(w, xy(2, 0), 3)
	bob.SetVelocity(xy(0, 4))
	rod := w.AddDistance(w.Ground(), bob, origin, bob.Position(), JointDef{})
	runFor(w, 5)
	near(t, "the speed", bob.Velocity().Len(), 4, 0.01)
	near(t, "the pull", rod.Force().Dot(bob.Position().Unit()), -3*4*4/2, 0.1)
}

func TestASliderRunsDownItsRailWithoutTurning(t *testing.T) {
	w, rail := restlessWorld(earthG), xy(0.8, -0.6)
	car := addArm(w)
	slider := w.AddSlider(w.Ground(), car, origin, rail.Scale(7), JointDef{})
	runFor(w, 1)
	nearVec(t, "the velocity", car.Velocity(), rail.Scale(0.6*earthG), 0.005)
	near(t, "the travel", slider.Travel(), 0.3*earthG, 0.015) // a held body moves half a substep ahead
	near(t, "the angle", slider.Angle(), 0, 1e-3)
	nearVec(t, "the rail's force", slider.Force(), xy(0.6, 0.8).Scale(0.8*armWeight), 0.05)
}

func TestARodHoldsItsLengthBothWaysAndFollowsAChange(t *testing.T) {
	for _, side := range []float64{-1, 1} {
		w := NewWorld(earthDef())
		bob := addBob(w, xy(0, 2*side), 5)
		rod := w.AddDistance(w.Ground(), bob, origin, bob.Position(), JointDef{})
		runUntilAsleep(t, w, 2)
		near(t, "the length", rod.Travel(), 2, 1e-3)
		nearVec(t, "the force", rod.Force(), xy(0, 5*earthG), 0.01)
		rod.SetLength(1.5)
		runFor(w, 1)
		near(t, "the new length", rod.Length(), 1.5, 0)
		near(t, "the height", bob.Position().Y, 1.5*side, 1e-3)
	}
}

func TestARopeIsSlackUntilItIsTaut(t *testing.T) {
	w := restlessWorld(earthG)
	bob := addBob(w, xy(0, -1), 2)
	rope := w.AddDistance(w.Ground(), bob, origin, bob.Position(), JointDef{Limits: Limits{Max: Some(3)}})
	runFor(w, 0.5)
	near(t, "the free fall", rope.Travel(), 1+earthG/8, 1e-4)
	nearVec(t, "the slack rope's force", rope.Force(), origin, 0)
	runEach(w, 1, func() { near(t, "the stretch", max(rope.Travel()-3, 0), 0, 0.002) })
	near(t, "the length", rope.Travel(), 3, 1e-3)
	nearVec(t, "the taut rope's force", rope.Force(), xy(0, 2*earthG), 0.01)
}

func TestAWeldBearsTheWeightAndTheMomentOfABeam(t *testing.T) {
	w := NewWorld(earthDef())
	beam := addArm(w)
	weld := w.AddWeld(w.Ground(), beam, origin, JointDef{})
	runUntilAsleep(t, w, 2)
	nearVec(t, "the beam's place", beam.Position(), xy(1, 0), 1e-3)
	nearVec(t, "the force", weld.Force(), xy(0, armWeight), 0.01)
	nearAngular(t, "the torque", weld.Torque(), aboutZ(armWeight), 0.01)
}

func TestJoinedBodiesKeepTheirMomentum(t *testing.T) {
	for kind, join := range everyJoin {
		w := restlessWorld(0)
		a, b := addArm(w), addBob(w, xy(-1, 0), 1)
		b.SetVelocity(xyz(1, 2, -1))
		join(w, a, b, origin, JointDef{})
		runFor(w, 2)
		nearVec(t, JointType(kind).String()+": the momentum", a.Velocity().Scale(3).Add(b.Velocity()), xyz(1, 2, -1), 1e-3)
	}
}

// everyJoin adds each type of joint that takes two bodies in both dimensions.
var everyJoin = [...]func(w *World, a, b Body, at geom3.Vec, def JointDef) Joint{
	HingeJoint: addHinge,
	SliderJoint: func(w *World, a, b Body, at geom3.Vec, def JointDef) Joint {
		return w.AddSlider(a, b, at, xy(1, 0), def)
	},
	DistanceJoint: func(w *World, a, b Body, at geom3.Vec, def JointDef) Joint {
		return w.AddDistance(a, b, at, b.Position(), def)
	},
	WeldJoint: (*World).AddWeld,
	WheelJoint: func(w *World, a, b Body, at geom3.Vec, def JointDef) Joint {
		return addWheel(w, a, b, at, xy(0, 1), def)
	},
}

// addCar stands a chassis of 100 kg on four driven wheels of radius 0.4 m, and returns the front ones' joints first.
func addCar(w *World, def JointDef) (chassis Body, wheels []Joint) {
	apart := Filter{Group: -1}
	chassis = addSolid(w, geom3.Box{Size: xyz(3, 0.3, 1.5)}, BodyDef{Position: xy(0, 0.8), Mass: 100}, ShapeDef{Filter: apart})
	for _, at := range []geom3.Vec{xyz(1, 0.4, 1), xyz(1, 0.4, -1), xyz(-1, 0.4, 1), xyz(-1, 0.4, -1)} {
		wheel := addSolid(w, ballOf(0.4), BodyDef{Position: at, Mass: 10}, ShapeDef{Friction: Some(1), Filter: apart})
		wheels = append(wheels, addWheel(w, chassis, wheel, at, xy(0, 1), def))
	}
	return chassis, wheels
}

func TestACarRestsOnItsSpringsAndRollsAtItsMotorsSpeed(t *testing.T) {
	w := flooredWorld()
	chassis, wheels := addCar(w, JointDef{Spring: Spring{Hertz: 4, Damping: 1}})
	runUntilAsleep(t, w, 4)
	near(t, "a wheel's load", wheels[0].Force().Y, -25*earthG, 0.5)
	for _, wheel := range wheels {
		wheel.SetMotor(Motor{Speed: -10, MaxForce: 50})
	}
	runFor(w, 3)
	nearVec(t, "the car's velocity", chassis.Velocity(), xy(4, 0), 0.02)
	near(t, "the way that the wheels rolled", -0.4*wheels[0].Angle(), chassis.Position().X, 0.05)
}

func TestATargetDrawsAPointAndSagsByItsSpring(t *testing.T) {
	w := NewWorld(earthDef())
	bob := addBob(w, origin, 7)
	target := w.AddTarget(bob, origin, JointDef{})
	runUntilAsleep(t, w, 3)
	target.SetTarget(xyz(3, 2, 1))
	runFor(w, 1)
	const rate = 2 * math.Pi * 5 // rad/s, of the default spring
	nearVec(t, "the bob's place", bob.Position(), xyz(3, 2-earthG/(rate*rate), 1), 1e-4)
}

func TestATargetPullsNoHarderThanItMay(t *testing.T) {
	w := restlessWorld(0)
	bob := addBob(w, origin, 2)
	target := w.AddTarget(bob, origin, JointDef{MaxForce: Some(10), MaxTorque: Some(0.001)})
	target.SetTargetPose(geom3.Pose{Position: xy(60, 80), Rotation: turnedBy(3)})
	runFor(w, 1)
	nearVec(t, "the velocity", bob.Velocity(), xy(3, 4), 1e-3)
	nearAngular(t, "the spin", bob.AngularVelocity(), aboutZ(0.001/(2*ballInertiaShare*0.01)), 1e-4)
}

func TestATargetPoseTurnsTheBodyToo(t *testing.T) {
	w := restlessWorld(0)
	arm := addArm(w)
	w.AddTarget(arm, origin, JointDef{}).SetTargetPose(geom3.Pose{Position: xy(5, 5), Rotation: turnedBy(math.Pi / 2)})
	runFor(w, 2)
	nearVec(t, "the end that is held", arm.Pose().Apply(xy(-1, 0)), xy(5, 5), 1e-3)
	nearVec(t, "the other end", arm.Pose().Apply(xy(1, 0)), xy(5, 7), 1e-3)
}

func TestAChainSwingsAlikeFarFromTheOriginAndFollowsAChangeOfCentre(t *testing.T) {
	var ends [2]geom3.Vec
	for n, from := range []geom3.Vec{origin, xy(1e6, -1e6)} {
		w := restlessWorld(earthG)
		links := addChain(w, from, xy(0.6, -0.8), 3, JointDef{})
		runFor(w, 0.5)
		links[1].AddShape(ballOf(0.05), ShapeDef{Position: xy(0.1, 0), Filter: Filter{Group: -1}})
		runFor(w, 0.5)
		near(t, "the widest gap", widestGap(w), 0, 1e-3)
		ends[n] = links[2].Position().Sub(from)
	}
	nearVec(t, "the far chain's end", ends[1], ends[0], 1e-5)
}

func TestAFreeHingeCountsItsTurnsAtAnySpeed(t *testing.T) {
	for _, spin := range []float64{10, -500} {
		w := restlessWorld(0)
		rotor := addSolid(w, ballOf(0.1), BodyDef{Rotation: turnedBy(2), AngularVelocity: aboutZ(spin)}, ShapeDef{})
		hinge := addHinge(w, addSolid(w, ballOf(1), BodyDef{Rotation: turnedBy(-3)}, ShapeDef{}), rotor, origin, JointDef{})
		runFor(w, 1)
		near(t, "the angle", hinge.Angle(), spin, 0.01)
	}
}

func TestALightChainHoldsAHeavyWeight(t *testing.T) {
	w := restlessWorld(earthG)
	links := addChain(w, origin, xy(0, -1), 20, JointDef{})
	weight := addBob(w, xy(0, -4.2), 100)
	last := addPin(w, links[19], weight, xy(0, -4), JointDef{})
	runFor(w, 2)
	nearVec(t, "the weight's velocity", weight.Velocity(), origin, 1e-3)
	near(t, "the weight's height", weight.Position().Y, -4.2, 0.02)
	nearVec(t, "the last joint's force", last.Force(), xy(0, 100*earthG), 2)
}

func TestAFallingChainStaysWholeAndGainsNoEnergy(t *testing.T) {
	w := restlessWorld(earthG)
	addChain(w, origin, xy(1, 0), 20, JointDef{})
	const fall = 2 * earthG * 2 // J, from level to hanging
	runEach(w, 5, func() {
		near(t, "the energy gained", max(totalEnergy(w), 0), 0, 0.01*fall)
		near(t, "the widest gap", widestGap(w), 0, 0.02)
	})
}
