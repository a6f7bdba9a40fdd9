//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

const (
	shotRadius, lead = 0.005, 11340
	shotSpeed        = 300
)

// shotDrag returns k in 1/m: the speed of a lead shot falls as exp(-k·x) with its way x through water.
func shotDrag() float64 {
	coefficient, frontPerVolume := 0.71, 3/(4*shotRadius)
	if dimensions == 2 {
		coefficient, frontPerVolume = 0.82, 2/(math.Pi*shotRadius)
	}
	return coefficient / 2 * fresh / lead * frontPerVolume
}

func addShot(w *World, at, velocity geom3.Vec) Body {
	return addFloater(w, ballOf(shotRadius), lead, BodyDef{Position: at, Velocity: velocity, GravityScale: Some(0)})
}

func TestAShotGoesAsDeepAsItsDragAllowsFromAnyHeight(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, height := range []float64{0.1, 1.3, 2.4, 2.6, 4.9, 7} {
			w, _ := seaWorld(Water{})
			shot, k := addShot(w, xy(0, height), xy(0, -shotSpeed)), shotDrag()
			stepFor(w, dt, 0.1, nil)
			slowed := 1 + k*shotSpeed*(0.1-height/shotSpeed)
			near(t, "its depth", -shot.Position().Y, math.Log(slowed)/k, 0.05)
			near(t, "its speed over the true one", shot.Velocity().Len()*slowed/shotSpeed, 1, 0.05)
		}
	})
}

func TestAShotThroughAThinTankSlowsAndSplashesTwice(t *testing.T) {
	for _, start := range []float64{-0.5, -2.4, -4.9} {
		w := NewWorld(earthDef())
		addPool(w, xy(0, -1), xy(0.2, 1))
		shot := addShot(w, xy(start, 0), xy(shotSpeed, 0))
		var entered []bool
		stepFor(w, tick, 0.1, func() {
			for splash := range w.Splashes() {
				entered = append(entered, splash.Entered)
			}
		})
		near(t, "its speed over the true one", shot.Velocity().X/shotSpeed/math.Exp(-shotDrag()*0.2), 1, 0.1)
		if len(entered) != 2 || !entered[0] || entered[1] {
			t.Errorf("from %v m it entered: %v", start, entered)
		}
	}
}

func TestAShotHitsWithTheSpeedThatTheWaterHasLeftIt(t *testing.T) {
	for _, depth := range []float64{-0.3, 0.3, 0.6} {
		for _, height := range []float64{0.5, 2, 4.5} {
			w, _ := seaWorld(Water{})
			w.Ground().AddShape(boxOf(1, 0.1), ShapeDef{Position: xy(0, -depth-0.05)})
			addShot(w, xy(0, height), xy(0, -shotSpeed))
			speed := 0.0
			stepFor(w, tick, 0.1, func() {
				for hit := range w.Impacts() {
					speed = max(speed, hit.Speed)
				}
			})
			near(t, "its speed over the true one", speed/shotSpeed/math.Exp(-shotDrag()*max(depth, 0)), 1, 0.2)
		}
	}
}

// A body counts as fast from two radii a step on.
func TestDragIsTheSameOnBothSidesOfFastness(t *testing.T) {
	for _, radii := range []float64{1.99, 2.01} {
		w, _ := seaWorld(Water{})
		speed := radii * shotRadius / tick
		shot := addShot(w, xy(0, -1), xy(speed, 0))
		w.Step(tick)
		near(t, "its loss over the true one", (speed-shot.Velocity().X)/(speed-speed/(1+shotDrag()*speed*tick)), 1, 0.06)
	}
}

func TestShotsInWaterAllocateNothing(t *testing.T) {
	w, _ := seaWorld(Water{})
	shot := addShot(w, geom3.Vec{}, geom3.Vec{})
	fire := func() {
		shot.SetPosition(xy(0, 1))
		shot.SetVelocity(xy(0, -shotSpeed))
		w.Step(tick)
	}
	for range 100 {
		fire()
	}
	near(t, "allocations", testing.AllocsPerRun(10, fire), 0, 0)
}

func TestALightBoxThatHitsWaterWithACornerGainsNoEnergy(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		w, _ := seaWorld(Water{})
		size, speed := math.Pow(10, -2*random.Float64()), 5+40*random.Float64()
		turn := geom3.Turn(aboutXYZ(random.Float64(), random.Float64(), random.Float64()))
		b := addFloater(w, cubeOf(size), 1, BodyDef{Position: xy(0, size+random.Float64()), Rotation: turn, Velocity: xy(0, -speed), GravityScale: Some(0)})
		for range 20 {
			before := b.KineticEnergy()
			w.Step(tick)
			if after := b.KineticEnergy(); after > before*1.001 {
				t.Fatalf("a box of %v m at %v m/s goes from %v J to %v", size, speed, before, after)
			}
		}
	}
}

func TestAShotOnASlackLineGoesAsDeepAsAFreeOne(t *testing.T) {
	for _, height := range []float64{0.5, 2.4, 4.9} {
		w, _ := seaWorld(Water{})
		free, tied := addShot(w, xy(1, height), xy(0, -shotSpeed)), addShot(w, xy(0, height), xy(0, -shotSpeed))
		w.AddJoint(DistanceJoint, w.Ground(), tied, geom3.Pose{Position: xy(0, 9)}, geom3.Pose{}, JointDef{Limits: Between(0, 100)})
		runFor(w, 0.1)
		near(t, "its height", tied.Position().Y, free.Position().Y, 0.01)
	}
}

// On its own, the lightest would lose all its speed in a step, and the heaviest under a hundredth.
func TestAFastPaddlePassesItsWholeDragToItsBoat(t *testing.T) {
	const speed, boatMass = 30.0, 2.0
	for _, density := range []float64{10, fresh, 1e5, 1e7} {
		w, _ := seaWorld(Water{})
		def := BodyDef{Position: xy(0, -1), Velocity: xy(speed, 0), GravityScale: Some(0)}
		paddle := addFloater(w, ballOf(shotRadius), density, def)
		def.Position, def.Mass, def.FixedRotation = xy(0, 1), boatMass*paddle.Mass()/density*1e5, true
		boat := addSolid(w, ballOf(0.5), def, ShapeDef{})
		w.AddJoint(WeldJoint, boat, paddle, geom3.Pose{Position: xy(0, -2)}, geom3.Pose{}, JointDef{})
		runFor(w, 2*tick) // the joint has no load at first
		from := boat.Velocity().X
		runFor(w, 0.5)
		k := shotDrag() * lead / density * paddle.Mass() / (paddle.Mass() + boat.Mass())
		near(t, "its speed over the true one", boat.Velocity().X*(1+k*from*0.5)/from, 1, 0.05)
	}
}
