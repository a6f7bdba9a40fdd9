//carom:derive

package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// onEachFloorOfGround runs a test in worlds whose Ground has a floor at y = 0, to 6 m from the origin or more.
func onEachFloorOfGround(t *testing.T, test func(t *testing.T, w *World)) {
	for _, c := range []struct {
		name     string
		geometry geom3.Geometry
		at       geom3.Vec
	}{
		{"plane", geom3.Plane{Normal: xy(0, 1)}, origin},
		{"box", geom3.Box{Size: xyz(12, 1, 12)}, xy(0, -0.5)},
		{"terrain", terrainOf(6, 2, func(_, _ float64) float64 { return 0 }), xyz(-6, 0, -6)},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := NewWorld(earthDef())
			w.Ground().AddShape(c.geometry, ShapeDef{Position: c.at})
			test(t, w)
		})
	}
}

func TestACrateOnASlackRopeToGroundStandsOnGroundsFloor(t *testing.T) {
	for _, c := range []struct {
		name        string
		hook, crate geom3.Vec
	}{
		{"dropped under a hook", xy(0, 3), xy(0, 1.2)},
		{"standing under a hook", xy(0, 3), xy(0, 0.5)},
		{"tied to a point of the floor", xy(2, 0), xy(0, 0.5)},
	} {
		t.Run(c.name, func(t *testing.T) {
			onEachFloorOfGround(t, func(t *testing.T, w *World) {
				crate := addCrate(w, c.crate)
				w.AddDistance(w.Ground(), crate, c.hook, c.crate, JointDef{Limits: Limits{Max: Some(5)}})
				runFor(w, 2)
				nearVec(t, "the crate's place", crate.Position(), xy(0, 0.5), 0.01)
			})
		})
	}
}

// fallsLikeADrawbridge hinges a level door inside a post, and checks that it swings freely until its far edge meets the floor.
func fallsLikeADrawbridge(t *testing.T, w *World, post Body) {
	t.Helper()
	const length, thickness, height = 1.2, 0.06, 0.7
	post.AddShape(geom3.Box{Size: xyz(0.2, 1, 1)}, ShapeDef{Position: xy(-0.05, 0.52)})
	door := addBrick(w, xyz(length, thickness, 0.8), xy(length/2, height), 15)
	hinge := addHinge(w, post, door, xy(0, height), JointDef{})

	// While the angle is small, the torque of the weight is steady.
	const early = 0.2 // s
	acceleration := earthG * length / 2 / (length*length/3 + thickness*thickness/12)
	runFor(w, early)
	near(t, "the early angle", hinge.Angle(), -acceleration*early*early/2, 0.015)

	runFor(w, 2)
	near(t, "the height of the far edge", door.Pose().Apply(xy(length/2, -thickness/2)).Y, 0, 0.01)
	near(t, "the gap at the hinge", hinge.Travel(), 0, 0.005)
}

func TestADoorThatOverlapsAStaticPostSwingsDownToTheFloor(t *testing.T) {
	onEachFloorOfGround(t, func(t *testing.T, w *World) {
		fallsLikeADrawbridge(t, w, w.AddBody(BodyDef{Type: Static}))
	})
}

func TestADoorThatOverlapsAPostOfGroundSwingsDownToGroundsFloor(t *testing.T) {
	onEachFloorOfGround(t, func(t *testing.T, w *World) {
		fallsLikeADrawbridge(t, w, w.Ground())
	})
}
