//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// hills is the height of some ground, in m.
func hills(x, z float64) float64 { return 0.3*math.Sin(0.9*x) + 0.2*math.Sin(0.5*x+0.7*z) }

// addLog adds a compound of some boxes in a row along x.
func addLog(w *World, def BodyDef, parts int) Body {
	log := w.AddBody(def)
	for n := range parts {
		log.AddShape(cubeOf(0.5), ShapeDef{Position: xy(0.5*(float64(n)-float64(parts-1)/2), 0)})
	}
	return log
}

func TestALogComesToRestOnTerrainOfAnyFineness(t *testing.T) {
	for _, cell := range []float64{1, 0.25, 0.1} {
		w := NewWorld(earthDef())
		terrain := w.Ground().AddShape(terrainOf(int(24/cell), cell, hills), ShapeDef{})
		middle := terrain.Bounds().Center()
		log := addLog(w, BodyDef{Position: middle.Add(xy(0, 3)), Rotation: geom3.Turn(aboutXYZ(0.3, 0.4, 0.2))}, 20)
		runGainingNoEnergy(t, w, 3, func() {})
		runUntilAsleep(t, w, 10)
		touching := 0
		for part := range log.Shapes() {
			sunk := func(depth float64) bool {
				found := w.OverlapShape(cubeOf(0.5-2*depth), part.Pose(), QueryFilter{}, nil)
				return len(found) > 0 && found[0] == terrain
			}
			if sunk(0.01) {
				t.Errorf("on cells of %v m a part lies over 1 cm deep", cell)
			}
			if sunk(-0.005) {
				touching++
			}
		}
		if touching < 2 {
			t.Errorf("on cells of %v m the log rests on %d parts", cell, touching)
		}
	}
}

func TestMixedSolidsStayOnTopOfHillsAndComeToRest(t *testing.T) {
	w, random := NewWorld(earthDef()), gunner{rand.New(rand.NewPCG(3, 23))}
	bowl := func(x, z float64) float64 { return hills(x, z) + 0.03*((x-12)*(x-12)+(z-12)*(z-12)) }
	terrain := w.Ground().AddShape(terrainOf(48, 0.5, bowl), ShapeDef{RollingResistance: 0.1})
	var bodies []Body
	for n, at := range heapPlaces(30, 1.5) {
		solids := everySolid(random.between(0.1, 0.7))
		def := BodyDef{Position: at.Add(xyz(12, 6, 12)), Rotation: geom3.Turn(random.spin(3)), Velocity: xy(0, -random.between(1, 20))}
		bodies = append(bodies, addSolid(w, solids[n%len(solids)], def, ShapeDef{}))
	}
	runUntilAsleep(t, w, 30)
	ground := QueryFilter{}.Where(func(s Shape) bool { return s == terrain })
	for _, b := range bodies {
		if _, above := w.CastRay(b.CenterOfMass(), b.CenterOfMass().Sub(xy(0, 10)), ground); !above {
			t.Errorf("a body lies at %.3g, with no terrain under it", b.Position())
		}
	}
}

func TestEachPartOfACompoundHasAMotionBoundOfItsOwn(t *testing.T) {
	const parts, spin = 41, 0.5
	w := restlessWorld(0)
	log := addLog(w, BodyDef{AngularVelocity: aboutZ(spin)}, parts)
	runFor(w, 1)
	n := 0
	for part := range log.Shapes() {
		bound, start := &w.sim.Parts[part.slot.Index], xy(0.5*float64(n-parts/2), 0)
		nearVec(t, "a part's travel", bound.Travel, part.Pose().Position.Sub(start), 1e-9)
		// Its corners are this far from the axis. The bound adds the square of each step's turn, up to that of its reach.
		radius, reach := 0.25*math.Sqrt2, 0.25*math.Sqrt(dimensions)
		near(t, "its swing", bound.Swung, spin*min(radius+spin*w.sim.DT*reach, reach), 1e-6)
		n++
	}
}
