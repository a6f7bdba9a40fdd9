package stage

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
)

const vectorEnd = "]"

func TestRotationsAndSpinsAreAngles(t *testing.T) {
	def := firstBody(mustRead(t, withBody(`"rotation": 0.5, "angularVelocity": "180deg"`))).def
	expectEqual(t, def, phys2.BodyDef{Rotation: geom2.Turn(0.5), AngularVelocity: math.Pi})
}

const triangle = `"type": "polygon", "points": [[0, 0], [1, 0], [0, 2]]`

func TestEachGeometryIsRead(t *testing.T) {
	polygon, err := geom2.NewPolygon([]geom2.Vec{{}, {X: 1}, {Y: 2}})
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]geom2.Geometry{
		`"type": "circle", "radius": 2`:                 geom2.Circle{Radius: 2},
		`"type": "box", "size": [1, 2]`:                 geom2.Box{Size: geom2.V(1, 2)},
		`"type": "segment", "points": [[1, 2], [3, 4]]`: geom2.Segment{A: geom2.V(1, 2), B: geom2.V(3, 4)},
		triangle:                     polygon,
		triangle + `, "radius": 0.1`: polygon.Rounded(0.1),
	} {
		expectEqual(t, firstBody(mustRead(t, withShape(keys))).shapes[0].geometry, want)
	}
}

func TestMistakesOfThePlaneAreNamed(t *testing.T) {
	expectRefused(t, map[string]string{
		`bodies[0].rotation: must be an angle`:             withBody(`"rotation": [0, 0, 0, 1]`),
		`bodies[0].locks[0]: unknown lock "z"`:             withBody(`"locks": ["z"]`),
		`bodies[0].shapes[0].radius: must not be negative`: withShape(triangle + `, "radius": -1`),
		`bodies[0].shapes[0].points: `:                     withShape(`"type": "polygon", "points": [[0, 0], [1, 1], [2, 2]]`),
		`bodies[0].shapes[0].points: must be a list of 2`:  withShape(`"type": "segment", "points": [[0, 0]]`),
		`bodies[0].shapes[0].points: the two points must`:  withShape(`"type": "segment", "points": [[1, 0], [1, 0]]`),
	})
}
