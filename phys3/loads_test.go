//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestLightCratesBearOneAThousandTimesHeavier(t *testing.T) {
	for _, size := range []float64{0.04, 0.6, 5} {
		for _, count := range []int{1, 4} {
			t.Run(fmt.Sprintf("%d of %v m", count, size), func(t *testing.T) {
				w, cube := flooredWorld(), xyz(size, size, size)
				for n := range count {
					addBrick(w, cube, xy(0, size*(float64(n)+0.5)), 2)
				}
				addBrick(w, cube, xyz(0.05*size, size*(float64(count)+0.5), -0.03*size), 2000)
				standsFor(t, w, 4, size*float64(count+1))
			})
		}
	}
}

func TestTenThousandToOneNeitherSinksThroughNorGainsEnergy(t *testing.T) {
	for _, size := range []float64{0.08, 0.7} {
		for _, drop := range []float64{0, size / 2} {
			t.Run(fmt.Sprintf("%v m from %v m", size, drop), func(t *testing.T) {
				w := flooredWorld()
				crate := addBrick(w, xyz(size, size, size), xy(0, size/2), 0.3)
				block := addBrick(w, xyz(1.5*size, size, 1.5*size), xy(0.04*size, 1.5*size+drop), 3000)
				lowest := math.Inf(1)
				runGainingNoEnergy(t, w, 3, func() { lowest = min(lowest, block.Position().Y) })
				near(t, "the block's lowest height", lowest, 1.5*size, size/4)
				near(t, "the block's last height", block.Position().Y, 1.5*size, size/10)
				nearVec(t, "the crate's place", crate.Position(), xy(0, size/2), size/10)
			})
		}
	}
}

// addBench stands a loose seat of 4 kg on loose legs of 3 kg, and returns the height of its top in m.
func addBench(w *World) (height float64) {
	for _, x := range []float64{-0.6, 0.6} {
		addBrick(w, xyz(0.25, 0.45, 0.5), xy(x, 0.225), 3)
	}
	addBrick(w, xyz(1.6, 0.06, 0.6), xy(0, 0.48), 4)
	return 0.51
}

func TestAGraniteBallRestsOnALooseBench(t *testing.T) {
	for _, radius := range []float64{0.2, 0.3, 0.4} {
		t.Run(fmt.Sprintf("radius %v m", radius), func(t *testing.T) {
			w := flooredWorld()
			seat := addBench(w)
			mass := 2700 * 4 * math.Pi / 3 * radius * radius * radius
			addSolid(w, ballOf(radius), BodyDef{Position: xyz(-0.12, seat+radius, 0.07), Mass: mass}, ShapeDef{})
			standsFor(t, w, 2, seat+2*radius)
		})
	}
}

func TestAWeightDroppedOnALooseBenchGainsNoEnergy(t *testing.T) {
	w := flooredWorld()
	seat := addBench(w)
	ball := addSolid(w, ballOf(0.35), BodyDef{Position: xyz(0.08, seat+0.35+0.4, 0.03), Mass: 1100}, ShapeDef{RollingResistance: 0.02})
	runGainingNoEnergy(t, w, 2, nil)
	near(t, "the ball's height", ball.Position().Y, seat+0.35, 0.03)
}

func TestAVanStandsOnLightPlanks(t *testing.T) {
	const thickness = 0.05
	w := NewWorld(earthDef())
	addFloor(w, ShapeDef{Position: xy(0, -2*thickness)})
	for _, x := range []float64{-vanWheelbase / 2, vanWheelbase / 2} {
		addBrick(w, xyz(0.5, thickness, 2.6), xy(x, -0.5*thickness), 3)
		addBrick(w, xyz(0.7, thickness, 2.6), xy(x, -1.5*thickness), 4)
	}
	_, wheels := addVan(w, 0, Motor{MaxForce: 3000})
	runGainingNoEnergy(t, w, 4, nil)
	for _, joint := range wheels {
		_, wheel := joint.Bodies()
		near(t, "an axle's height", wheel.Position().Y, vanTyreRadius, 0.015)
		near(t, "its distance from the middle", math.Abs(wheel.Position().X), vanWheelbase/2, 0.015)
	}
	runUntilAsleep(t, w, 4)
}

func TestAPyramidOfAThousandCentimetreBlocksStands(t *testing.T) {
	if testing.Short() {
		t.Skip("a thousand bodies")
	}
	// That makes 1,035 squares, or 1,015 cubes on a square base.
	const size, pitch = 0.01, 0.0102
	w, layers := flooredWorld(), map[int]int{2: 45, 3: 14}[dimensions]
	for layer := range layers {
		var places []float64
		for n := range layers - layer {
			places = append(places, pitch*(float64(n)-float64(layers-layer-1)/2))
		}
		for _, x := range places {
			for _, z := range acrossZ(places...) {
				addBrick(w, xyz(size, size, size), xyz(x, size*(float64(layer)+0.5), z), 0.001)
			}
		}
	}
	standsFor(t, w, 2, size*float64(layers))
}

func TestADeckOfCardsKeepsItsHeightAndSleeps(t *testing.T) {
	const count, thickness = 40, 0.0004
	w := flooredWorld()
	var top Body
	for n := range count {
		at := xyz(0.001*math.Sin(float64(n)), thickness*(float64(n)+0.5), 0.001*math.Cos(float64(2*n)))
		top = addSolid(w, geom3.Box{Size: xyz(0.07, thickness, 0.12)}, BodyDef{Position: at, Mass: 0.003}, ShapeDef{Friction: Some(0.35)})
	}
	places := placesNow(w)
	runUntilAsleep(t, w, 5)
	near(t, "the deck's height", top.Position().Y+thickness/2, count*thickness, 0.04*count*thickness)
	near(t, "the greatest shift", places.greatestShift(), 0, 0.002)
}

func TestAStackOfChipsKeepsItsHeightAndSleeps(t *testing.T) {
	const count, thickness = 20, 0.003
	w := flooredWorld()
	for n := range count {
		at := xyz(0.001*math.Sin(float64(n)), thickness*(float64(n)+0.5), 0.001*math.Cos(float64(2*n)))
		addSolid(w, columnOf(0.02, thickness), BodyDef{Position: at, Mass: 0.009}, ShapeDef{Friction: Some(0.4)})
	}
	standsFor(t, w, 2, count*thickness)
	runUntilAsleep(t, w, 3)
}

func TestASlackRopeLeavesATowerOfDiceStanding(t *testing.T) {
	const size, count = 0.016, 8
	w := flooredWorld()
	top, at := addTower(w, 0, size, count)
	hook := w.AddBody(BodyDef{Type: Static, Position: xy(0.2, 0.5)})
	w.AddDistance(hook, top, hook.Position(), at, JointDef{Limits: Limits{Max: Some(2)}})
	standsFor(t, w, 4, size*count)
}

func TestATallTowerOfCompoundBlocksStands(t *testing.T) {
	const count = 24
	w := flooredWorld()
	for n := range count {
		block := w.AddBody(BodyDef{Position: xy(0.05*math.Sin(float64(5*n)), float64(n)+0.5)})
		for _, x := range []float64{-0.4, 0, 0.4} {
			block.AddShape(geom3.Box{Size: xyz(0.4, 1, 1.2)}, ShapeDef{Position: xy(x, 0)})
		}
	}
	standsFor(t, w, 15, count)
}

// Friction at the two pads could bear 12 times the weight.
func TestAPinchedBlockDoesNotCreep(t *testing.T) {
	w := NewWorld(earthDef())
	block := addBrick(w, xyz(0.1, 0.06, 0.06), xy(0, 1), 2)
	for _, side := range []float64{-1, 1} {
		pad := addBrick(w, xyz(0.02, 0.15, 0.15), xy(0.06*side, 1), 0.3)
		w.AddSlider(w.Ground(), pad, pad.Position(), xy(-side, 0), JointDef{Motor: Motor{Speed: 0.1, MaxForce: 200}})
	}
	runFor(w, 0.5)
	gripped := block.Position().Y
	near(t, "the height once it is gripped", gripped, 1, 0.005)
	runFor(w, 5)
	near(t, "the height 5 s later", block.Position().Y, gripped, 0.001)
}
