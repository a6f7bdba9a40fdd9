//carom:derive

package scene_test

import (
	"fmt"
	"math"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

func reread3D(t *testing.T, text []byte, err error) *scene.Scene3D {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	file, err := scene.Parse("written", text)
	if err != nil {
		t.Fatal(err)
	}
	return build3D(t, file, 0)
}

func copied3D(t *testing.T, w *phys3.World) *phys3.World {
	t.Helper()
	text, err := scene.Marshal3D(w)
	return reread3D(t, text, err).World()
}

// contents3D lists all that the public API tells of a world.
func contents3D(w *phys3.World) []any {
	all := []any{w.Def()}
	for b := range w.Bodies() {
		body := b.Def()
		if c, is := b.Character(); is {
			body.Asleep = false // a file does not say that of a character
			def := c.Def()
			def.Up = geom3.Vec{} // its capsule shows that, even where gravity chose it
			all = append(all, def)
		}
		all = append(all, body, b.Mass())
		for s := range b.Shapes() {
			all = append(all, s.Def(), fmt.Sprintf("%T", s.Geometry()), s.Bounds())
		}
	}
	for j := range w.Joints() {
		a, b := j.Bodies()
		frameA, frameB := j.Frames()
		all = append(all, j.Type(), j.Def(), a.Position(), b.Position(), frameA, frameB)
		if j.Type() == phys3.DistanceJoint {
			all = append(all, j.Length())
		} else if j.Type() == phys3.TargetJoint {
			all = append(all, j.HoldsRotation())
		}
	}
	for f := range w.Fields() {
		all = append(all, f.Def())
	}
	for s := range w.ParticleSystems() {
		all = append(all, s.Def())
		for i := range s.Len() {
			all = append(all, s.At(i))
		}
		for e := range s.Emitters() {
			def := e.Def()
			all = append(all, def.Body.Valid())
			def.Body = phys3.Body{}
			all = append(all, def)
		}
	}
	return all
}

func TestAWrittenWorldReadsBackTheSame3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/3D.json"), 0)
	for step := range 4 {
		want, got := contents3D(s.World()), contents3D(copied3D(t, s.World()))
		if len(got) != len(want) {
			t.Fatalf("step %d: %d things became %d", step, len(want), len(got))
		}
		for i := range want {
			expectAlike(t, fmt.Sprintf("%+v", got[i]), fmt.Sprintf("%+v", want[i]))
		}
		s.Step()
	}
}

func TestVersion1KeepsItsMeaning3D(t *testing.T) {
	got, err := build3D(t, mustLoad(t, "testdata/v1/3D.json"), 0).Marshal()
	if *update {
		err = os.WriteFile("testdata/written/3D.json", got, 0o644)
	}
	want, _ := os.ReadFile("testdata/written/3D.json")
	if err != nil {
		t.Fatal(err)
	}
	expectAlike(t, string(got), strings.ReplaceAll(string(want), "\r", ""))
}

func TestEveryFieldOfADefIsAKey3D(t *testing.T) {
	var keys func(t reflect.Type) []string
	keys = func(t reflect.Type) (all []string) {
		for f := range t.Fields() {
			if f.Name == "Filter" {
				all = append(all, keys(f.Type)...)
			} else if f.Name != "Workers" { // which is the program's to choose
				all = append(all, strings.ToLower(f.Name[:1])+f.Name[1:])
			}
		}
		return all
	}
	for kind, def := range map[string]any{
		"scene": phys3.WorldDef{}, "body": phys3.BodyDef{}, "shape": phys3.ShapeDef{}, "character": phys3.CharacterDef{},
		"joint": phys3.JointDef{}, "motor": phys3.Motor{}, "spring": phys3.Spring{}, "field": phys3.FieldDef{},
		"particle-system": phys3.ParticleSystemDef{}, "particle": phys3.Particle{}, "emitter": phys3.EmitterDef{},
		"blast": phys3.BlastDef{}, "shrapnel": phys3.ShrapnelDef{},
	} {
		known := schemaKeys(t, "3D."+kind)
		for _, key := range keys(reflect.TypeOf(def)) {
			if !slices.Contains(known, key) {
				t.Errorf("%T has a field for which scene files have no key %q", def, key)
			}
		}
	}
}

func TestAWrittenSceneKeepsItsNamesAndTheActionsToCome3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/3D.json"), 0)
	s.Step()
	s.Step()
	well, _ := s.Field("well")
	well.Remove() // so that an action names what is gone
	text, err := s.Marshal()
	again := reread3D(t, text, err)
	crate, _ := again.Body("crate")
	if coins, _ := again.Property(crate, "coins"); coins != "3" {
		t.Errorf("the crate has %q coins", coins)
	}
	if hero, found := again.Character("hero"); !found || hero.Def().Height != 1.5 {
		t.Error("the hero is lost")
	}
	for range 3 {
		s.Step()
		again.Step()
		if !slices.Equal(names3D(again), names3D(s)) || again.World().Gravity() != s.World().Gravity() {
			t.Fatalf("there are %v, want %v", names3D(again), names3D(s))
		}
	}
}

func TestAWrittenJointToTheGroundTurnsOffTheSameShapes3D(t *testing.T) {
	w := phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -10}})
	// The bob slides out of a post that it was joined inside, and lands on the floor.
	w.Ground().AddShape(geom3.Capsule{Radius: 0.7}, phys3.ShapeDef{Position: geom3.Vec{X: 1}})
	w.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, phys3.ShapeDef{Position: geom3.Vec{Y: -0.9}})
	bob := w.AddBody(phys3.BodyDef{Position: geom3.Vec{X: 1}})
	bob.AddShape(geom3.Capsule{Radius: 0.1}, phys3.ShapeDef{})
	w.AddSlider(w.Ground(), bob, bob.Position(), geom3.Vec{X: 0.6, Y: 0.8}, phys3.JointDef{})
	for range 15 {
		w.Step(1.0 / 60)
	}
	again := copied3D(t, w)
	for range 45 {
		w.Step(1.0 / 60)
		again.Step(1.0 / 60)
	}
	if twin := slices.Collect(again.Bodies())[1]; twin.Position().Dist(bob.Position()) > 0.01 || math.Abs(bob.Position().Y+0.8) > 0.01 {
		t.Errorf("the copy is at %v, and the bob at %v", twin.Position(), bob.Position())
	}
}

func TestAWoundHingeIsWrittenAsFarFromItsLimit3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/winch3D.json"), 0)
	for range 60 {
		s.Step()
	}
	written, err := s.Marshal()
	before, _ := s.Joint("j")
	after, _ := reread3D(t, written, err).Joint("j")
	left := func(j phys3.Joint) float64 { return j.Def().Limits.Max.Or(0) - j.Angle() }
	if before.Angle() < 9 || math.Abs(left(after)-left(before)) > 1e-9 {
		t.Errorf("at %v, %v rad were left, and are written as %v", before.Angle(), left(before), left(after))
	}
}

func TestAWorldPastALimitIsNotWritten3D(t *testing.T) {
	w := phys3.NewWorld(phys3.WorldDef{})
	for range 1001 {
		w.AddParticleSystem(phys3.ParticleSystemDef{})
	}
	const want = "the world cannot be written as a scene: particles: the file needs more than the limit of 1000 particle systems"
	if text, err := scene.Marshal3D(w); text != nil || fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestA3DWorldsSubstepLimitIsWrittenUnlessItIsTheDefault(t *testing.T) {
	for _, limit := range []int{0, 1, phys3.MaxSubstepLimit} {
		if got := copied3D(t, phys3.NewWorld(phys3.WorldDef{SubstepLimit: limit})).Def().SubstepLimit; got != limit {
			t.Errorf("a limit of %d is read back as %d", limit, got)
		}
	}
}

func TestRulesAreReadAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/rules3D.json"), 0)
	s.Step()
	s.Step()
	for _, w := range []*phys3.World{s.World(), copied3D(t, s.World())} {
		bodies := slices.Collect(w.Bodies())
		mud, toy := bodies[1], bodies[2]
		if !toy.Ignores(mud) || toy.LocalCenterOfMass() != (geom3.Vec{Y: -0.25}) || toy.Def().Inertia == (phys3.BodyDef{}).Inertia {
			t.Errorf("the toy is %+v", toy.Def())
		}
		if def := slices.Collect(mud.Shapes())[0].Def(); def != (phys3.ShapeDef{FrictionMix: phys3.MixMean, RestitutionMix: phys3.MixMin, Kick: 2}) {
			t.Errorf("the mud is %+v", def)
		}
		if def := w.Def(); def.Substeps != 6 || def.SubstepLimit != 48 || !def.NoSleep {
			t.Errorf("the world is %+v", def)
		}
	}
}

func TestRegionsAreReadAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/regions3D.json"), 0)
	fan, _ := s.Field("fan")
	before := fan.Def()
	s.Step()
	s.Step()
	if box, _ := before.Region.(geom3.Box); box.Size.Y != 2 || before.Rotation == (geom3.Rot{}) || fan.Def().Rotation == before.Rotation {
		t.Errorf("the fan was %+v, and is %+v", before, fan.Def())
	}
	want, _ := scene.Marshal3D(s.World())
	got, _ := scene.Marshal3D(copied3D(t, s.World()))
	expectAlike(t, string(got), string(want))
	if regions, fields := strings.Count(string(got), `"region"`), len(slices.Collect(s.World().Fields())); regions != fields {
		t.Errorf("%d fields have %d regions", fields, regions)
	}
}

func TestLocalFramesAreOnTheBodies3D(t *testing.T) {
	elbow, _ := build3D(t, mustLoad(t, "testdata/v1/localframes3D.json"), 0).Joint("elbow")
	a, b := elbow.Frames()
	if want := (geom3.Vec{X: 6, Y: 2}); a.Position.Dist(want)+b.Position.Dist(want)+math.Abs(elbow.Angle()-math.Pi/2) > 1e-6 {
		t.Errorf("its anchors are %v and %v, and its angle %v", a.Position, b.Position, elbow.Angle())
	}
}

func TestAServoIsReadAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/servo3D.json"), 0)
	for _, w := range []*phys3.World{s.World(), copied3D(t, s.World())} {
		want := phys3.Spring{Stiffness: 2000, Viscosity: 400, Rest: 1, MaxForce: phys3.Some(900)}
		if got := slices.Collect(w.Joints())[0].Def().Spring; got != want {
			t.Errorf("the spring is %+v", got)
		}
	}
}

func TestAMaxImpulseIsReadAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/pane3D.json"), 0)
	for _, w := range []*phys3.World{s.World(), copied3D(t, s.World())} {
		pane := slices.Collect(w.Bodies())[1]
		if def := slices.Collect(pane.Shapes())[0].Def(); def != (phys3.ShapeDef{MaxImpulse: phys3.Some(30)}) {
			t.Errorf("the pane is %+v", def)
		}
	}
}

func TestGearsPulleysAndRatchetsAreReadAndWritten3D(t *testing.T) {
	s := build3D(t, mustLoad(t, "testdata/v1/gears3D.json"), 0)
	s.Step()
	s.Step()
	for _, w := range []*phys3.World{s.World(), copied3D(t, s.World())} {
		byType := map[phys3.JointType]phys3.Joint{}
		for j := range w.Joints() {
			byType[j.Type()] = j
		}
		gear, pulley := byType[phys3.GearJoint], byType[phys3.PulleyJoint]
		if axle, rail := gear.Geared(); axle.Def().Ratchet != 0.25 || rail != byType[phys3.SliderJoint] || gear.Ratio() != 0.75 {
			t.Errorf("the gear has a ratio of %v, from %+v to a %v", gear.Ratio(), axle.Def(), rail.Type())
		}
		if _, over := pulley.Over(); over != (geom3.Vec{X: 3, Y: 5}) || pulley.Ratio() != 2 || pulley.Length() != 15 {
			t.Errorf("the pulley has %v m over %v, at a ratio of %v", pulley.Length(), over, pulley.Ratio())
		}
	}
}

func TestALevelsMaterialsAreReadAndWritten3D(t *testing.T) {
	read := build3D(t, mustLoad(t, "testdata/v1/materials3D.json"), 0).World()
	for _, w := range []*phys3.World{read, copied3D(t, read)} {
		var tags []uint64
		for _, x := range []float64{0.7, 3.5, 6.5, 7.5, 9.5} {
			at := geom3.Vec{X: x}
			hit, _ := w.CastRay(at.Add(geom3.Vec{Y: 5}), at.Add(geom3.Vec{Y: -5}), phys3.QueryFilter{})
			tags = append(tags, hit.MaterialTag)
			if m := hit.Shape.MaterialAt(hit.Part, hit.Cell); m.Tag == 2 && (m.Conveyor.X != 1 || m.Kick != 1 || m.RestitutionMix != phys3.MixMean) {
				t.Errorf("the belt is %+v", m)
			}
		}
		if want := []uint64{2, 3, 0, 4, 0}; !slices.Equal(tags, want) {
			t.Errorf("tags %v, want %v", tags, want)
		}
	}
}

func TestFrictionAxesAreReadAndWritten3D(t *testing.T) {
	var along []float64
	for b := range copied3D(t, build3D(t, mustLoad(t, "testdata/v1/sled3D.json"), 0).World()).Bodies() {
		for s := range b.Shapes() {
			m := s.MaterialAt(0, geom3.Cell{})
			along = append(along, m.FrictionAxis.X, m.AxisFriction)
		}
	}
	if want := []float64{1, 0.05, 1, 0.1}; !slices.Equal(along, want) {
		t.Errorf("got %v, want %v", along, want)
	}
}
