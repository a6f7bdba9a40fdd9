//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// heapPlaces returns points of a lattice over the origin, three wide, that fit a bin of four times the pitch.
func heapPlaces(count int, pitch float64) (places []geom3.Vec) {
	for y := pitch; len(places) < count; y += pitch {
		for _, x := range []float64{-pitch, 0, pitch} {
			for _, z := range acrossZ(-pitch, 0, pitch) {
				places = append(places, xyz(x, y, z))
			}
		}
	}
	return places[:count]
}

func TestABinOfSmallThingsGainsNoEnergyAndSleeps(t *testing.T) {
	const size, pitch = 0.025, 0.05
	w, random := flooredWorld(), gunner{rand.New(rand.NewPCG(1, 15))}
	addBin(w, 4*pitch, 2)
	solids := everySolid(size)
	for n, at := range heapPlaces(48, pitch) {
		def := BodyDef{Position: at, Rotation: geom3.Turn(random.spin(3)), Velocity: random.direction().Scale(0.5)}
		addSolid(w, solids[n%len(solids)], def, ShapeDef{Density: Some(random.between(100, 8000)), RollingResistance: 0.05})
	}
	runGainingNoEnergy(t, w, 3, nil)
	runUntilAsleep(t, w, 7)
	for b := range placesNow(w) {
		at := b.Position()
		if math.Abs(at.X) > 2*pitch || math.Abs(at.Dot(xyz(0, 0, 1))) > 2*pitch || at.Y < 0 {
			t.Errorf("a thing lies outside the bin, at %.3g", at)
		}
	}
}

// They have a little rolling resistance, as nothing else would stop one that rolls on its rim.
func TestHeapsOfCoinsAndDiscsFallAsleep(t *testing.T) {
	disc, _ := wheelOf(0.15, 0.04)
	for _, c := range []struct {
		name        string
		geometry    geom3.Geometry
		pitch, mass float64
	}{
		{"coins", columnOf(0.012, 0.002), 0.027, 0.007},
		{"discs", disc, 0.33, 5},
	} {
		t.Run(c.name, func(t *testing.T) {
			w, random := flooredWorld(), gunner{rand.New(rand.NewPCG(2, 15))}
			addBin(w, 4*c.pitch, 16*c.pitch)
			for _, at := range heapPlaces(36, c.pitch) {
				def := BodyDef{Position: at.AddScaled(random.direction(), 0.03*c.pitch), Rotation: geom3.Turn(random.spin(3)), Mass: c.mass}
				addSolid(w, c.geometry, def, ShapeDef{RollingResistance: 0.02})
			}
			runGainingNoEnergy(t, w, 2, nil)
			runUntilAsleep(t, w, 13)
		})
	}
}

func TestAHeldBodySweepsAParabolaOnlyWhileItTurnsEvenly(t *testing.T) {
	for _, c := range []struct {
		name     string
		geometry geom3.Geometry
		tilt     float64
		steady   bool
	}{
		{"a ball that rolls", ballOf(0.01), 0, true},
		{"a cube that slides", cubeOf(0.02), 0, true},
		{"a cube that tips", cubeOf(0.02), 0.3, false},
	} {
		w := NewWorld(WorldDef{Gravity: xy(4, -9)})
		addFloor(w, ShapeDef{})
		def := BodyDef{Position: xy(0, 0.01*(math.Cos(c.tilt)+math.Sin(c.tilt))), Rotation: turnedBy(c.tilt)}
		body := addSolid(w, c.geometry, def, ShapeDef{Friction: Some(0.1)})
		runFor(w, 2*tick)
		if got := w.sim.Motions[body.slot.Index].Steady; got != c.steady {
			t.Errorf("%s sweeps a parabola: %v", c.name, got)
		}
	}
}

func TestACrowdBornInOnePlacePartsWithoutABurst(t *testing.T) {
	const count, size, height = 16, 0.3, 1.0
	for _, geometry := range []geom3.Geometry{ballOf(size / 2), cubeOf(size)} {
		t.Run(fmt.Sprintf("%T", geometry), func(t *testing.T) {
			w := flooredWorld()
			var crowd []Body
			for range count {
				crowd = append(crowd, addSolid(w, geometry, BodyDef{Position: xy(0, height)}, ShapeDef{}))
			}
			// Making room may lift them, but no more than standing them on each other would.
			allowed := totalEnergy(w) * (height + count*size/2) / height
			most, highest := 0.0, 0.0
			runEach(w, 5, func() {
				most = max(most, totalEnergy(w))
				for _, b := range crowd {
					highest = max(highest, b.Position().Y)
				}
			})
			near(t, "the most energy", most, 0, allowed)
			near(t, "the greatest height", highest, 0, height+count*size)
			closest := math.Inf(1)
			for n, a := range crowd {
				for _, b := range crowd[:n] {
					closest = min(closest, a.Position().Dist(b.Position()))
				}
			}
			near(t, "the overlap of the closest two", max(0, size-closest), 0, 0.05*size)
		})
	}
}
