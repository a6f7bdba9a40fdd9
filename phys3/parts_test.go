//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// These are the parts and measures that the tests of loads, machines and energy share.

// addBrick adds a dynamic box. A mass of zero leaves it a density of 1.
func addBrick(w *World, size, at geom3.Vec, mass float64) Body {
	return addSolid(w, geom3.Box{Size: size}, BodyDef{Position: at, Mass: mass}, ShapeDef{})
}

// addBin gives the Ground four walls, or two, that stand round the origin.
func addBin(w *World, width, height float64) {
	thickness := width / 10
	reach := (width + thickness) / 2
	for _, side := range []float64{-1, 1} {
		w.Ground().AddShape(geom3.Box{Size: xyz(thickness, height, 1.2*width)}, ShapeDef{Position: xy(side*reach, height/2)})
		if dimensions == 3 {
			w.Ground().AddShape(geom3.Box{Size: xyz(1.2*width, height, thickness)}, ShapeDef{Position: xyz(0, height/2, side*reach)})
		}
	}
}

// addDrum adds a ring of staves round the z axis. Their inner faces are at radius from it.
func addDrum(w *World, def BodyDef, radius float64) Body {
	drum := w.AddBody(def)
	stave := geom3.Box{Size: xyz(radius/10, 2.2*radius*math.Tan(math.Pi/drumStaves), 2*radius)}
	for n := range drumStaves {
		turn := turnedBy(2 * math.Pi * float64(n) / drumStaves)
		drum.AddShape(stave, ShapeDef{Position: turn.Apply(xy(1.05*radius, 0)), Rotation: turn})
	}
	return drum
}

const drumStaves = 16

// The van's tyres stand on y = 0. Lengths are in m.
const vanWheelbase, vanTyreRadius = 3.0, 0.4

// addVan adds 1,800 kg on cylinder wheels, rolling along x. The joints of the front wheels come first.
func addVan(w *World, speed float64, motor Motor) (chassis Body, wheels []Joint) {
	chassis = addSolid(w, geom3.Box{Size: xyz(4.2, 0.6, 1.4)}, BodyDef{Position: xy(0, 0.9), Velocity: xy(speed, 0), Mass: 1800}, ShapeDef{})
	tyre, turn := wheelOf(vanTyreRadius, 0.25)
	suspension := JointDef{Spring: Spring{Hertz: 8, Damping: 0.8}, Limits: Between(-0.25, 0.25), Motor: motor}
	for _, x := range []float64{vanWheelbase / 2, -vanWheelbase / 2} {
		for _, z := range acrossZ(-0.9, 0.9) {
			at := xyz(x, vanTyreRadius, z)
			def := BodyDef{Position: at, Velocity: xy(speed, 0), AngularVelocity: aboutZ(-speed / vanTyreRadius), Mass: 25}
			wheel := addSolid(w, tyre, def, ShapeDef{Rotation: turn, Friction: Some(1)})
			wheels = append(wheels, addWheel(w, chassis, wheel, at, xy(0, 1), suspension))
		}
	}
	return chassis, wheels
}

// startingPlaces remembers where the dynamic bodies of a world were.
type startingPlaces map[Body]geom3.Vec

func placesNow(w *World) startingPlaces {
	places := startingPlaces{}
	for b := range w.Bodies() {
		if b.Type() == Dynamic {
			places[b] = b.Position()
		}
	}
	return places
}

// greatestShift returns the farthest that a body is from where it was, in m.
func (places startingPlaces) greatestShift() (shift float64) {
	for b, at := range places {
		shift = max(shift, b.Position().Dist(at))
	}
	return shift
}

// greatestSpeed returns the speed of the fastest dynamic body, in m/s. Spin counts as the speed of the same energy.
func greatestSpeed(w *World) (speed float64) {
	for b := range w.Bodies() {
		if b.Type() == Dynamic {
			speed = max(speed, math.Sqrt(2*b.KineticEnergy()/b.Mass()))
		}
	}
	return speed
}

// energyAllowance is the share of its first energy that a world may seem to gain, as steps are not exact.
const energyAllowance = 0.02

// runGainingNoEnergy is runEach that checks the energy of motion, spin and height above y = 0. after may be nil.
func runGainingNoEnergy(t testing.TB, w *World, seconds float64, after func()) {
	t.Helper()
	start := totalEnergy(w)
	most := start
	runEach(w, seconds, func() {
		most = max(most, totalEnergy(w))
		if after != nil {
			after()
		}
	})
	near(t, "the most energy, over the first", most/start, 1, energyAllowance)
}

// standsFor checks that a structure gains no energy, that no part ever shifts by 4% of its height, and that it ends still.
func standsFor(t testing.TB, w *World, seconds, height float64) {
	t.Helper()
	places, shift := placesNow(w), 0.0
	runGainingNoEnergy(t, w, seconds, func() { shift = max(shift, places.greatestShift()) })
	near(t, "the greatest shift, over the height", shift/height, 0, 0.04)
	near(t, "the last speed, over that of a fall from the top", greatestSpeed(w)/math.Sqrt(2*earthG*height), 0, 0.01)
}
