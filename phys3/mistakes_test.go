//carom:derive

package phys3

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestABadDefPanicsAndValidateNamesTheSameField(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	type validator interface{ Validate() error }
	for field, defs := range map[string][]validator{
		"Gravity":           {WorldDef{Gravity: xy(0, nan)}, WorldDef{Gravity: xy(1e30, 0)}},
		"Substeps":          {WorldDef{Substeps: -1}, WorldDef{Substeps: MaxSubsteps + 1}},
		"SubstepLimit":      {WorldDef{SubstepLimit: -1}, WorldDef{SubstepLimit: MaxSubstepLimit + 1}},
		"Workers":           {WorldDef{Workers: -1}},
		"MinImpactSpeed":    {WorldDef{MinImpactSpeed: Some(-1)}},
		"Type":              {BodyDef{Type: 3}},
		"Position":          {BodyDef{Position: xy(nan, 0)}, BodyDef{Position: xy(0, -1e30)}, ShapeDef{Position: xy(inf, 0)}},
		"Rotation":          {BodyDef{Rotation: turnedBy(nan)}, ShapeDef{Rotation: turnedBy(inf)}},
		"Velocity":          {BodyDef{Velocity: xy(inf, 0)}, BodyDef{Type: Static, Velocity: xy(1, 0)}},
		"AngularVelocity":   {BodyDef{AngularVelocity: aboutZ(nan)}, BodyDef{Type: Static, AngularVelocity: aboutZ(1)}},
		"Mass":              {BodyDef{Mass: -1}, BodyDef{Mass: inf}},
		"LinearDamping":     {BodyDef{LinearDamping: -1}},
		"AngularDamping":    {BodyDef{AngularDamping: nan}},
		"GravityScale":      {BodyDef{GravityScale: Some(nan)}},
		"Locks":             {BodyDef{Locks: 128}},
		"Density":           {ShapeDef{Density: Some(-1)}},
		"Friction":          {ShapeDef{Friction: Some(nan)}, ShapeDef{Friction: Some(-0.1)}},
		"Restitution":       {ShapeDef{Restitution: 1.1}, ShapeDef{Restitution: -0.1}},
		"RollingResistance": {ShapeDef{RollingResistance: -1}},
		"Conveyor":          {ShapeDef{Conveyor: xy(nan, 0)}},
		"OneWay":            {ShapeDef{OneWay: xy(0, inf)}},
	} {
		for _, def := range defs {
			if err := def.Validate(); err == nil || !strings.HasPrefix(err.Error(), field+":") {
				t.Errorf("%+v gives the error %v, want one about %s", def, err, field)
			}
			w := NewWorld(WorldDef{})
			b := addCrate(w, geom3.Vec{})
			before := w.Hash()
			switch def := def.(type) {
			case WorldDef:
				panicsNaming(t, func() { NewWorld(def) }, "NewWorld", field)
			case BodyDef:
				panicsNaming(t, func() { w.AddBody(def) }, "AddBody", field)
				panicsNaming(t, func() { b.SetDef(def) }, "SetDef", field)
			case ShapeDef:
				panicsNaming(t, func() { b.AddShape(cubeOf(1), def) }, "AddShape", field)
				panicsNaming(t, func() { shapeOf(b).SetDef(def) }, "SetDef", field)
			}
			if w.Hash() != before {
				t.Errorf("refusing %+v changed the world", def)
			}
		}
	}
}

func TestABadArgumentPanicsWithTheCallAndTheCauseAndChangesNothing(t *testing.T) {
	w := flooredWorld()
	b, lift := addCrate(w, xy(0, 1)), w.AddBody(BodyDef{Type: Kinematic})
	wall := addSolid(w, geom3.Plane{Normal: xy(1, 0)}, BodyDef{Type: Static}, ShapeDef{})
	nan, bad, ok, plane := math.NaN(), xy(math.NaN(), 0), xy(1, 1), geom3.Plane{Normal: xy(0, 1)}
	before := w.Hash()
	for words, call := range map[string]func(){
		"Step dt":                    func() { w.Step(-tick) },
		"Step finite":                func() { w.Step(nan) },
		"SetGravity gravity":         func() { w.SetGravity(bad) },
		"Layer 63":                   func() { Layer(64) },
		"AddShape Radius":            func() { b.AddShape(ballOf(-1), ShapeDef{}) },
		"AddShape Size.Y":            func() { b.AddShape(boxOf(1, 0), ShapeDef{}) },
		"AddShape Normal":            func() { wall.AddShape(geom3.Plane{}, ShapeDef{}) },
		"AddShape geometry":          func() { b.AddShape(nil, ShapeDef{}) },
		"AddShape plane dynamic":     func() { b.AddShape(plane, ShapeDef{}) },
		"SetGeometry plane dynamic":  func() { shapeOf(b).SetGeometry(plane) },
		"SetGeometry Length":         func() { shapeOf(b).SetGeometry(geom3.Capsule{Radius: 1, Length: nan}) },
		"SetType plane dynamic":      func() { wall.SetType(Dynamic) },
		"SetType ground":             func() { w.Ground().SetType(Kinematic) },
		"Remove ground":              func() { w.Ground().Remove() },
		"SetPose Position":           func() { b.SetPose(geom3.Pose{Position: bad}) },
		"SetPosition finite":         func() { b.SetPosition(bad) },
		"SetRotation finite":         func() { b.SetRotation(turnedBy(nan)) },
		"SetVelocity velocity":       func() { b.SetVelocity(bad) },
		"SetVelocity static":         func() { wall.SetVelocity(ok) },
		"SetAngularVelocity finite":  func() { b.SetAngularVelocity(aboutZ(nan)) },
		"ApplyForce force":           func() { b.ApplyForce(bad) },
		"ApplyForceAt point":         func() { b.ApplyForceAt(ok, bad) },
		"ApplyTorque torque":         func() { b.ApplyTorque(aboutZ(nan)) },
		"ApplyImpulse velocity":      func() { b.ApplyImpulse(xy(1e30, 0)) },
		"ApplyImpulseAt impulse":     func() { b.ApplyImpulseAt(bad, ok) },
		"ApplyAngularImpulse finite": func() { b.ApplyAngularImpulse(aboutZ(nan)) },
		"MoveTo kinematic":           func() { b.MoveTo(geom3.Pose{}, 1) },
		"MoveTo seconds":             func() { lift.MoveTo(geom3.Pose{}, 0) },
		"InterpolatedPose alpha":     func() { b.InterpolatedPose(nan) },
		"CastRay from":               func() { w.CastRay(bad, ok, QueryFilter{}) },
		"CastRayAll to":              func() { w.CastRayAll(ok, xy(math.Inf(1), 0), QueryFilter{}, nil) },
		"CastShape plane":            func() { w.CastShape(plane, geom3.Pose{}, ok, QueryFilter{}) },
		"OverlapPoint point":         func() { w.OverlapPoint(bad, QueryFilter{}, nil) },
		"OverlapBounds Max Min":      func() { w.OverlapBounds(geom3.Bounds{Min: ok}, QueryFilter{}, nil) },
		"OverlapShape Radius":        func() { w.OverlapShape(ballOf(0), geom3.Pose{}, QueryFilter{}, nil) },
		"ClosestPoint maxDistance":   func() { w.ClosestPoint(ok, nan, QueryFilter{}) },
		"Steps seconds":              func() { _ = slices.Collect(new(Clock).Steps(-1)) },
		"Steps Hertz":                func() { _ = slices.Collect((&Clock{Hertz: -60}).Steps(1)) },
		"Steps MaxSteps":             func() { _ = slices.Collect((&Clock{MaxSteps: -1}).Steps(1)) },
	} {
		panicsNaming(t, call, strings.Fields(words)...)
		if w.Hash() != before {
			t.Fatalf("%s changed the world", words)
		}
	}
}

func TestEveryMethodOfARemovedOrZeroHandlePanicsWithItsName(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addCrate(w, geom3.Vec{})
	s := shapeOf(b)
	b.Remove()
	addCrate(w, geom3.Vec{})
	for _, stale := range []any{b, s, Body{}, Shape{}} {
		for method, value := range reflect.ValueOf(stale).Methods() {
			if slices.Contains([]string{"Valid", "ID", "Remove"}, method.Name) {
				continue
			}
			var args []reflect.Value
			for parameter := range value.Type().Ins() {
				args = append(args, reflect.Zero(parameter))
			}
			panicsNaming(t, func() {
				for _, result := range value.Call(args) {
					if result.Kind() == reflect.Func {
						for range result.Seq() {
							break
						}
					}
				}
			}, method.Name+":", "removed")
		}
	}
}

func TestAFaultyBodyIsSetAsideAndTheRestGoesOn(t *testing.T) {
	for name, abuse := range map[string]func(Body){
		"a vast force":       func(b Body) { b.ApplyForce(xy(0, -1e300)) },
		"a vast torque":      func(b Body) { b.ApplyTorque(aboutZ(1e100)) },
		"forces to infinity": func(b Body) { b.ApplyForce(xy(1.5e308, 0)); b.ApplyForce(xy(1.5e308, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDormitory(t, Static)
			pose := d.upper.Pose()
			abuse(d.upper)
			d.w.Step(tick)
			if faults := slices.Collect(d.w.Faults()); !slices.Equal(faults, []Body{d.upper}) || d.upper.Enabled() || d.upper.Pose() != pose {
				t.Fatalf("the faults are %v, and the crate is %+v", faults, d.upper.Def())
			}
			runUntilAsleep(t, d.w, 2)
			nearVec(t, "the crate under it", d.lower.Position(), xy(0, 0.5), 0.005)

			d.upper.SetEnabled(true)
			runUntilAsleep(t, d.w, 2)
			nearVec(t, "the crate, enabled again,", d.upper.Position(), xy(0, 1.5), 0.005)
		})
	}
}

func TestABodyThatFliesOutOfRangeIsSetAsideAndCanBeBroughtBack(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(1e9, 0)}, ShapeDef{})
	faults := 0
	for range 30 {
		w.Step(100)
		faults += len(slices.Collect(w.Faults()))
	}
	if faults != 1 || b.Enabled() || !b.Position().IsFinite() {
		t.Fatalf("after %d faults it is %+v", faults, b.Def())
	}
	b.SetPosition(geom3.Vec{})
	b.SetEnabled(true)
	w.Step(tick)
	nearVec(t, "position", b.Position(), geom3.Vec{}, 0)
}

func TestExtremeButValidBodiesSpreadNoNaN(t *testing.T) {
	for _, size := range []float64{1e-9, 1, 1e9} {
		for _, mass := range []float64{0, 1e-18, 1e24} {
			for _, dt := range []float64{1e-9, tick, 1e3} {
				w := flooredWorld()
				for n, solid := range everySolid(size) {
					addSolid(w, solid, BodyDef{Position: xy(0, size*float64(n)*0.9), Mass: mass * float64(n%2)}, ShapeDef{})
				}
				for range 5 {
					w.Step(dt)
				}
				for b := range w.Bodies() {
					if !b.Position().IsFinite() || !b.Rotation().IsFinite() || math.IsNaN(b.KineticEnergy()) {
						t.Errorf("size %v, mass %v and dt %v give %+v", size, mass, dt, b.Def())
					}
				}
			}
		}
	}
}
