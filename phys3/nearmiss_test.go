//carom:derive

package phys3

import (
	"fmt"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestPackedAndJointedBodiesPassABlockThatTheyMiss(t *testing.T) {
	// Each fills y from 0 upwards.
	travellers := map[string]func(w *World, velocity geom3.Vec) []Body{
		"packed": func(w *World, velocity geom3.Vec) []Body {
			return addBlock(w, xy(0, 0.125), 4, 0.25, BodyDef{Velocity: velocity})
		},
		"jointed": func(w *World, velocity geom3.Vec) (links []Body) {
			for n := range 4 {
				links = append(links, addSolid(w, ballOf(0.2), BodyDef{Position: xy(0.5*float64(n), 0.2), Velocity: velocity}, ShapeDef{}))
				if n > 0 {
					addPin(w, links[n-1], links[n], xy(0.5*float64(n)-0.25, 0.2), JointDef{})
				}
			}
			return links
		},
	}
	for name, add := range travellers {
		for _, speed := range []float64{6, 35, 140} {
			t.Run(fmt.Sprint(name, "/", speed), func(t *testing.T) {
				for _, x := range []float64{3, 3.2, 3.4} {
					w := NewWorld(WorldDef{})
					w.Ground().AddShape(cubeOf(0.5), ShapeDef{Position: xy(x, -0.27)})
					bodies := add(w, xy(speed, 0))
					runEach(w, 0.75, func() {
						for hit := range w.Impacts() {
							t.Fatalf("an impact is reported at %v", hit.Point)
						}
					})
					for _, b := range bodies {
						nearVec(t, "a velocity", b.Velocity(), xy(speed, 0), 1e-4*speed)
					}
				}
			})
		}
	}
}

func TestAVanPassesAPostThatItMisses(t *testing.T) {
	if dimensions == 2 {
		t.Skip("nothing stands beside a road in the plane")
	}
	const speed = 32
	for _, x := range []float64{12, 12.2, 12.4} {
		w := flooredWorld()
		w.Ground().AddShape(geom3.Box{Size: xyz(0.15, 1.2, 0.15)}, ShapeDef{Position: xyz(x, 0.6, 1.14)}) // 4 cm from the tyres
		van, _ := addVan(w, speed, Motor{})
		runFor(w, 1)
		nearVec(t, "the van's velocity", van.Velocity(), xy(speed, 0), 0.005*speed)
	}
}

func TestAFastVanRollsOverALip(t *testing.T) {
	const speed = 48
	for _, x := range []float64{30, 30.25, 30.5} {
		w := flooredWorld()
		w.Ground().AddShape(geom3.Box{Size: xyz(8, 0.003, 0.8)}, ShapeDef{Position: xyz(x, 0.0015, 0.9)})
		van, _ := addVan(w, speed, Motor{})
		highest := 0.0
		runEach(w, 1.5, func() { highest = max(highest, van.Position().Y) })
		near(t, "the van's greatest height", highest, 0.9, 0.15)
		near(t, "its speed", van.Velocity().X, speed, 0.02*speed)
	}
}
