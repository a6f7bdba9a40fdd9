package stage

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

const vectorEnd = ", 0]"

func TestEverySpellingOfAQuarterTurnAgrees(t *testing.T) {
	for _, rotation := range []string{
		`[0, 0, 1, 1]`,
		`{"axis": [0, 0, 5], "angle": "90deg"}`,
		`{"axis": [0, 0, -1], "angle": -1.5707963267948966}`,
	} {
		b := firstBody(mustRead(t, withBody(`"rotation": `+rotation+`, "shapes": [{"type": "sphere", "radius": 1, "rotation": `+rotation+`}]`)))
		for _, rot := range []geom3.Rot{b.def.Rotation, b.shapes[0].def.Rotation} {
			if got := rot.Apply(geom3.V(1, 0, 0)); got.Dist(geom3.V(0, 1, 0)) > 1e-15 {
				t.Errorf("%s takes x to %v", rotation, got)
			}
		}
	}
}

func TestSpinsAndLocksHaveThreeAxes(t *testing.T) {
	def := firstBody(mustRead(t, withBody(`"angularVelocity": [1, 2, "180deg"], "locks": ["z", "rotationY"]`))).def
	expectEqual(t, def, phys3.BodyDef{AngularVelocity: geom3.V(1, 2, math.Pi), Locks: phys3.LockZ | phys3.LockRotationY})
}

func TestEachGeometryIsRead(t *testing.T) {
	hull, err := geom3.NewHull([]geom3.Vec{{}, {X: 1}, {Y: 2}, {Z: 3}})
	if err != nil {
		t.Fatal(err)
	}
	for keys, want := range map[string]geom3.Geometry{
		`"type": "sphere", "radius": 2`:                                          geom3.Sphere{Radius: 2},
		`"type": "box", "size": [1, 2, 3]`:                                       geom3.Box{Size: geom3.V(1, 2, 3)},
		`"type": "cylinder", "radius": 1, "length": 2`:                           geom3.Cylinder{Radius: 1, Length: 2},
		`"type": "hull", "points": [[0, 0, 0], [1, 0, 0], [0, 2, 0], [0, 0, 3]]`: hull,
	} {
		expectEqual(t, firstBody(mustRead(t, withShape(keys))).shapes[0].geometry, want)
	}
}

func TestMistakesOfSpaceAreNamed(t *testing.T) {
	expectRefused(t, map[string]string{
		`bodies[0].rotation: must be a quaternion`:       withBody(`"rotation": [0, 90, 0]`),
		`bodies[0].rotation: must not be all zeros`:      withBody(`"rotation": [0, 0, 0, 0]`),
		`bodies[0].rotation.axis: must not be zero`:      withBody(`"rotation": {"axis": [0, 0, 0], "angle": 1}`),
		`bodies[0].rotation: the key "angle" is missing`: withBody(`"rotation": {"axis": [0, 0, 1]}`),
		`bodies[0].shapes[0]: the key "points" is missi`: withShape(`"type": "hull"`),
		`bodies[0].shapes[0].points: `:                   withShape(`"type": "hull", "points": [[0, 0;], [1, 0;], [0, 1;], [1, 1;]]`),
	})
}
