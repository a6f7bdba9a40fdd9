//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// noseToTread is how far the front of a racer's wheels is from the middle of its chassis, in m.
const noseToTread = wheelbase/2 + tyreRadius

// addRacer adds a car of some length, in m. Its wheels stick out at the sides, and of a short one at the ends.
func addRacer(w *World, body BodyDef, length float64) Vehicle {
	body.Position, body.Mass = body.Position.Add(xy(0, carHeight)), carMass
	return w.AddVehicle(addSolid(w, geom3.Box{Size: xyz(length, 0.2, 0.8)}, body, ShapeDef{}), lossless())
}

// addBarrier adds a box across the road, from x = 5 on.
func addBarrier(w *World, body BodyDef, height float64, shape ShapeDef) Body {
	body.Position = xy(5.5, height/2)
	return addSolid(w, geom3.Box{Size: xyz(1, height, 4)}, body, shape)
}

func TestAWheelThatSticksOutStopsAtAWall(t *testing.T) {
	atEachRate(t, func(t *testing.T, run func(*World, float64)) {
		for _, speed := range []float64{2, 10, 40} {
			w := flooredWorld()
			addBarrier(w, BodyDef{Type: Static}, 3, ShapeDef{})
			v := addRacer(w, BodyDef{Velocity: xy(speed, 0)}, 2)
			v.SetControls(Controls{Throttle: 0.3})
			for range 60 {
				run(w, 1.0/30)
				if tread := v.Wheel(frontLeft).Pose.Position.X + tyreRadius; tread > 5.05 {
					t.Fatalf("from %v m/s its wheel reaches %v", speed, tread)
				}
			}
			if speed <= 10 { // the fastest is thrown on its nose
				near(t, "where it stands", v.Body().Position().X, 5-noseToTread, 0.03)
			}
		}
	})
}

func TestAWheelClimbsWhatIsBelowItsCrown(t *testing.T) {
	for height, stops := range map[float64]bool{1.2 * tyreRadius: false, 1.4 * tyreRadius: true} {
		w := flooredWorld()
		addBarrier(w, BodyDef{Type: Static}, height, ShapeDef{})
		v := addRacer(w, BodyDef{Position: xy(3, 0), Velocity: xy(1, 0)}, 2)
		runFor(w, 0.8)
		if x := v.Wheel(frontLeft).Pose.Position.X; (x < 5-tyreRadius+0.02) != stops {
			t.Errorf("at a step of %v m its hub gets to %v", height, x)
		}
	}
}

func TestAWheelPassesWhatMayLetItBy(t *testing.T) {
	for name, shape := range map[string]ShapeDef{"sensor": {Sensor: true}, "fragile": {MaxImpulse: Some(10)}, "filtered": {Filter: Filter{Ignores: Layer(0)}}} {
		w := flooredWorld()
		addBarrier(w, BodyDef{Type: Static}, 3, shape)
		v := addRacer(w, BodyDef{Position: xy(3, 0), Velocity: xy(5, 0)}, 2)
		runFor(w, 0.15)
		near(t, "the speed at a "+name+" wall", v.Speed(), 5, 0.01)
	}
}

func TestAWheelWakesALooseBodyAndSharesItsMomentum(t *testing.T) {
	for _, mass := range []float64{1, carMass, 4 * carMass} {
		w := flooredWorld()
		crate := addBarrier(w, BodyDef{Mass: mass, FixedRotation: true}, 1, ShapeDef{Friction: Some(0)})
		runUntilAsleep(t, w, 2)
		v := addRacer(w, BodyDef{Position: xy(3, 0), Velocity: xy(4, 0)}, 2)
		runFor(w, 0.6)
		const rolling = 1.03 * carMass // with the spin of its wheels
		near(t, "the momentum", (rolling*v.Speed()+mass*crate.Velocity().X)/rolling, 4, 0.05)
		near(t, "the speed of the crate", crate.Velocity().X, 4*rolling/(rolling+mass), 0.15)
	}
}

func TestAKinematicWallPushesAWheel(t *testing.T) {
	w := flooredWorld()
	wall := addBarrier(w, BodyDef{Type: Kinematic, Velocity: xy(-1, 0)}, 3, ShapeDef{})
	v := addRacer(w, BodyDef{Position: xy(3.2, 0)}, 2)
	v.SetControls(Controls{Brake: 1})
	runFor(w, 1.5)
	near(t, "its distance", wall.Position().X-0.5-v.Body().Position().X, noseToTread, 0.03)
}

// The wheel is 0.21 m wide.
func TestTheChassisTakesACrashUnlessAWheelSticksOutByHalfItsWidth(t *testing.T) {
	for out, reported := range map[float64]bool{-0.2: true, 0.08: true, 0.14: false} {
		w := flooredWorld()
		addBarrier(w, BodyDef{Type: Static}, 3, ShapeDef{})
		addRacer(w, BodyDef{Velocity: xy(20, 0)}, 2*(noseToTread-out))
		speed := 0.0
		runEach(w, 0.2, func() {
			for hit := range w.Impacts() {
				speed = math.Max(speed, hit.Speed)
			}
		})
		if (math.Abs(speed-20) < 0.1) != reported {
			t.Errorf("with wheels that stick out by %v m, the impact has %v m/s", out, speed)
		}
	}
}

func TestACarThatLeansOnAWallByAWheelRollsOnWhenThatGoes(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(1, -earthG)})
	addFloor(w, ShapeDef{})
	wall := addBarrier(w, BodyDef{Type: Static}, 3, ShapeDef{})
	v := addRacer(w, BodyDef{Position: xy(5-noseToTread, 0)}, 2)
	def := v.Def()
	def.Gearbox.Manual = true
	v.SetDef(def)
	runFor(w, 3)
	wall.Remove()
	runFor(w, 1)
	near(t, "the speed", v.Speed(), 1/1.03, 0.03)
}
