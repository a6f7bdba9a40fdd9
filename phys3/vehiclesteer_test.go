package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// cruise steps a world with a throttle that holds a speed.
func cruise(v Vehicle, speed, steering, seconds float64, run func(*World, float64)) {
	for range int(seconds * 30) {
		v.SetControls(Controls{Throttle: min(max(speed-v.Speed(), 0.01), 1), Steering: steering})
		run(v.Body().world, 1.0/30)
	}
}

// cornering returns a vehicle's acceleration to the right in a steady turn.
func cornering(v Vehicle) float64 { return -v.Body().AngularVelocity().Y * v.Body().Velocity().Len() }

// driftOf returns the angle between a vehicle's heading and its way, seen from above.
func driftOf(v Vehicle) float64 {
	f, way := v.Body().Rotation().Apply(xy(1, 0)), v.Body().Velocity()
	return math.Abs(math.Atan2(f.X*way.Z-f.Z*way.X, f.X*way.X+f.Z*way.Z))
}

func TestTheTurningCircleFollowsAckermannsGeometry(t *testing.T) {
	const lock = 0.5
	radius := wheelbase / math.Tan(lock)
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w, def := flooredWorld(), lossless()
		def.MaxSteering, def.LimitedSlip = lock, Some(0)
		v := addSedan(w, BodyDef{}, def)
		cruise(v, 1, 1, 3, run)
		near(t, "the radius at the rear axle", v.Speed()/-v.Body().AngularVelocity().Y, radius, radius*0.01)
		near(t, "the inner wheel's angle", v.Wheel(frontRight).Steering, math.Atan(wheelbase/(radius-carTrack/2)), 1e-4)
		near(t, "the outer wheel's angle", v.Wheel(frontLeft).Steering, math.Atan(wheelbase/(radius+carTrack/2)), 1e-4)
		near(t, "the ratio of the rear wheels' spins", v.Wheel(rearLeft).Spin/v.Wheel(rearRight).Spin, (radius+carTrack/2)/(radius-carTrack/2), 0.01)
		wheel := v.Wheel(frontRight)
		nearVec(t, "its axle", wheel.LocalPose.Rotation.Apply(xyz(0, 0, 1)), xyz(-math.Sin(wheel.Steering), 0, math.Cos(wheel.Steering)), 1e-9)
	})
}

func TestRearAndFourWheelSteeringTurnTheWayThatIsAsked(t *testing.T) {
	for _, c := range []struct {
		front bool
		lever float64
	}{{false, wheelbase}, {true, wheelbase / 2}} {
		w, def := flooredWorld(), lossless()
		for i := range def.Wheels {
			def.Wheels[i].Steered = i >= rearLeft || c.front
		}
		v := addSedan(w, BodyDef{}, def)
		cruise(v, 1, 0.5, 3, runFor)
		want := c.lever / (0.5 * math.Tan(0.6))
		near(t, "the radius", v.Speed()/-v.Body().AngularVelocity().Y, want, want*0.02)
	}
}

func TestACarCornersAtUpToItsFriction(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for _, ground := range []float64{0.6, 0.1} {
			w, def := NewWorld(earthDef()), lossless()
			addFloor(w, ShapeDef{Friction: Some(ground)})
			v, limit, most := addSedan(w, BodyDef{Velocity: xy(25, 0)}, def), math.Sqrt(2*ground)*earthG, 0.0
			v.SetControls(Controls{Steering: 1})
			run(w, 2)
			for range 20 {
				before := v.Body().Velocity()
				run(w, 0.1)
				most = max(most, v.Body().Velocity().Dist(before)/0.1)
			}
			near(t, "the acceleration over μg", most/limit, 0.985, 0.02)
		}
	})
}

func TestCorneringMovesLoadOutwardsAndBarsShareItOut(t *testing.T) {
	turn := func(front, rear float64) Vehicle {
		w, def := flooredWorld(), lossless()
		def.Topples = true
		for i := range def.Wheels {
			def.Wheels[i].Suspension = Suspension{Hertz: 2.5, AntiRoll: Some([]float64{front, rear}[i/2])}
		}
		v := addSedan(w, BodyDef{Velocity: xy(20, 0)}, def)
		cruise(v, 20, 0.3, 4, runFor)
		return v
	}
	moved := func(v Vehicle, left int) float64 { return (v.Wheel(left).Load - v.Wheel(left+1).Load) / 2 }
	plain, barred, uneven := turn(0, 0), turn(1, 1), turn(1, 0)
	want := carMass * cornering(plain) * carHeight / carTrack
	near(t, "the load that has moved", moved(plain, frontLeft)+moved(plain, rearLeft), want, want*0.04)
	near(t, "the roll with bars as stiff as the springs", tiltOf(barred)/cornering(barred), tiltOf(plain)/cornering(plain)/2, 0.03*tiltOf(plain)/cornering(plain))
	near(t, "the front's part with one bar, over the rear's", moved(uneven, frontLeft)/moved(uneven, rearLeft), 2, 0.05)
}

func TestACarRunsStraightAt400KilometresAnHourAndRecoversFromAKnock(t *testing.T) {
	const speed = 400 / 3.6
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for _, raw := range []bool{false, true} {
			w := flooredWorld()
			v := addSedan(w, BodyDef{Velocity: xy(speed, 0)}, VehicleDef{TopSpeed: speed, NoSteeringAid: raw})
			v.SetControls(Controls{Throttle: 1})
			run(w, 5)
			near(t, "the speed", v.Speed(), speed, 1)
			near(t, "the way off its line", v.Body().Position().Z, 0, 1e-6)
			v.Body().SetAngularVelocity(xy(0, 0.2))
			run(w, 6)
			near(t, "the yaw rate", v.Body().AngularVelocity().Y, 0, 1e-3)
		}
	})
}

func TestTheHandbrakeTurnsACarRound(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := flooredWorld()
		v := addSedan(w, BodyDef{Velocity: xy(18, 0)}, VehicleDef{})
		v.SetControls(Controls{Steering: 1, Handbrake: 1})
		run(w, 1.7)
		if heading := v.Body().Rotation().Apply(xy(1, 0)); heading.X > -0.8 || math.Abs(v.Body().Position().Z) > 6 {
			t.Errorf("it heads along %v, at %v", heading, v.Body().Position())
		}
	})
}

func TestOnlyAVehicleThatTopplesIsTippedByItsTyres(t *testing.T) {
	for _, topples := range []bool{false, true} {
		w := flooredWorld()
		v := addSedan(w, BodyDef{Velocity: xy(25, 0), CenterOfMass: SomeVec(xy(0, 0.7))}, VehicleDef{Topples: topples})
		v.SetControls(Controls{Steering: 1})
		tilt := 0.0
		runEach(w, 3, func() { tilt = max(tilt, tiltOf(v)) })
		if tilt > 1 != topples || !topples && tilt > 0.1 {
			t.Errorf("with Topples %v it tilts by %v", topples, tilt)
		}
	}
}

func TestTracksTurnOnTheSpotAndOnTheMove(t *testing.T) {
	w := flooredWorld()
	v := addSedan(w, BodyDef{}, VehicleDef{Tracks: true})
	v.SetControls(Controls{Steering: 1})
	runFor(w, 3)
	nearVec(t, "its place", v.Body().Position(), xy(0, carHeight), 0.01)
	near(t, "its yaw rate", -v.Body().AngularVelocity().Y, 1.5, 0.4)
	near(t, "the spin of one side's wheels", v.Wheel(frontLeft).Spin, v.Wheel(rearLeft).Spin, 1e-3)
	near(t, "the spin of the other side", v.Wheel(frontRight).Spin, -v.Wheel(frontLeft).Spin, 1e-3)
	near(t, "the angle of a wheel", v.Wheel(frontLeft).Steering, 0, 0)
	cruise(v, 15, -1, 8, runFor)
	near(t, "its cornering over μg", cornering(v)/(carGrip*earthG), -0.65, 0.15)
	v.SetControls(Controls{Brake: 1})
	runUntilAsleep(t, w, 5)
}

func TestAMotorcycleStandsLeansIntoItsTurnAndFallsOnlyIfItTopples(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := flooredWorld()
		frame := addSolid(w, geom3.Box{Size: xyz(1.4, 0.5, 0.3)}, BodyDef{Position: xy(0, 0.7), Rotation: geom3.Turn(xy(0.3, 0)), Mass: 250}, ShapeDef{})
		def := VehicleDef{Wheels: []WheelDef{{Position: xy(0.7, -0.4), Radius: 0.3}, {Position: xy(-0.7, -0.4), Radius: 0.3}}}
		v := w.AddVehicle(frame, def)
		runUntilAsleep(t, w, 4)
		near(t, "its lean at rest", tiltOf(v), 0, 0.005)
		cruise(v, 15, 0.5, 8, run)
		if cornering(v) < 3 {
			t.Errorf("it corners at %v m/s²", cornering(v))
		}
		near(t, "its lean", math.Asin(-frame.Rotation().Apply(xyz(0, 0, 1)).Y), math.Atan(cornering(v)/earthG), 0.03)
		near(t, "the load on its wheels", v.Wheel(0).Load+v.Wheel(1).Load, 250*earthG, 25)
		def.Topples = true
		v.SetDef(def)
		v.SetControls(Controls{Brake: 1})
		run(w, 6)
		near(t, "its lean without a rider", tiltOf(v), math.Pi/2, 0.1)
	})
}

func TestAParkedCarStaysOnATurntable(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := NewWorld(earthDef())
		table := addSolid(w, geom3.Cylinder{Radius: 10, Length: 1}, BodyDef{Type: Kinematic, Position: xy(0, -0.5), AngularVelocity: xy(0, 0.5)}, ShapeDef{})
		v := addSedan(w, BodyDef{Position: xy(5, 0)}, VehicleDef{})
		v.SetControls(Controls{Brake: 1})
		run(w, 4)
		before := table.Pose().Unapply(v.Body().Position())
		run(w, 10)
		nearVec(t, "its place on the table", table.Pose().Unapply(v.Body().Position()), before, 0.005)
	})
}

// A player with a keyboard gives only full throttle, full brakes and full lock, at any moment.
func TestWithOnlyItsWheelsPlacesAVehicleNeitherSpinsNorRolls(t *testing.T) {
	for name, kind := range map[string]struct {
		size         geom3.Vec
		height       float64
		axles, sides []float64
	}{
		"car":        {xyz(4, 0.8, 1.7), 0.7, []float64{1.3, -1.3}, []float64{-0.78, 0.78}},
		"tail-heavy": {xyz(4, 0.8, 1.7), 0.7, []float64{1.7, -0.9}, []float64{-0.78, 0.78}},
		"van":        {xyz(4, 2, 1.7), 1.4, []float64{1.3, -1.3}, []float64{-0.7, 0.7}},
		"truck":      {xyz(9, 2.5, 2.4), 1.9, []float64{3.4, -2, -3.3}, []float64{-1, 1}},
		"motorcycle": {xyz(1.6, 0.6, 0.3), 0.7, []float64{0.7, -0.7}, []float64{0}},
	} {
		for _, c := range []struct{ scale, mass, hertz, ground float64 }{
			{1, 1200, 60, 0.6}, {1, 1, 240, 0.6}, {0.1, 1, 30, 0.6}, {0.04, 1, 30, 0.6}, {10, 1e7, 30, 0.6}, {1, 1200, 30, 2}, {1, 1200, 60, 0.05},
		} {
			w, pace, rng := NewWorld(earthDef()), math.Sqrt(c.scale), rand.New(rand.NewPCG(20, 1))
			addFloor(w, ShapeDef{Friction: Some(c.ground)})
			var def VehicleDef
			for _, x := range kind.axles {
				for _, z := range kind.sides {
					def.Wheels = append(def.Wheels, WheelDef{Position: xyz(x, 0.33-kind.height, z).Scale(c.scale)})
				}
			}
			v := w.AddVehicle(addSolid(w, geom3.Box{Size: kind.size.Scale(c.scale)}, BodyDef{Position: xy(0, kind.height*c.scale), Mass: c.mass}, ShapeDef{}), def)
			var drift, tilt, fastest float64
			for range 25 {
				v.SetControls(Controls{Throttle: float64(min(rng.IntN(4), 1)), Brake: float64(rng.IntN(9) / 8), Steering: float64(rng.IntN(3) - 1)})
				for range int((0.2 + rng.Float64()) * pace * c.hertz) {
					w.Step(1 / c.hertz)
					tilt, fastest = max(tilt, tiltOf(v)), max(fastest, v.Speed()/pace)
					if v.Body().Velocity().Len() > 8*pace {
						drift = max(drift, driftOf(v))
					}
				}
			}
			what := fmt.Sprintf("for a %s with %+v, ", name, c)
			near(t, what+"the drift", drift, 0, 0.6)
			if len(kind.sides) > 1 {
				near(t, what+"the tilt", tilt, 0, 0.12)
			} else {
				near(t, what+"the lean", tilt, 0, 0.85)
			}
			if fastest < 10 {
				t.Errorf("%sthe highest speed is %v", what, fastest)
			}
		}
	}
}

// The wheel's outer side is at z = 0.907.
func TestAWheelHitsAPostOnlyIfThatIsInItsWay(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for z, hits := range map[float64]bool{0.8: true, 0.97: true, 1.02: false} {
			w := flooredWorld()
			w.Ground().AddShape(geom3.Cylinder{Radius: 0.1, Length: 2}, ShapeDef{Position: xyz(4, 1, z)})
			v := addRacer(w, BodyDef{Velocity: xy(30, 0)}, 3.2)
			before := v.Body().KineticEnergy()
			run(w, 0.3)
			if kept := v.Body().KineticEnergy() / before; (kept < 0.9) != hits || kept > 1.001 || !hits && kept < 0.999 {
				t.Errorf("past a post at %v it keeps %v of its energy", z, kept)
			}
		}
	})
}

func TestAWheelSlidesAlongARailOfManyPieces(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		w := flooredWorld()
		for x := range 70 {
			w.Ground().AddShape(geom3.Box{Size: xyz(1, 0.3, 0.1)}, ShapeDef{Position: xyz(float64(x), 0.6, 1.55)})
		}
		v := addRacer(w, BodyDef{Velocity: xy(30, 0)}, 3.2)
		v.SetControls(Controls{Steering: 0.3})
		run(w, 2)
		wheel := v.Wheel(frontRight)
		near(t, "the side of its wheel", wheel.Pose.Position.Z+wheel.Width/2, 1.5, 0.02)
		near(t, "its speed", v.Speed(), 30, 0.5)
	})
}

func TestVehiclesThatAreParkedWheelToDoorFallAsleep(t *testing.T) {
	w := flooredWorld()
	park := func(at geom3.Vec) { addRacer(w, BodyDef{Position: at}, 3.2) }
	park(geom3.Vec{})
	runFor(w, 0.2)
	park(xyz(0.9, 0, 0.4+carTrack/2+0.65*tyreRadius/2+0.001))
	runUntilAsleep(t, w, 3)
}

func TestOnlyAToyTakesMoreSubsteps(t *testing.T) {
	for base, tier := range map[float64]uint8{1.4: 0, 0.75: 0, 0.65: 1, 0.03: 3, 0.001: 4} {
		w := flooredWorld()
		wheels := []WheelDef{{Position: xy(base/2, 0)}, {Position: xy(-base/2, 0)}}
		v := w.AddVehicle(addSolid(w, ballOf(base/10), BodyDef{Position: xy(0, 1)}, ShapeDef{}), VehicleDef{Wheels: wheels})
		w.Step(1.0 / 30)
		near(t, fmt.Sprint("the tier for a wheelbase of ", base), float64(w.sim.Vehicles.Tier(v.Body().slot.Index)), float64(tier), 0)
	}
}
