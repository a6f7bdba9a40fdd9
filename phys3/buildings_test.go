package phys3

import (
	"fmt"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAWeldedSlabHoldsOutAtAnyWidth(t *testing.T) {
	for _, width := range []int{3, 5, 9} {
		t.Run(fmt.Sprintf("%d wide", width), func(t *testing.T) {
			holdsOutFromAWall(t, xyz(0.3, 0.12, 0.3), [3]int{12, 1, width})
		})
	}
}

// The block that is drawn is a little thinner than its neighbours, as the loose ones of a real tower are.
func TestAWoodenTowerStandsWhenALooseBlockIsDrawnOut(t *testing.T) {
	const levels, looseLevel, length, width, height = 14, 4, 0.09, 0.029, 0.018
	w := flooredWorld()
	var loose Body
	for level := range levels {
		for _, side := range []float64{-0.03, 0, 0.03} {
			size, at := xyz(length, height, width), xyz(0, height*(float64(level)+0.5), side)
			if level%2 == 1 {
				size.X, size.Z, at.X, at.Z = width, length, side, 0
			}
			isLoose := level == looseLevel && side == 0
			if isLoose {
				size.Y -= 0.0003
				at.Y -= 0.00015
			}
			block := addSolid(w, geom3.Box{Size: size}, BodyDef{Position: at, Mass: 0.028}, ShapeDef{Friction: Some(0.45)})
			if isLoose {
				loose = block
			}
		}
	}
	places := placesNow(w)
	delete(places, loose)
	runFor(w, 1)
	hand := w.AddBody(BodyDef{Type: Static})
	w.AddSlider(hand, loose, loose.Position(), xy(1, 0), JointDef{Motor: Motor{Speed: 0.08, MaxForce: 10}})
	runFor(w, 1.5)
	near(t, "how far the block is drawn", loose.Position().X, 0.12, 0.005)
	loose.Remove()
	runUntilAsleep(t, w, 3)
	near(t, "the greatest shift of the others", places.greatestShift(), 0, 0.02*levels*height)
}

func TestAnUprightDoorThatOverlapsItsPostSwingsFreely(t *testing.T) {
	for _, kind := range []string{"a static body", "a shape of Ground"} {
		t.Run(kind, func(t *testing.T) {
			const rate = 1.5
			w := flooredWorld()
			post := w.Ground()
			if kind == "a static body" {
				post = w.AddBody(BodyDef{Type: Static})
			}
			post.AddShape(geom3.Box{Size: xyz(0.12, 2.1, 0.12)}, ShapeDef{Position: xy(-0.04, 1.05)})
			def := BodyDef{Position: xy(0.45, 1.02), Velocity: xyz(0, 0, -0.45*rate), AngularVelocity: aboutXYZ(0, rate, 0), Mass: 25}
			door := addSolid(w, geom3.Box{Size: xyz(0.9, 2, 0.04)}, def, ShapeDef{})
			hinge := w.AddHinge(post, door, xy(0, 1.02), xy(0, 1), JointDef{})
			runFor(w, 1)
			near(t, "the angle after 1 s", hinge.Angle(), rate, 0.02)
		})
	}
}
