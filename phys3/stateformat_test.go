//carom:derive

package phys3

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/internal/d3/snapshot"
)

var writeSample = flag.Bool("write-snapshot", false, "write the sample of the latest snapshot format, which a release must have and never change")

// Each format version has a sample, and a list of its fields.
func samplePath(version uint32, ending string) string {
	return fmt.Sprintf("testdata/snapshots/v%d.%s", version, ending)
}

// What a sample must be found to hold, besides a varied world.
var (
	sampleBody = BodyDef{
		Type: Dynamic, Position: xyz(41, 42, 43), Rotation: turnedBy(0.125), Velocity: xyz(1, 2, 3), AngularVelocity: aboutZ(4),
		Mass: 5, LinearDamping: 0.25, AngularDamping: 0.5, GravityScale: Some(2), NoSleep: true, Tag: 1001,
	}
	sampleShape = ShapeDef{
		Position: xy(0.5, 0), Density: Some(3), Friction: Some(0), Restitution: 0.75, RollingResistance: 0.125, Conveyor: xy(6, 0),
		OneWay: xy(0, 1), Filter: Filter{Layers: 2, Ignores: 4, Group: -3}, Tag: 1002,
	}
	sampleJoint = JointDef{Limits: Between(1, 99), Motor: Motor{Speed: 1, MaxForce: 2}, Spring: Spring{Hertz: 3, Damping: 0.5}, Collide: true, Tag: 1003}
)

const sampleSteps = 44

func writeSampleFiles(t *testing.T) {
	t.Helper()
	w := eventfulWorld()
	b := addSolid(w, boxOf(7, 8), sampleBody, sampleShape)
	w.AddDistance(w.Ground(), b, xy(0, 0), b.Position(), sampleJoint)
	for ending, data := range map[string][]byte{"snapshot": w.Snapshot(nil), "fields": []byte(snapshot.StateLayout().Fields())} {
		if err := os.WriteFile(samplePath(snapshot.Format.Version, ending), data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func readSample(t *testing.T, version uint32, ending string) []byte {
	t.Helper()
	data, err := os.ReadFile(samplePath(version, ending))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// This test must not depend on caches or on results, which later releases may change.
func TestSnapshotsOfEveryFormatVersionRestore(t *testing.T) {
	if *writeSample {
		writeSampleFiles(t)
	}
	for version := uint32(1); version <= snapshot.Format.Version; version++ {
		data := readSample(t, version, "snapshot")
		_, sections, err := snapshot.Format.Open(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, data := range [][]byte{data, snapshotOf(sections[0], nil)} {
			var saved snapshot.State
			w := NewWorld(WorldDef{})
			if err := errors.Join(w.Restore(data), snapshot.StateLayout().Read(sections[0], &saved)); err != nil {
				t.Fatalf("version %d: %v", version, err)
			}
			sameState(t, stateOf(w), &saved)
			checkSample(t, w)
		}
	}
}

func checkSample(t *testing.T, w *World) {
	t.Helper()
	bodies := slices.Collect(w.Bodies())
	at := slices.IndexFunc(bodies, func(b Body) bool { return b.Tag() == sampleBody.Tag })
	if at < 0 || w.Stats().Steps != sampleSteps || w.Stats().Particles == 0 {
		t.Fatalf("the world holds %+v, and the sample's body is number %d", w.Stats(), at)
	}
	b, want := bodies[at], sampleBody
	near(t, "the body's turn", zOf(b.Rotation().Angular()), 0.125, 1e-15)
	want.Rotation = b.Rotation()
	if b.Def() != want || shapeOf(b).Def() != sampleShape || shapeOf(b).Geometry() != boxOf(7, 8) {
		t.Errorf("the body is %+v, with %+v of %+v", b.Def(), shapeOf(b).Geometry(), shapeOf(b).Def())
	}
	if joints := slices.Collect(b.Joints()); len(joints) != 1 || joints[0].Type() != DistanceJoint || joints[0].Def() != sampleJoint {
		t.Errorf("the body has %d joints, or the wrong one", len(joints))
	}
	runEach(w, 0.25, func() {
		for b := range w.Faults() {
			t.Errorf("body %d is faulty", b.ID())
		}
	})
}

func TestTheStateOfASnapshotKeepsEveryFieldThatItHad(t *testing.T) {
	for _, problem := range snapshot.StateLayout().Problems() {
		t.Errorf("%s.\nA def that holds a handle needs it as an ID beside it: see snapshot.Emitter.", problem)
	}
	fields := slices.Collect(strings.Lines(snapshot.StateLayout().Fields()))
	for version := uint32(1); version <= snapshot.Format.Version; version++ {
		for line := range strings.Lines(strings.ReplaceAll(string(readSample(t, version, "fields")), "\r", "")) {
			if !slices.Contains(fields, line) {
				t.Errorf("version %d has %sand this release has not. Put it back; or, if that version was never released, "+
					"run go test ./phys3 -run EveryFormatVersion -write-snapshot", version, line)
			}
		}
	}
}
