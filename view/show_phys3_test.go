//carom:derive

package view

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

// A rig3D is a watched world: a floor, and a crate of 1 m that rests on it.
type rig3D struct {
	*Viewer
	page  fakePage
	world *phys3.World
	crate phys3.Body
	look  Look3D
}

func newRig3D(t testing.TB) *rig3D {
	r := &rig3D{Viewer: New(Options{}), world: phys3.NewWorld(phys3.WorldDef{Gravity: geom3.Vec{Y: -10}})}
	r.world.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{Y: 1}}, phys3.ShapeDef{})
	r.crate = r.addCrate(geom3.Vec{Y: 0.5})
	r.page = openPage(t, r.Viewer)
	r.page.camera.Reach = 10
	return r
}

func (r *rig3D) addCrate(at geom3.Vec) phys3.Body {
	crate := r.world.AddBody(phys3.BodyDef{Position: at})
	crate.AddShape(geom3.Box{Size: unpack3D(wire.Vec{1, 1, 1})}, phys3.ShapeDef{})
	return crate
}

// run takes some frames as a program would, and returns the last.
func (r *rig3D) run(frames int) (last frame) {
	for range frames {
		r.Grab3D(r.world)
		for range r.Steps(1) {
			r.world.Step(1.0 / 60)
		}
		r.Show3D(r.world, r.look)
		last = r.page.take()
	}
	return last
}

// sightOf3D returns the ray through a point of the plane z = 0.
func sightOf3D(x, y float64) wire.Ray {
	return wire.Ray{From: wire.Vec{x, y, 10}, To: wire.Vec{x, y, -10}, Point: wire.Vec{x, y}}
}

func TestAnUnwatchedViewerAllocatesNothing3D(t *testing.T) {
	r, value, option := newRig3D(t), 0.0, 0
	r.leave(r.page.page)
	look := Look3D{Paint: func(phys3.Shape) Paint { panic("painted for nobody") }}
	steps := 0
	allocations := testing.AllocsPerRun(9, func() {
		r.Grab3D(r.world)
		r.Slider("value", &value, 0, 1, 0)
		r.Choice("option", &option, "one", "two")
		r.Button("button")
		r.Flash3D(geom3.Vec{}, 1, color.NRGBA{})
		for range r.Steps(1) {
			steps++
		}
		r.Show3D(r.world, look)
	})
	if allocations != 0 || steps != 10 {
		t.Errorf("got %v allocations a frame, and %d steps", allocations, steps)
	}
}

func TestWatchingDoesNotChangeTheWorld3D(t *testing.T) {
	watched, alone := newRig3D(t), newRig3D(t)
	watched.page.overlays = 0xff
	watched.page.profiling = true
	watched.page.click(sightOf3D(0, 0.5))
	for _, r := range []*rig3D{watched, alone} {
		r.addCrate(geom3.Vec{X: 0.6, Y: 2})
		r.world.Explode(phys3.BlastDef{Center: geom3.Vec{X: -1, Y: 1}, Radius: 3, Impulse: 5})
	}
	for range 60 {
		watched.run(1)
		alone.world.Step(1.0 / 60)
	}
	if watched.world.Hash() != alone.world.Hash() {
		t.Error("the hashes differ")
	}
}

func TestOnlyWhatChangedIsSent3D(t *testing.T) {
	r := newRig3D(t)
	r.addCrate(geom3.Vec{Y: 9})
	if first := r.run(1); len(first.sections[wire.TagMesh]) != 2 || !first.has(wire.TagStillShapes) || !first.has(wire.TagMovingShapes) {
		t.Errorf("the first frame has %d meshes, want one for the floor and one for both crates", len(first.sections[wire.TagMesh]))
	}
	next := r.run(1)
	if next.has(wire.TagMesh) || next.has(wire.TagStillPoses) || next.has(wire.TagMovingShapes) || !next.has(wire.TagMovingPoses) {
		t.Errorf("the next frame has %v, want only poses", next.sections)
	}
	for body := range r.world.Bodies() {
		if body.Type() == phys3.Dynamic {
			body.Remove()
		}
	}
	if last := r.run(1); len(last.Dropped) != 1 || len(last.sections[wire.TagMovingShapes][0]) != 0 {
		t.Errorf("without the crates, %v is dropped", last.Dropped)
	}
}

func TestALatePageGetsTheWholePresentState3D(t *testing.T) {
	r := newRig3D(t)
	r.crate.SetPosition(geom3.Vec{X: 3, Y: 50})
	r.run(30)
	r.page.ask(wire.Request{Kind: wire.Pause, Value: 1})
	r.leave(r.page.page)
	r.page = openPage(t, r.Viewer)
	got := r.run(1)
	if !got.Paused || got.Steps != 30 || len(got.sections[wire.TagMesh]) != 2 || !got.has(wire.TagStillShapes) {
		t.Errorf("got %+v", got.Header)
	}
	if y := got.float(wire.TagMovingPoses, 1); math.Abs(y-r.crate.Position().Y) > 1e-5 {
		t.Errorf("the crate is shown at y = %v, and is at %v", y, r.crate.Position())
	}
}

func TestAStalledPageLosesFramesAndThenCatchesUp3D(t *testing.T) {
	r := newRig3D(t)
	stalled := openPage(t, r.Viewer)
	r.run(50)
	r.addCrate(geom3.Vec{Y: 50})
	r.run(50)
	if len(stalled.frames) != window {
		t.Fatalf("%d frames wait for it", len(stalled.frames))
	}
	for range window {
		stalled.take()
	}
	r.run(1)
	if got := stalled.take(); got.Steps != 101 || !got.has(wire.TagMovingShapes) {
		t.Errorf("it resumed at step %d, with %v", got.Steps, got.sections)
	}
}

func TestAClickedBodyIsDescribedUntilItGoes3D(t *testing.T) {
	r := newRig3D(t)
	r.look.Name = func(phys3.Body) string { return "crate" }
	r.page.click(sightOf3D(0.2, 0.7))
	if got := r.run(1).Selected; got == nil || got.Name != "crate" || got.Rows[5] != [2]string{"Mass", "1.00  kg"} {
		t.Fatalf("got %+v", got)
	}
	r.crate.Remove()
	if got := r.run(1).Selected; got != nil {
		t.Errorf("got %+v for a removed body", got)
	}
}

func TestThePointerPassesThroughGlass3D(t *testing.T) {
	r := newRig3D(t)
	r.look.Paint = func(phys3.Shape) Paint { return Paint{Finish: Glass} }
	r.page.ask(wire.Request{Kind: wire.Grab, Ray: sightOf3D(0, 0.5), Value: 7})
	if got := r.run(1); got.Grab != 7 || got.Holding {
		t.Errorf("grab %v holds: %v", got.Grab, got.Holding)
	}
}

func TestAGrabbedBodyFollowsThePointerUntilItsPageGoes3D(t *testing.T) {
	r := newRig3D(t)
	r.page.ask(wire.Request{Kind: wire.Grab, Ray: sightOf3D(0, 0.5)})
	if !r.run(1).Holding {
		t.Fatal("it is not held")
	}
	r.page.ask(wire.Request{Kind: wire.Pull})
	r.page.ask(wire.Request{Kind: wire.Hold, Ray: sightOf3D(3, 4)})
	r.run(90)
	if at := r.crate.Position(); math.Abs(at.X-3) > 0.6 || math.Abs(at.Y-4) > 0.6 {
		t.Errorf("it is at %v", at)
	}
	r.leave(r.page.page)
	r.Grab3D(r.world)
	if joints := r.world.Stats().Joints; joints != 0 {
		t.Errorf("%d joints are left", joints)
	}
}

func TestARollbackNeitherBringsAGrabBackNorLosesOne3D(t *testing.T) {
	r := newRig3D(t)
	var free, held phys3.Checkpoint
	r.world.Checkpoint(&free)
	r.page.ask(wire.Request{Kind: wire.Grab, Ray: sightOf3D(0, 0.5)})
	r.page.ask(wire.Request{Kind: wire.Pull})
	r.run(2)
	r.world.Checkpoint(&held)
	r.world.Rollback(&free)
	own := r.world.AddTarget(r.addCrate(geom3.Vec{X: 5, Y: 5}), geom3.Vec{X: 5, Y: 5}, phys3.JointDef{}) // takes the grab's ID
	if got := r.run(1).Joints; got != 2 {
		t.Errorf("while the crate is held there are %d joints", got)
	}
	r.page.ask(wire.Request{Kind: wire.Drop})
	if got := r.run(1).Joints; got != 1 || !own.Valid() {
		t.Errorf("once it is dropped there are %d; the program's own is valid: %v", got, own.Valid())
	}
	r.world.Rollback(&held)
	if got := r.run(1).Joints; got != 0 {
		t.Errorf("%d joints came back", got)
	}
}

func TestEachOverlayDrawsItsLines3D(t *testing.T) {
	r := newRig3D(t)
	r.world.AddDistance(r.world.Ground(), r.addCrate(geom3.Vec{X: 5, Y: 5}), geom3.Vec{X: 8, Y: 8}, geom3.Vec{X: 5, Y: 5}, phys3.JointDef{})
	r.world.AddField(phys3.FieldDef{Position: geom3.Vec{Y: 20}, Radius: 1, Region: geom3.Box{Size: unpack3D(wire.Vec{1, 1, 1})}})
	r.world.Explode(phys3.BlastDef{Center: geom3.Vec{Y: 20}, Radius: 1})
	for overlay, want := range map[wire.Overlays]int{
		0: 0, wire.Joints: 3, wire.Contacts: 1, wire.Normals: 1, wire.BlastRays: blastRays3D,
		wire.Bounds: dimensions3D << dimensions3D, wire.Fields: 2 + 48*dimensions3D*(dimensions3D-1) + dimensions3D<<(dimensions3D-1),
	} {
		r.page.overlays = overlay
		if got := r.run(2).lineCount(); got != want {
			t.Errorf("overlay %b: got %d lines, want %d", overlay, got, want)
		}
	}
	r.page.overlays = wire.BlastRays | wire.Velocities
	if got := r.run(blastSteps + 30).lineCount(); got != 2 {
		t.Errorf("got %d lines, want only the swinging crate's velocity", got)
	}
}

func TestTheContactsOverlayMarksACharactersContactsAndItsCrush3D(t *testing.T) {
	r := newRig3D(t)
	r.page.overlays = wire.Contacts
	before := r.run(2).lineCount()
	hero := r.world.AddCharacter(phys3.CharacterDef{Position: geom3.Vec{X: 5}})
	hero.Move(geom3.Vec{}, 1.0/60)
	if got := r.run(2).lineCount() - before; got != 1 {
		t.Errorf("standing, it adds %d dots, want 1", got)
	}
	r.world.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{X: -0.1, Y: -1}}, phys3.ShapeDef{Position: geom3.Vec{X: 5, Y: 1.6}})
	r.world.Ground().AddShape(geom3.Plane{Normal: geom3.Vec{X: 1}}, phys3.ShapeDef{Position: geom3.Vec{X: 4.7}})
	r.crate.Remove()
	hero.Move(geom3.Vec{}, 1.0/60)
	if got, contacts := r.run(2).lineCount(), len(slices.Collect(hero.Body().Contacts())); got != contacts+1 {
		t.Errorf("crushed, it has %d dots for %d contacts", got, contacts)
	}
}

func TestEnergyCountsMotionAndHeight3D(t *testing.T) {
	r := newRig3D(t)
	r.crate.SetPosition(geom3.Vec{Y: 100})
	if got := r.run(60); math.Abs(float64(got.Kinetic)-50) > 0.01 || math.Abs(float64(got.Potential)-950) > 0.01 {
		t.Errorf("got %v J and %v J", got.Kinetic, got.Potential)
	}
}

// particleHead3D is the size of what comes before a system's particles, in bytes.
const particleHead3D = 4 * (8 + 5*rampKeys)

func TestParticlesArriveWithinAFractionOfAPixel3D(t *testing.T) {
	r := newRig3D(t)
	r.page.camera.Focus = wire.Vec{1000, 0, 0}
	dust := r.world.AddParticleSystem(phys3.ParticleSystemDef{GravityScale: phys3.Some(0)})
	dust.Add(phys3.Particle{Position: geom3.Vec{X: 1003.21, Y: 7}}, phys3.Particle{Position: geom3.Vec{X: -1e6}})
	got := r.run(1)
	packed := got.sections[wire.TagParticles][0][particleHead3D:]
	x := got.float(wire.TagParticles, 0) + got.float(wire.TagParticles, 3)*float64(binary.LittleEndian.Uint16(packed))/65535
	if len(packed) != 8 || math.Abs(x-1003.21) > 0.005 {
		t.Errorf("got %d bytes and x = %v, want only the particle in view", len(packed), x)
	}
}

func TestParticlesAreThinnedToAPagesBudget3D(t *testing.T) {
	r := newRig3D(t)
	r.page.pace.particles = 300
	r.world.AddParticleSystem(phys3.ParticleSystemDef{}).Emit(phys3.EmitterDef{Burst: 1000, Radius: 1})
	got := r.run(1)
	if count, weight := (len(got.sections[wire.TagParticles][0])-particleHead3D)/8, got.float(wire.TagParticles, 4); count != 250 || weight != 4 {
		t.Errorf("got %d particles that stand for %v each", count, weight)
	}
}

// FuzzRequests3D checks that whatever a page may send is safe to act on. Lines are requests.
func FuzzRequests3D(f *testing.F) {
	f.Add([]byte(`{"kind":"grab","ray":{"from":[0,0.5,9],"to":[0,0.5,-9]}}
{"kind":"pull"}
{"kind":"hold","ray":{"from":[1e11,1e11,1e11],"to":[-1e11,1e11,-1e11]}}
{"kind":"drawn","camera":{"focus":[1e11,-1e11,1e11],"reach":1e11},"overlays":255,"profile":true}`))
	f.Add([]byte(`{"kind":"drawn","camera":{"reach":1e11}}
{"kind":"grab","ray":{"from":[0,0.5,1e11],"to":[0,0.5,-1e11]}}
{"kind":"pull"}
{"kind":"aim","ray":{"from":[-1e11,1e11,1e11],"to":[1e11,-1e11,-1e11]}}
{"kind":"aim","ray":{"from":[1e11,1e11,0],"to":[1e11,1e11,0]}}
{"kind":"select"}
{"kind":"drawn","camera":{"reach":1e-300}}
{"kind":"speed","value":8}`))
	f.Add([]byte(`{"kind":"set","label":"size","value":-1e308}
{"kind":"set","label":"mode","value":1.5}
{"kind":"click","ray":{"from":[0,9,0],"to":[0,-9,0],"point":[0,0,0]}}
{"kind":"hold","controls":{"primary":true,"secondary":true,"stick":[1,-1],"tilt":[0.5,0]}}
{"kind":"pause","value":1}
{"kind":"step"}
{"kind":"drop"}
{"kind":"inspect","label":"99999999999999999999999"}
{"kind":"save"}
{"kind":"reset"}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig3D(t)
		r.world.AddParticleSystem(phys3.ParticleSystemDef{}).Emit(phys3.EmitterDef{Burst: 3, Radius: 1})
		size, mode := 1.0, 0
		for line := range bytes.Lines(data) {
			if request, err := wire.Parse(line); err == nil {
				r.page.ask(request)
				r.run(1)
				r.Slider("size", &size, 1, 2, 0.1)
				r.Choice("mode", &mode, "a", "b")
				click, _ := r.Click3D()
				r.world.CastRay(click.Point, r.Pointer3D().Point, phys3.QueryFilter{})
				r.run(2)
			}
		}
		if !r.crate.Position().IsFinite() || !(size >= 1 && size <= 2) || mode&^1 != 0 || r.Stick().Len() > 2 {
			t.Errorf("the crate is at %v, with size %v, mode %d and stick %v", r.crate.Position(), size, mode, r.Stick())
		}
	})
}
