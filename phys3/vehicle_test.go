//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// The car of these tests, in m and kg. In the plane the two wheels of each axle are in one place.
const (
	carMass, carWeight    = 1200.0, carMass * earthG
	carHeight             = 0.6 // of its centre of mass
	wheelbase, carTrack   = 2.6, 1.6
	tyreRadius            = 0.33
	frontLeft, frontRight = 0, 1
	rearLeft, rearRight   = 2, 3
)

// carGrip is the friction of the default tyre on the default ground.
var carGrip = math.Sqrt(2 * 0.6)

// carWheels returns four wheels that are like one.
func carWheels(like WheelDef) (wheels []WheelDef) {
	for _, x := range []float64{wheelbase / 2, -wheelbase / 2} {
		for _, z := range []float64{-carTrack / 2, carTrack / 2} {
			like.Position, like.Radius = xyz(x, tyreRadius-carHeight, z), tyreRadius
			wheels = append(wheels, like)
		}
	}
	return wheels
}

// addSedan stands a car on the ground at the pose of a body's def. Unless def has wheels, they are the default.
func addSedan(w *World, body BodyDef, def VehicleDef) Vehicle {
	if def.Wheels == nil {
		def.Wheels = carWheels(WheelDef{})
	}
	body.Position, body.Mass = body.Position.Add(body.Rotation.Apply(xy(0, carHeight))), carMass
	return w.AddVehicle(addSolid(w, geom3.Box{Size: xyz(3.6, 0.5, 1.6)}, body, ShapeDef{}), def)
}

// lossless returns the def of a car that nothing slows but its brakes.
func lossless() VehicleDef {
	return VehicleDef{Wheels: carWheels(WheelDef{Tyre: Tyre{RollingResistance: Some(0)}}), Drag: Some(0), Engine: Engine{Braking: Some(0)}}
}

// atEachRate runs a test at the ends of the range of step rates, and at 60 Hz.
func atEachRate(t *testing.T, test func(t *testing.T, run func(w *World, seconds float64))) {
	for _, hertz := range []float64{30, 60, 240} {
		t.Run(fmt.Sprint(hertz, "Hz"), func(t *testing.T) {
			test(t, func(w *World, seconds float64) {
				for range int(math.Round(seconds * hertz)) {
					w.Step(1 / hertz)
				}
			})
		})
	}
}

func axleLoads(v Vehicle) (front, rear float64) {
	return v.Wheel(frontLeft).Load + v.Wheel(frontRight).Load, v.Wheel(rearLeft).Load + v.Wheel(rearRight).Load
}

func tiltOf(v Vehicle) float64 {
	return math.Acos(max(min(v.Body().Rotation().Apply(xy(0, 1)).Y, 1), -1))
}

func TestAParkedCarSharesItsWeightByTheLeverRuleAndSleepsAtItsHeight(t *testing.T) {
	for _, solid := range []bool{false, true} {
		w := flooredWorld()
		v := addSedan(w, BodyDef{CenterOfMass: SomeVec(xy(0.39, 0))}, VehicleDef{Wheels: carWheels(WheelDef{Solid: solid})})
		runUntilAsleep(t, w, 2)
		front, rear := axleLoads(v)
		near(t, "the front load", front, 0.65*carWeight, 10)
		near(t, "the rear load", rear, 0.35*carWeight, 10)
		nearVec(t, "the chassis", v.Body().Position(), xy(0, carHeight), 1e-3)
		wheel := v.Wheel(frontRight)
		nearVec(t, "a wheel", wheel.Pose.Position, xyz(wheelbase/2, tyreRadius, carTrack/2), 1e-3)
		nearVec(t, "its patch", wheel.Ground.Point, xyz(wheelbase/2, 0, carTrack/2), 1e-3)
		if !wheel.OnGround || wheel.Ground.Shape.Body() != w.Ground() {
			t.Errorf("the wheel is on %+v", wheel.Ground)
		}
	}
}

func TestSpringsFollowAChangeOfMass(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{}, VehicleDef{})
	runFor(w, 1)
	def := v.Body().Def()
	def.Mass, def.Asleep = 0.01, false
	v.Body().SetDef(def)
	runUntilAsleep(t, w, 3)
	near(t, "the height", v.Body().Position().Y, carHeight, 2e-3)
}

func TestAChassisBouncesAtTheFrequencyOfItsSprings(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{Velocity: xy(0, 0.2)}, VehicleDef{Wheels: carWheels(WheelDef{Suspension: Suspension{Hertz: 2, Damping: Some(0)}})})
	crossings, above := 0, true
	runEach(w, 2.62, func() {
		if now := v.Body().Position().Y > carHeight; now != above {
			crossings, above = crossings+1, now
		}
	})
	near(t, "the half periods in 2.62 s", float64(crossings), 10, 0)
}

func TestBrakingDistanceFollowsFriction(t *testing.T) {
	const speed = 30.0
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for _, c := range []struct {
			ground, share float64
			locked        bool
		}{{0.6, 1, false}, {0.1, 1, false}, {0.6, 0.85, true}} {
			w, def := NewWorld(earthDef()), lossless()
			addFloor(w, ShapeDef{Friction: Some(c.ground)})
			def.NoAntiLock, def.Brakes = c.locked, Some(5*carWeight)
			v := addSedan(w, BodyDef{Velocity: xy(speed, 0)}, def)
			v.SetControls(Controls{Brake: 1})
			run(w, 9)
			want := speed * speed / (2 * math.Sqrt(2*c.ground) * c.share * earthG)
			near(t, fmt.Sprintf("the distance with %+v", c), v.Body().Position().X, want, want*0.02)
		}
	})
}

func TestBrakingMovesLoadToTheFront(t *testing.T) {
	w, def := flooredWorld(), lossless()
	def.Brakes = Some(carWeight / 2)
	def.Wheels = carWheels(WheelDef{Tyre: def.Wheels[0].Tyre, Suspension: Suspension{Hertz: 3}})
	v := addSedan(w, BodyDef{Velocity: xy(30, 0)}, def)
	v.SetControls(Controls{Brake: 1})
	runFor(w, 2)
	before := v.Speed()
	runFor(w, 1)
	slowing := before - v.Speed()
	near(t, "the deceleration", slowing, earthG/2/1.03, 0.05) // the wheels' spin adds 3% to its mass
	front, rear := axleLoads(v)
	want := carMass * slowing * carHeight / wheelbase
	near(t, "the load that has moved", (front-rear)/2, want, want*0.03)
}

func TestTopSpeedIsWherePowerMeetsDrag(t *testing.T) {
	const power, drag = 100e3, 0.8
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w, def := flooredWorld(), lossless()
		// The power of this curve is flat at its peak, at 3,500 RPM, and the one gear gives that at 50 m/s.
		def.Engine, def.Drag = Engine{Power: power, Curve: []float64{1, 0}}, Some(drag)
		def.Gearbox.Ratios = []float64{3500 * math.Pi / 30 * tyreRadius / 50}
		v := addSedan(w, BodyDef{Velocity: xy(49.5, 0)}, def)
		v.SetControls(Controls{Throttle: 1})
		run(w, 25)
		near(t, "the speed", v.Speed(), math.Cbrt(power/drag/(1+v.Wheel(rearLeft).Slip)), 0.1) // slip wastes a hundredth
		near(t, "the RPM", v.RPM(), 3500, 35)
	})
}

func TestAnAutomaticGoesThroughItsGearsToItsTopSpeedAndThenReverses(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{}, VehicleDef{TopSpeed: 40})
	v.SetControls(Controls{Throttle: 1})
	gear := 1
	runEach(w, 20, func() {
		if v.Gear() != gear && v.Gear() != gear+1 {
			t.Fatalf("it shifted from %d to %d", gear, v.Gear())
		}
		gear = v.Gear()
	})
	near(t, "the gear", float64(gear), 5, 0)
	near(t, "the speed", v.Speed(), 40, 0.4)
	near(t, "the RPM", v.RPM(), 7000, 70)
	v.SetControls(Controls{Throttle: -1})
	runEach(w, 8, func() {
		if v.Gear() < 0 && v.Speed() > 1 {
			t.Fatalf("it is in reverse at %v m/s", v.Speed())
		}
	})
	near(t, "the speed in reverse", v.Speed(), -40/3.8, 0.2)
}

func TestAManualGearboxStaysInItsGearAndRollsInNeutral(t *testing.T) {
	w, def := flooredWorld(), lossless()
	def.Gearbox = Gearbox{Manual: true, Ratios: []float64{12, 6}, Reverse: 15}
	v := addSedan(w, BodyDef{}, def)
	for _, c := range []struct {
		gear  int
		ratio float64
	}{{1, 12}, {2, 6}, {0, 6}, {-1, -15}} {
		v.SetControls(Controls{Throttle: 1, Gear: c.gear})
		runFor(w, 14)
		near(t, fmt.Sprint("the speed in gear ", c.gear), v.Speed(), 7000*math.Pi/30*tyreRadius/c.ratio, 0.05)
	}
}

func TestTractionControlKeepsATyreAtItsPeak(t *testing.T) {
	for _, off := range []bool{false, true} {
		w, def := NewWorld(earthDef()), lossless()
		addFloor(w, ShapeDef{Friction: Some(0.02)})
		def.NoTractionControl = off
		v := addSedan(w, BodyDef{}, def)
		v.SetControls(Controls{Throttle: 1})
		runFor(w, 3)
		if off {
			near(t, "the speed with spinning wheels", v.Speed(), 0.85*0.2*earthG*3, 0.2)
		} else {
			near(t, "the speed", v.Speed(), 0.2*earthG*3, 0.1)
			near(t, "the slip", v.Wheel(frontLeft).Slip, 0.12, 0.01)
		}
	}
}

func TestALimitedSlipDifferentialDrivesTheAxleThatGrips(t *testing.T) {
	for _, lock := range []float64{0, 0.5, 1} {
		w, def := flooredWorld(), lossless()
		def.Wheels[frontLeft].Tyre.Friction, def.Wheels[frontRight].Tyre.Friction = Some(0), Some(0)
		def.LimitedSlip, def.NoTractionControl = Some(lock), true
		def.Engine, def.Gearbox = Engine{Power: 40e3, Curve: []float64{1}}, Gearbox{Ratios: []float64{7000 * math.Pi / 30 * tyreRadius / 20}}
		v := addSedan(w, BodyDef{}, def)
		v.SetControls(Controls{Throttle: 1})
		runFor(w, 0.3)
		near(t, fmt.Sprint("the traction with a lock of ", lock), 2*v.Wheel(rearLeft).Traction, 1000*(1+lock), 70)
		runFor(w, 3)
		if lock == 0 { // its front wheels have run away with the engine
			near(t, "the traction that an open differential is left with", v.Wheel(rearLeft).Traction, 0, 10)
		}
	}
}

func TestACarDoesNotCreepOnThirtyDegrees(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for _, turn := range []geom3.Angular{aboutZ(math.Pi / 6), aboutZ(-math.Pi / 6), aboutXYZ(math.Pi/6, 0, 0), aboutXYZ(0.37, 0, 0.37)} {
			def, slope := earthDef(), geom3.Turn(turn)
			def.NoSleep = true
			w := NewWorld(def)
			w.Ground().AddShape(geom3.Plane{Normal: slope.Apply(xy(0, 1))}, ShapeDef{})
			v := addSedan(w, BodyDef{Rotation: slope}, VehicleDef{})
			run(w, 4)
			settled := v.Body().Position()
			nearVec(t, "the place where it settles", settled, slope.Apply(xy(0, carHeight)), 0.06)
			run(w, 15)
			nearVec(t, "its place 15 s later", v.Body().Position(), settled, 1e-4)
			def.NoSleep = false
			w.SetDef(def)
			runUntilAsleep(t, w, 1)
		}
	})
}

func TestACarInNeutralRollsDownASlopeUntilItsHandbrakeHolds(t *testing.T) {
	const angle = 0.2
	w, def := NewWorld(earthDef()), lossless()
	w.Ground().AddShape(geom3.Plane{Normal: turnedBy(-angle).Apply(xy(0, 1))}, ShapeDef{})
	def.Gearbox.Manual = true
	v := addSedan(w, BodyDef{Rotation: turnedBy(-angle)}, def)
	runFor(w, 2)
	near(t, "the speed", v.Speed(), 2*earthG*math.Sin(angle)/1.03, 0.02)
	v.SetControls(Controls{Handbrake: 1})
	runFor(w, 0.2)
	near(t, "the slip of a rear wheel", v.Wheel(rearLeft).Slip, -1, 1e-9)
	near(t, "the slip of a front wheel", v.Wheel(frontLeft).Slip, 0, 0.01)
	runUntilAsleep(t, w, 5)
}

func TestAKerbAt200KilometresAnHourIsOnlyAJolt(t *testing.T) {
	const speed = 200 / 3.6
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for n := range 24 {
			w, solid, height := flooredWorld(), n%2 == 0, []float64{0.12, 0.2}[n/2%2]
			// Each meets the kerb at another moment of a step. A ray can only meet the edge of a bevelled one.
			edge := 10 + float64(n/4)*0.31
			w.Ground().AddShape(shellOf(5, xy(edge, 0), xy(edge+height, height), xy(200, height)), ShapeDef{})
			v := addSedan(w, BodyDef{Velocity: xy(speed, 0)}, VehicleDef{Wheels: carWheels(WheelDef{Solid: solid}), TopSpeed: 60})
			v.SetControls(Controls{Throttle: 0.5})
			highest, tilt := 0.0, 0.0
			for range 45 {
				run(w, 1.0/30)
				highest, tilt = max(highest, v.Body().Position().Y), max(tilt, tiltOf(v))
			}
			what := fmt.Sprintf("with a kerb of %v at %v, and solid wheels %v, ", height, edge, solid)
			near(t, what+"the highest it rises", highest, carHeight+height, 0.1)
			near(t, what+"the most that it tilts", tilt, 0, 0.06)
			near(t, what+"the speed", v.Speed(), speed, 1.5)
		}
	})
}

func TestARampThrowsAFastCarAtItsAngle(t *testing.T) {
	const speed, slope = 30.0, 0.25
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := flooredWorld()
		w.Ground().AddShape(shellOf(5, xy(5, 0), xy(9, 2*slope), xy(29, 22*slope)), ShapeDef{})
		v := addSedan(w, BodyDef{Velocity: xy(speed, 0)}, lossless())
		run(w, 0.9)
		velocity := v.Body().Velocity()
		near(t, "the slope of its path", velocity.Y/velocity.X, slope, 0.02)
		near(t, "its speed", velocity.Len(), math.Sqrt(speed*speed-2*earthG*(v.Body().Position().Y-carHeight)), 0.6)
	})
}

func TestBumpStopsTakeALandingWithoutABounce(t *testing.T) {
	const travel = 0.15
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := flooredWorld()
		v := addSedan(w, BodyDef{Position: xy(0, 2), Velocity: xy(0, -20)}, VehicleDef{Wheels: carWheels(WheelDef{Suspension: Suspension{Travel: travel}})})
		run(w, 0.1)
		lowest, highest := carHeight, 0.0
		for range 30 {
			run(w, 1.0/30)
			lowest, highest = min(lowest, v.Body().Position().Y), max(highest, v.Body().Position().Y)
		}
		near(t, "the lowest it goes", lowest, carHeight-travel, 0.015)
		near(t, "the highest it comes back", highest, carHeight, 0.03)
		near(t, "the tilt", tiltOf(v), 0, 0.003)
	})
}

func TestACarThatIsBornWithItsWheelsInTheGroundRisesGently(t *testing.T) {
	for _, solid := range []bool{false, true} {
		w := NewWorld(earthDef())
		w.Ground().AddShape(shellOf(5, xy(-9, 0), xy(9, 0)), ShapeDef{})
		v := addSedan(w, BodyDef{Position: xy(0, -0.34)}, VehicleDef{Wheels: carWheels(WheelDef{Solid: solid})})
		highest := 0.0
		runEach(w, 2, func() { highest = max(highest, v.Body().Position().Y) })
		near(t, "the highest it rises", highest, carHeight, 0.04)
	}
}

func TestASolidWheelBridgesAGapThatARayFallsInto(t *testing.T) {
	const gap = 0.2
	for _, solid := range []bool{false, true} {
		w := NewWorld(earthDef())
		for _, side := range []float64{-1, 1} {
			w.Ground().AddShape(geom3.Box{Size: xyz(10, 1, 10)}, ShapeDef{Position: xy(wheelbase/2+side*(5+gap/2), -0.5)})
		}
		v := addSedan(w, BodyDef{}, VehicleDef{Wheels: carWheels(WheelDef{Solid: solid})})
		runFor(w, 0.3)
		if wheel := v.Wheel(frontLeft); wheel.OnGround != solid {
			t.Errorf("with solid wheels %v, one over the gap is on the ground: %v", solid, wheel.OnGround)
		} else if solid {
			near(t, "the height of its hub", wheel.Pose.Position.Y, math.Sqrt(tyreRadius*tyreRadius-gap*gap/4), 0.004)
		}
	}
}

func TestAWheelTurnsAsFarAsItRolls(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{Velocity: xy(2, 0)}, lossless())
	before := v.Wheel(frontLeft).Pose.Rotation
	runFor(w, 0.25)
	wheel := v.Wheel(frontLeft)
	nearAngular(t, "its turn", wheel.Pose.Rotation.Mul(before.Inverse()).Angular(), aboutZ(-0.5/tyreRadius), 1e-3)
	near(t, "its spin", wheel.Spin, 2/tyreRadius, 1e-3)
}

func TestAVehicleDrivesAlongItsOwnForwardAxis(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{}, VehicleDef{Forward: xy(-3, 0)})
	v.SetControls(Controls{Throttle: 1})
	runFor(w, 1)
	nearVec(t, "the velocity", v.Body().Velocity(), xy(-v.Speed(), 0), 0.7)
	near(t, "the speed", v.Speed(), carGrip*earthG, 1)
}
