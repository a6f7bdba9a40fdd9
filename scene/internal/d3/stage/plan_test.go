//carom:derive

package stage

import (
	"image/color"
	"reflect"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// read reads a scene's keys, in which ";]" ends a vector that is given by its x and y.
func read(keys string) (*Plan, error) {
	document := doc.Parse("f", []byte("{"+strings.ReplaceAll(keys, ";]", vectorEnd)+"}"))
	root := document.Root().Object()
	plan := Read(root)
	root.End()
	return plan, document.Err()
}

func mustRead(t *testing.T, keys string) *Plan {
	t.Helper()
	plan, err := read(keys)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

func withBody(keys string) string { return `"bodies": [{` + keys + `}]` }

func withShape(keys string) string {
	return withBody(`"type": "static", "shapes": [{` + keys + `}]`)
}

func withActions(actions string) string {
	return `"bodies": [{"name": "ball"}, {"name": "wall", "type": "static"}], "actions": [` + actions + `]`
}

func firstBody(p *Plan) *body { return p.parts[0].(*body) }

func expectEqual[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

// expectRefused takes the start of each message, from the path on, and the keys that earn it.
func expectRefused(t *testing.T, cases map[string]string) {
	t.Helper()
	for want, keys := range cases {
		if _, err := read(keys); err == nil || !strings.Contains(err.Error(), ": "+want) {
			t.Errorf("%s\n got %v\nwant %s", keys, err, want)
		}
	}
}

func TestAbsentKeysLeaveTheEnginesDefaults(t *testing.T) {
	plan := mustRead(t, withBody(`"shapes": [{"type": "capsule", "radius": 1, "length": 2}]`))
	expectEqual(t, plan.world, phys3.WorldDef{Gravity: geom3.Vec{Y: -9.81}})
	expectEqual(t, firstBody(plan), &body{shapes: []shape{{geometry: geom3.Capsule{Radius: 1, Length: 2}}}})
}

func TestWorldKeysReachTheDef(t *testing.T) {
	plan := mustRead(t, `"gravity": [1, 2;], "substeps": 7, "substepLimit": 56, "sleep": false`)
	expectEqual(t, plan.world, phys3.WorldDef{Gravity: geom3.Vec{X: 1, Y: 2}, Substeps: 7, SubstepLimit: 56, NoSleep: true})
}

func TestBodyKeysReachTheDef(t *testing.T) {
	for keys, want := range map[string]phys3.BodyDef{
		`"type": "Kinematic", "position": [1, 2;], "velocity": [3, 4;]`: {
			Type: phys3.Kinematic, Position: geom3.Vec{X: 1, Y: 2}, Velocity: geom3.Vec{X: 3, Y: 4},
		},
		`"type": "static", "velocity": [0, 0;]`:              {Type: phys3.Static},
		`"mass": 5, "linearDamping": 6, "angularDamping": 7`: {Mass: 5, LinearDamping: 6, AngularDamping: 7},
		`"gravityScale": 0`:                                  {GravityScale: phys3.Some(0)},
		`"locks": ["X", "y"]`:                                {Locks: phys3.LockX | phys3.LockY},
		`"fixedRotation": true`:                              {FixedRotation: true},
		`"asleep": true`:                                     {Asleep: true},
		`"noSleep": true`:                                    {NoSleep: true},
		`"disabled": true`:                                   {Disabled: true},
	} {
		expectEqual(t, firstBody(mustRead(t, withBody(keys))).def, want)
	}
}

func TestShapeKeysReachTheDef(t *testing.T) {
	plan := mustRead(t, withShape(`"type": "plane", "normal": [0, 2;], "position": [1, 2;], "density": 3,
		"friction": 0, "restitution": 0.5, "sensor": true, "conveyor": [4, 0;], "oneWay": [0, 1;],
		"layers": [1, 63], "ignores": [2], "group": -5, "disabled": true, "color": "red"`))
	expectEqual(t, firstBody(plan).shapes[0], shape{
		geometry: geom3.Plane{Normal: geom3.Vec{Y: 2}},
		def: phys3.ShapeDef{
			Position: geom3.Vec{X: 1, Y: 2}, Density: phys3.Some(3), Friction: phys3.Some(0), Restitution: 0.5,
			Sensor: true, Disabled: true, Conveyor: geom3.Vec{X: 4}, OneWay: geom3.Vec{Y: 1},
			Filter: phys3.Filter{Layers: phys3.Layer(1) | phys3.Layer(63), Ignores: phys3.Layer(2), Group: -5},
		},
		color: color.NRGBA{R: 255, A: 255}, colored: true,
	})
}

func TestMistakesInBodiesAndShapesAreNamed(t *testing.T) {
	const rod = `"type": "capsule", "radius": 1, "length": 1, `
	expectRefused(t, map[string]string{
		`gravity`:                              `"gravity": [0, 1e10;]`,
		`substeps: must be a whole number`:     `"substeps": 0`,
		`substepLimit: must be a whole number`: `"substepLimit": 0`,
		`substepLimit: must be a whole`:        `"substepLimit": 4097`,
		`unknown key "bodys"; did you mean "b`: `"bodys": []`,

		`bodies[1].name: the name "a" is already taken`:           `"bodies": [{"name": "a"}, {"name": "a"}]`,
		`bodies[0].type: unknown body type "statik"; did you`:     withBody(`"type": "statik"`),
		`bodies[0].position: must be a list of`:                   withBody(`"position": [1, 2, 3, 4]`),
		`bodies[0].position`:                                      withBody(`"position": [1e13, 0;]`),
		`bodies[0].velocity`:                                      withBody(`"type": "static", "velocity": [1, 0;]`),
		`bodies[0].mass: must be positive, got 0`:                 withBody(`"mass": 0`),
		`bodies[0].linearDamping: must`:                           withBody(`"linearDamping": -1`),
		`bodies[0].locks[0]: unknown lock "w"; the choices are x`: withBody(`"locks": ["w"]`),
		`bodies[0].shapes[0].type: a plane cannot be on a dynam`:  withBody(`"shapes": [{"type": "plane", "normal": [0, 1;]}]`),

		`bodies[0].shapes[0]: the key "type" is missing`:       withShape(`"radius": 1`),
		`bodies[0].shapes[0]: unknown key "tpye"; did you`:     withShape(`"radius": 1, "tpye": "capsule"`),
		`bodies[0].shapes[0]: the key "size" is missing`:       withShape(`"type": "box"`),
		`bodies[0].shapes[0].type: unknown 3D shape type "x"`:  withShape(`"type": "x"`),
		`bodies[0].shapes[0].radius: must be positive, got -1`: withShape(`"type": "capsule", "radius": -1, "length": 1`),
		`bodies[0].shapes[0].length: must be`:                  withShape(`"type": "capsule", "radius": 1, "length": 1e13`),
		`bodies[0].shapes[0].size[1]: must be positive, got 0`: withShape(`"type": "box", "size": [1, 0;]`),
		`bodies[0].shapes[0].normal: must not be zero`:         withShape(`"type": "plane", "normal": [0, 0;]`),
		`bodies[0].shapes[0].friction: must`:                   withShape(rod + `"friction": -1`),
		`bodies[0].shapes[0].layers: must name at least one`:   withShape(rod + `"layers": []`),
		`bodies[0].shapes[0].ignores[0]: must be a whole numb`: withShape(rod + `"ignores": [64]`),
	})
}

func TestMistakesInActionsAreNamed(t *testing.T) {
	const remove = `{"step": 1, "remove": "ball"}`
	expectRefused(t, map[string]string{
		`actions[0].remove: nothing is named "bal"; did you mean "ball"?`: withActions(`{"step": 1, "remove": "bal"}`),

		`actions[1].remove: "ball" is already removed`: withActions(remove + "," + remove),
		`actions[0].set: "ball" is already removed`:    withActions(`{"step": 2, "set": "ball", "position": [0, 0;]},` + remove),
		`actions[0]: the key "step" is missing`:        withActions(`{"remove": "ball"}`),
		`actions[0].step: must be a whole number`:      withActions(`{"step": -1, "remove": "ball"}`),
		`actions[0]: does nothing`:                     withActions(`{"step": 1}`),
		`actions[0]: unknown key "remvoe"; did you`:    withActions(`{"step": 1, "remvoe": "ball"}`),
		`actions[0]: has both "remove" and "gravity"`:  withActions(`{"step": 1, "remove": "ball", "gravity": [0, 0;]}`),
		`actions[0]: sets nothing`:                     withActions(`{"step": 1, "set": "ball"}`),
		`actions[0].velocity: "wall" is static`:        withActions(`{"step": 1, "set": "wall", "velocity": [0, 0;]}`),
		`actions[0].position`:                          withActions(`{"step": 1, "set": "ball", "position": [1e13, 0;]}`),
		`actions[0].gravity`:                           withActions(`{"step": 1, "gravity": [1e10, 0;]}`),
	})
}

func TestActionsRunByStepThenAsListed(t *testing.T) {
	s, err := mustRead(t, withActions(`
		{"step": 9, "remove": "ball"},
		{"step": 2, "gravity": [1, 0;]},
		{"step": 0, "set": "ball", "position": [1, 2;], "velocity": [3, 4;]},
		{"step": 2, "gravity": [2, 0;]}`)).Build(0)
	if err != nil {
		t.Fatal(err)
	}
	ball, _ := s.Body("ball")
	s.Act(0)
	s.Act(1)
	expectEqual(t, []geom3.Vec{ball.Position(), ball.Velocity(), s.World.Gravity()}, []geom3.Vec{{X: 1, Y: 2}, {X: 3, Y: 4}, {Y: -9.81}})
	s.Act(2)
	expectEqual(t, s.World.Gravity(), geom3.Vec{X: 2})
	expectEqual(t, ball.Valid(), true)
	s.Act(9)
	expectEqual(t, ball.Valid(), false)
}

func TestActionsPassOverABodyThatTheGameRemoved(t *testing.T) {
	s, err := mustRead(t, withActions(`{"step": 0, "set": "ball", "position": [1, 2;]}, {"step": 0, "remove": "ball"}`)).Build(0)
	if err != nil {
		t.Fatal(err)
	}
	ball, _ := s.Body("ball")
	ball.Remove()
	heir := s.World.AddBody(phys3.BodyDef{}) // likely to take over its slot
	s.Act(0)
	expectEqual(t, heir.Position(), geom3.Vec{})
	if _, found := s.Body("ball"); found {
		t.Error("the removed body is still found by name")
	}
}

func TestAVelocityIsNotSetOnABodyThatTheGameMadeStatic(t *testing.T) {
	s, err := mustRead(t, withActions(`{"step": 0, "set": "ball", "velocity": [1, 2;]}`)).Build(0)
	if err != nil {
		t.Fatal(err)
	}
	ball, _ := s.Body("ball")
	ball.SetType(phys3.Static)
	s.Act(0)
	expectEqual(t, ball.Velocity(), geom3.Vec{})
}

const groundBody = `"bodies": [{"name": "g", "type": "static", "ground": true, "position": [1, 2;], "tag": 7,
	"shapes": [{"type": "plane", "normal": [0, 1;]}]}]`

func TestABodyMayBeTheWorldsGround(t *testing.T) {
	s, err := mustRead(t, groundBody).Build(0)
	if err != nil {
		t.Fatal(err)
	}
	g, _ := s.Body("g")
	expectEqual(t, g == s.World.Ground() && hasShapes(g), true)
	expectEqual(t, g.Position(), geom3.Vec{X: 1, Y: 2})
	expectEqual(t, g.Tag(), uint64(7))
}

func TestMistakesWithTheGroundAreNamed(t *testing.T) {
	const ground = `{"type": "static", "ground": true}`
	expectRefused(t, map[string]string{
		`bodies[0].ground: is only for a static body`:  withBody(`"ground": true`),
		`bodies[1].ground: another body is the ground`: `"bodies": [` + ground + `,` + ground + `]`,
		`joints[0].b: must not be the ground`:          groundBody + `, "joints": [{"type": "weld", "b": "g", "anchor": [0, 0;]}]`,
		`actions[0].remove: "g" is the ground`:         groundBody + `, "actions": [{"step": 1, "remove": "g"}]`,
		`actions[0].blast.body: "g" is the ground`:     groundBody + `, "actions": [{"step": 1, "blast": {"body": "g", "radius": 1, "impulse": 1}}]`,
	})
}
