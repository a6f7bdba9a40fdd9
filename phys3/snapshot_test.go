//carom:derive

package phys3

import (
	"bytes"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/envelope"
	"github.com/carom-physics/carom/internal/simd"
)

// restoredWhole restores a snapshot into a new world, and stops the test if that refuses it or drops its caches.
func restoredWhole(t testing.TB, saved []byte) *World {
	t.Helper()
	read, dropped, err := snapshot.Read(saved, &snapshotRules, nil)
	if err != nil {
		t.Fatalf("%v\ninternal/d3/snapshot/build.go must accept all that a world can come to.", err)
	}
	if dropped != nil {
		t.Fatalf("the caches were dropped: %v\nIf what holds between steps has changed, Audit must follow.", dropped)
	}
	w := NewWorld(WorldDef{})
	w.sim.Become(read)
	return w
}

// playedWorld returns a varied world that has been through some turns.
func playedWorld(seed uint64, turns int) *World {
	w := variedWorld()
	for range turns {
		playTurn(w, seed)
	}
	return w
}

func snapshotOf(state, caches []byte) []byte {
	return snapshot.Format.Append(nil, envelope.Bytes(state), envelope.Bytes(caches))
}

// sectionsOf undoes snapshotOf for a world's snapshot.
func sectionsOf(w *World) (state, caches []byte) {
	_, sections, err := snapshot.Format.Open(w.Snapshot(nil))
	must("sectionsOf", err)
	return sections[0], sections[1]
}

func stateOf(w *World) *snapshot.State {
	state, err := snapshot.ReadState(w.SnapshotWith(nil, SnapshotDef{WithoutCaches: true}))
	must("stateOf", err)
	return state
}

func TestRestoringSnapshotsAtRandomAlwaysMatchesTheStraightRun(t *testing.T) {
	eachMonkeySeed(t, func(t *testing.T, seed uint64) {
		run, random := straightRun(seed, turnCount()), rand.New(rand.NewPCG(seed, 3))
		for w := variedWorld(); w.Stats().Steps < len(run)-1; {
			saved := w.Snapshot(nil)
			if random.IntN(2) == 0 {
				w = restoredWhole(t, saved)
			} else {
				playTurn(w, seed+1)
				if w.Restore(saved) != nil {
					restoredWhole(t, saved)
				}
			}
			if !bytes.Equal(w.Snapshot(nil), saved) {
				restoredWhole(t, saved)
				t.Fatalf("the snapshot of step %d changed on its way through a world", w.Stats().Steps)
			}
			follow(t, w, seed, run, 1+random.IntN(12), func() {})
		}
	})
}

func TestASnapshotHasTheSameBytesWhateverTheKernelsAndQueries(t *testing.T) {
	var first []byte
	for n, kernels := range simd.Available() {
		var start Checkpoint
		variedWorld().Checkpoint(&start)
		w := newWorld(WorldDef{Workers: n + 1}, kernels)
		w.Rollback(&start)
		for range 30 {
			playTurn(w, 5)
			if n > 0 {
				told(w)
			}
		}
		if saved := w.Snapshot(nil); first == nil {
			first = saved
		} else if !bytes.Equal(saved, first) {
			t.Errorf("the snapshot with %v kernels differs from that with plain Go. Do unused lanes hold junk?", kernels)
		}
	}
}

func TestASnapshotIsAppendedToTheBuffer(t *testing.T) {
	w := playedWorld(1, 1)
	rest, kept := bytes.CutPrefix(w.Snapshot([]byte("before")), []byte("before"))
	if !kept || restoredWhole(t, rest).Hash() != w.Hash() {
		t.Error("the buffer's start or the snapshot after it was harmed")
	}
}

func TestASnapshotHoldsSharedGeometryOnce(t *testing.T) {
	w, hull := NewWorld(WorldDef{}), everySolid(1)[len(everySolid(1))-1]
	a, b := addSolid(w, hull, BodyDef{}, ShapeDef{}), addSolid(w, hull, BodyDef{}, ShapeDef{})
	if err := w.Restore(w.Snapshot(nil)); err != nil || shapeOf(a).Geometry() != shapeOf(b).Geometry() || shapeOf(a).Geometry() == hull {
		t.Errorf("the bodies do not share one new hull (error: %v)", err)
	}
}

func TestAConvexShapeSurvivesASnapshotThoughItsMakerDroppedPoints(t *testing.T) {
	m := newMonkey(nil, 1)
	for round := range 60 {
		points := make([]geom3.Vec, 8+round)
		for i := range points {
			points[i] = m.vec(1)
			if round%2 == 0 { // on the sides of a cube, give or take what may be planed off
				points[i] = points[i].Scale(3).Min(xyz(1, 1, 1)).Max(xyz(-1, -1, -1)).Add(m.vec(math.Pow(10, -float64(4+round%7))))
			}
		}
		made := convexOf(points...)
		w := NewWorld(WorldDef{})
		shape := w.Ground().AddShape(made, ShapeDef{})
		if err := w.Restore(w.Snapshot(nil)); err != nil || !reflect.DeepEqual(shape.Geometry(), made) {
			t.Errorf("round %d: the shape came back changed (error: %v)", round, err)
		}
	}
}

func TestAWorldAtTheEdgeOfItsRangeSurvivesASnapshot(t *testing.T) {
	w := NewWorld(WorldDef{})
	far := addSolid(w, ballOf(1), BodyDef{Position: xy(1e12, 0), Velocity: xy(1e9, 0)}, ShapeDef{})
	w.AddParticleSystem(ParticleSystemDef{}).AddEmitter(EmitterDef{Body: far, Rate: 100, InheritVelocity: 1})
	doomed := addBall(w, xy(0, 0), 0.001)
	for range 3 {
		w.Step(tick)
		doomed.ApplyForce(xy(0, 1e308))
		doomed.ApplyForce(xy(0, 1e308))
		if restoredWhole(t, w.Snapshot(nil)).Hash() != w.Hash() {
			t.Errorf("the hash changed at step %d", w.Stats().Steps)
		}
	}
}

// refuses checks that Restore gives an error with these words in it, and leaves the world as it was.
func refuses(t *testing.T, w *World, data []byte, words string) {
	t.Helper()
	before := w.Hash()
	if err := w.Restore(data); err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("want an error that says %q, got %v", words, err)
	}
	if w.Hash() != before {
		t.Fatal("a snapshot that was refused changed the world")
	}
}

func TestTruncatedAndCorruptedSnapshotsAreRefused(t *testing.T) {
	w, saved := playedWorld(2, 3), playedWorld(1, 3).Snapshot(nil)
	before := w.Snapshot(nil)
	for at := 1; at < len(saved); at += 1 + min(at, len(saved)-at)/8 {
		refuses(t, w, saved[:at], "cut short")
		saved[at] ^= 1 << (at % 8)
		refuses(t, w, saved, "snapshot")
		saved[at] ^= 1 << (at % 8)
	}
	refuses(t, w, nil, "not a 3D snapshot")
	refuses(t, w, []byte(`{"carom": 1}`), "not a 3D snapshot")
	refuses(t, w, append(saved, 0), "followed by")
	saved[len(saved)/2]++
	refuses(t, w, saved, "checksum")
	saved[8]++
	refuses(t, w, saved, "version 2")
	if !bytes.Equal(w.Snapshot(nil), before) {
		t.Error("the world has changed")
	}
}

func TestASnapshotOfAnImpossibleWorldIsRefused(t *testing.T) {
	w := playedWorld(1, 3)
	for words, spoil := range map[string]func(s *snapshot.State){
		"Substeps":          func(s *snapshot.State) { s.Settings.Substeps = -1 },
		"SubstepLimit":      func(s *snapshot.State) { s.Settings.SubstepLimit = MaxSubstepLimit + 1 },
		"Position":          func(s *snapshot.State) { s.Bodies.Items[1].Def.Position.X = math.NaN() },
		"slots do not add":  func(s *snapshot.State) { s.Bodies.Slots.Free = []int32{1} },
		"must be the groun": func(s *snapshot.State) { s.Bodies.Items[0].Def.Type = uint8(Dynamic) },
		"Restitution":       func(s *snapshot.State) { s.Shapes.Items[0].Def.Restitution = 2 },
		"plane cannot":      func(s *snapshot.State) { s.Shapes.Items[0].Body = s.Shapes.Items[3].Body },
		"no geometry":       func(s *snapshot.State) { s.Shapes.Items[0].Geometry = 1000 },
		"unknown kind":      func(s *snapshot.State) { s.Geometries[0].Kind = 99 },
		"ShapeOrder":        func(s *snapshot.State) { s.ShapeOrder[0] = s.ShapeOrder[1] },
		"different bodies":  func(s *snapshot.State) { s.Joints.Items[0].Bodies[0] = s.Joints.Items[0].Bodies[1] },
		"names no shape":    func(s *snapshot.State) { s.Touches[0].A = 7 },
		"has no system":     func(s *snapshot.State) { s.Emitters.Items[0].System = 9 },
		"the limit is":      func(s *snapshot.State) { s.Systems.Items[0].Def.Capacity, s.Emitters.Items[0].Def.Rate = 0, 1e9 },
	} {
		state := stateOf(w)
		spoil(state)
		refuses(t, w, snapshotOf(snapshot.StateLayout().Append(nil, state), nil), words)
	}
}

// bytesTaken returns how much memory a call allocates.
func bytesTaken(call func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	call()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestASnapshotTakesNoMemoryForCapacity(t *testing.T) {
	w := playedWorld(1, 3)
	state := stateOf(w)
	state.Systems.Items[0].Def.Capacity = MaxParticles
	saved := snapshotOf(snapshot.StateLayout().Append(nil, state), nil)
	var err error
	if taken := bytesTaken(func() { err = w.Restore(saved) }); err != nil || taken > 8<<20 {
		t.Errorf("restoring %d bytes took %d (error: %v)", len(saved), taken, err)
	}
}

func TestASnapshotWithForeignCachesKeepsItsStateAndPairsItsEvents(t *testing.T) {
	w, open := variedWorld(), map[[2]ShapeID]bool{}
	flip := func(a, b Shape, began bool) {
		if pair := [2]ShapeID{a.ID(), b.ID()}; open[pair] == began {
			t.Fatalf("step %d: an event of shapes %d and %d is out of turn", w.Stats().Steps, a.ID(), b.ID())
		} else {
			open[pair] = began
		}
	}
	for turn := range 60 {
		if turn%10 == 9 {
			before := stateOf(w)
			state, _ := sectionsOf(w)
			if err := w.Restore(snapshotOf(state, []byte("of another release"))); err != nil {
				t.Fatal(err)
			}
			sameState(t, stateOf(w), before)
		}
		playTurn(w, 4)
		for e := range w.Touches() {
			flip(e.A, e.B, e.Began)
		}
		for e := range w.Visits() {
			flip(e.Sensor, e.Visitor, e.Entered)
		}
	}
}

// sameState compares what outlasts the loss of caches.
func sameState(t *testing.T, got, want *snapshot.State) {
	t.Helper()
	encoded := func(s snapshot.State, keep int) []byte {
		var only snapshot.State
		reflect.ValueOf(&only).Elem().Field(keep).Set(reflect.ValueOf(s).Field(keep))
		return snapshot.StateLayout().Append(nil, &only)
	}
	for i := range min(len(got.Joints.Items), len(want.Joints.Items)) {
		near(t, "a joint's twist", got.Joints.Items[i].Twist, want.Joints.Items[i].Twist, 1e-6)
		got.Joints.Items[i].Twist = want.Joints.Items[i].Twist
	}
	for f := range reflect.TypeFor[snapshot.State]().Fields() {
		if !strings.HasSuffix(f.Name, "Touches") && !bytes.Equal(encoded(*got, f.Index[0]), encoded(*want, f.Index[0])) {
			t.Errorf("the %s have changed", f.Name)
		}
	}
}
