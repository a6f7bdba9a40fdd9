//carom:derive

package phys3

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A dormitory is two crates asleep on a shelf, and a third asleep far away.
type dormitory struct {
	w                          *World
	shelf, lower, upper, other Body
}

func newDormitory(t *testing.T, shelfType BodyType) dormitory {
	w := NewWorld(earthDef())
	w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(50, -0.5)})
	shelf := addSolid(w, boxOf(4, 1), BodyDef{Type: shelfType, Position: xy(0, -0.5)}, ShapeDef{})
	d := dormitory{w, shelf, addCrate(w, xy(0, 0.5)), addCrate(w, xy(0, 1.5)), addCrate(w, xy(50, 0.5))}
	runUntilAsleep(t, w, 2)
	return d
}

// Each of these leaves the upper crate without support.
var lossesOfSupport = map[string]func(d dormitory){
	"the shelf is removed":          func(d dormitory) { d.shelf.Remove() },
	"the shelf is disabled":         func(d dormitory) { d.shelf.SetEnabled(false) },
	"the shelf is teleported":       func(d dormitory) { d.shelf.SetPosition(xy(0, 20)) },
	"the shelf turns dynamic":       func(d dormitory) { d.shelf.SetType(Dynamic) },
	"its shape is removed":          func(d dormitory) { shapeOf(d.shelf).Remove() },
	"its shape is disabled":         func(d dormitory) { shapeOf(d.shelf).SetEnabled(false) },
	"its shape moves":               func(d dormitory) { shapeOf(d.shelf).SetDef(ShapeDef{Position: xy(9, 0)}) },
	"its shape becomes a sensor":    func(d dormitory) { shapeOf(d.shelf).SetDef(ShapeDef{Sensor: true}) },
	"its shape becomes one-way":     func(d dormitory) { shapeOf(d.shelf).SetDef(ShapeDef{OneWay: xy(0, -1)}) },
	"its shape ignores the crates":  func(d dormitory) { shapeOf(d.shelf).SetFilter(Filter{Ignores: Layer(0)}) },
	"its shape shrinks":             func(d dormitory) { shapeOf(d.shelf).SetGeometry(boxOf(4, 0.01)) },
	"the lower crate is removed":    func(d dormitory) { d.lower.Remove() },
	"the lower crate is disabled":   func(d dormitory) { d.lower.SetEnabled(false) },
	"the lower crate is teleported": func(d dormitory) { d.lower.SetPosition(xy(-20, 0)) },
	"the lower crate is bared":      func(d dormitory) { shapeOf(d.lower).Remove() },
	"the upper crate is lifted":     func(d dormitory) { d.upper.SetPosition(xy(0, 9)) },
	"the upper crate ignores all":   func(d dormitory) { shapeOf(d.upper).SetFilter(Filter{Ignores: Layer(0)}) },
}

func TestSleepersFallAtOnceWhenTheirSupportGoes(t *testing.T) {
	for name, change := range lossesOfSupport {
		t.Run(name, func(t *testing.T) {
			for _, kind := range []BodyType{Static, Kinematic} {
				d := newDormitory(t, kind)
				change(d)
				runFor(d.w, 0.2)
				near(t, "over a "+kind.String()+" shelf, the upper crate's speed", d.upper.Velocity().Y, -0.2*earthG, 0.1)
				if !d.other.Asleep() {
					t.Error("a distant crate woke too")
				}
			}
		})
	}
}

func TestSleepersWakeForEveryOtherCause(t *testing.T) {
	causes := map[string]func(d dormitory){
		"Wake":                func(d dormitory) { d.lower.Wake() },
		"a force":             func(d dormitory) { d.lower.ApplyForce(xy(1e-3, 0)) },
		"a force at a point":  func(d dormitory) { d.lower.ApplyForceAt(xy(1e-3, 0), xy(0, 1)) },
		"a torque":            func(d dormitory) { d.lower.ApplyTorque(aboutZ(1e-3)) },
		"an impulse":          func(d dormitory) { d.lower.ApplyImpulse(xy(1e-3, 0)) },
		"an angular impulse":  func(d dormitory) { d.lower.ApplyAngularImpulse(aboutZ(1e-3)) },
		"a velocity":          func(d dormitory) { d.lower.SetVelocity(xy(1e-3, 0)) },
		"a spin":              func(d dormitory) { d.lower.SetAngularVelocity(aboutZ(1e-3)) },
		"a rotation":          func(d dormitory) { d.lower.SetRotation(turnedBy(1e-3)) },
		"a new def":           func(d dormitory) { d.lower.SetDef(BodyDef{Position: d.lower.Position(), Mass: 9}) },
		"a new shape":         func(d dormitory) { d.lower.AddShape(ballOf(0.1), ShapeDef{Position: xy(2, 0)}) },
		"a new density":       func(d dormitory) { shapeOf(d.lower).SetDef(ShapeDef{Density: Some(2)}) },
		"gravity":             func(d dormitory) { d.w.SetGravity(xy(1e-3, -earthG)) },
		"the shelf's grip":    func(d dormitory) { shapeOf(d.shelf).SetDef(ShapeDef{Friction: Some(0)}) },
		"a starting conveyor": func(d dormitory) { shapeOf(d.shelf).SetDef(ShapeDef{Conveyor: xy(1, 0)}) },
		"the shelf's motion":  func(d dormitory) { d.shelf.SetVelocity(xy(0, -1e-3)) },
		"the shelf's spin":    func(d dormitory) { d.shelf.SetAngularVelocity(aboutZ(1e-3)) },
		"the shelf's move":    func(d dormitory) { d.shelf.MoveTo(geom3.Pose{Position: xy(1, -0.5)}, 9) },
		"a new dynamic body":  func(d dormitory) { addCrate(d.w, xy(0.9, 0.5)) },
		"a new static shape":  func(d dormitory) { d.w.Ground().AddShape(cubeOf(1), ShapeDef{Position: xy(0.9, 0.5)}) },
		"a new plane":         func(d dormitory) { d.w.Ground().AddShape(geom3.Plane{Normal: xy(1, 0)}, ShapeDef{}) },
		"a wall that is moved in": func(d dormitory) {
			addSolid(d.w, cubeOf(1), BodyDef{Type: Static, Position: xy(9, 9)}, ShapeDef{}).SetPosition(xy(0.9, 0.5))
		},
		"a wall that is enabled": func(d dormitory) {
			addSolid(d.w, cubeOf(1), BodyDef{Type: Kinematic, Position: xy(0.9, 0.5), Disabled: true}, ShapeDef{}).SetEnabled(true)
		},
		"a thrown ball": func(d dormitory) {
			addSolid(d.w, ballOf(0.1), BodyDef{Position: xy(-0.7, 0.5), Velocity: xy(9, 0)}, ShapeDef{})
		},
		"a kinematic pusher": func(d dormitory) {
			addSolid(d.w, ballOf(0.1), BodyDef{Type: Kinematic, Position: xy(-0.7, 0.5), Velocity: xy(9, 0)}, ShapeDef{})
		},
	}
	for name, cause := range causes {
		d := newDormitory(t, Kinematic)
		cause(d)
		d.w.Step(tick)
		if d.lower.Asleep() || d.upper.Asleep() || d.other.Asleep() == (name == "gravity") {
			t.Errorf("after %s, asleep are: lower %v, upper %v, distant %v", name, d.lower.Asleep(), d.upper.Asleep(), d.other.Asleep())
		}
	}
}

func TestSleepersStayPutThroughWhatCannotMoveThem(t *testing.T) {
	trifles := map[string]func(d dormitory){
		"no force":         func(d dormitory) { d.lower.ApplyForce(geom3.Vec{}) },
		"no velocity":      func(d dormitory) { d.lower.SetVelocity(geom3.Vec{}) },
		"the same pose":    func(d dormitory) { d.shelf.SetPose(d.shelf.Pose()) },
		"the same gravity": func(d dormitory) { d.w.SetGravity(d.w.Gravity()) },
		"the same filter":  func(d dormitory) { shapeOf(d.lower).SetFilter(Filter{}) },
		"a move to here":   func(d dormitory) { d.shelf.MoveTo(d.shelf.Pose(), 1) },
		"new tags":         func(d dormitory) { d.lower.SetTag(1); shapeOf(d.lower).SetTag(2) },
		"a sensor":         func(d dormitory) { d.w.Ground().AddShape(cubeOf(3), ShapeDef{Sensor: true}) },
		"an ignored body": func(d dormitory) {
			addSolid(d.w, cubeOf(1), BodyDef{Position: xy(0, 2)}, ShapeDef{Filter: Filter{Ignores: Layer(0)}})
		},
	}
	for name, trifle := range trifles {
		d := newDormitory(t, Kinematic)
		before := d.upper.Pose()
		trifle(d)
		runFor(d.w, 0.1)
		if !d.upper.Asleep() || d.upper.Pose() != before {
			t.Errorf("%s woke the crates", name)
		}
	}
}

func TestAStackSleepsInOneStepAndWakesWithoutAJolt(t *testing.T) {
	d := newDormitory(t, Static)
	if slept := slices.Collect(d.w.FellAsleep()); slices.Contains(slept, d.lower) != slices.Contains(slept, d.upper) {
		t.Error("the two crates fell asleep in different steps")
	}
	before := d.upper.Position()
	d.lower.Wake()
	runEach(d.w, 0.2, func() { nearVec(t, "the upper crate", d.upper.Position(), before, 1e-5) })
}

func TestABallOnTheSlightestSlopeNeverSleeps(t *testing.T) {
	for _, speed := range []float64{0, -0.05} { // the second turns round
		w, along, _ := slopedWorld(0.2, ShapeDef{})
		ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(0, 0.5), Velocity: xy(speed, 0), AngularVelocity: aboutZ(-2 * speed)}, ShapeDef{})
		runFor(w, 6)
		near(t, "speed", ball.Velocity().X, speed+6*along/(1+ballInertiaShare), 0.002)
	}
}

func TestASlowDriftThroughSpaceNeverSleeps(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(0.001, 0)}, ShapeDef{})
	runFor(w, 5)
	near(t, "x", b.Position().X, 0.005, 1e-12)
}

func TestNoSleepKeepsAwakeAllThatABodyTouchesUntilTheyPart(t *testing.T) {
	w := flooredWorld()
	lower, apart := addCrate(w, xy(0, 0.5)), addCrate(w, xy(5, 0.5))
	upper := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 1.5), NoSleep: true}, ShapeDef{})
	runFor(w, 2)
	if lower.Asleep() || upper.Asleep() || !apart.Asleep() {
		t.Errorf("asleep are: lower %v, upper %v, apart %v", lower.Asleep(), upper.Asleep(), apart.Asleep())
	}
	upper.SetPosition(xy(-5, 0.5))
	runFor(w, 1)
	if !lower.Asleep() || upper.Asleep() {
		t.Errorf("once parted, asleep are: lower %v, upper %v", lower.Asleep(), upper.Asleep())
	}
}

func TestNothingSleepsInAWorldWithNoSleep(t *testing.T) {
	w := NewWorld(WorldDef{NoSleep: true})
	b := addSolid(w, cubeOf(1), BodyDef{Asleep: true}, ShapeDef{})
	runFor(w, 2)
	if b.Asleep() {
		t.Error("it sleeps")
	}
}

func TestAStackThatStartsAsleepHangsUntilItsFootIsTakenAway(t *testing.T) {
	w := NewWorld(earthDef())
	var crates []Body
	for n := range 4 {
		crates = append(crates, addSolid(w, cubeOf(1), BodyDef{Position: xy(0, float64(n)), Asleep: true}, ShapeDef{}))
	}
	runFor(w, 1)
	nearVec(t, "the sleeping top", crates[3].Position(), xy(0, 3), 0)
	crates[0].Remove()
	runFor(w, 0.5)
	near(t, "the top's speed", crates[3].Velocity().Y, -earthG/2, 0.01)
}
