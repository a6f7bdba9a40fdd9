//carom:derive

package phys3

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestASnapshotNamesKnownGeometryAndGoesOnToTheBit(t *testing.T) {
	w := variedWorld()
	w.Ground().AddShape(everyFixedGeometry()[0], ShapeDef{Position: xy(0, -9)}) // equal to another, and not shared with it
	var ours, theirs Library
	ours.AddWorld(w)
	theirs.AddWorld(variedWorld())
	extra := convexOf(xyz(0, 0, 0), xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1))
	theirs.Add(extra)
	addSolid(w, extra, BodyDef{Position: xy(40, 1)}, ShapeDef{})
	runFor(w, 0.5)

	data, restored := w.SnapshotWith(nil, SnapshotDef{Known: &ours}), NewWorld(WorldDef{})
	if how, err := restored.RestoreWith(data, &theirs); err != nil || how != (Restoration{Exact: true}) {
		t.Fatal(how, err)
	}
	for range 30 {
		playTurn(w, 3)
		playTurn(restored, 3)
	}
	if d, differ := Diff(w, restored); differ {
		t.Error(d)
	}
}

func TestAnErrorNamesTheGeometryThatIsMissing(t *testing.T) {
	w := NewWorld(WorldDef{})
	var whole, part Library
	var hashes []GeometryHash
	for _, level := range everyFixedGeometry() {
		if hash := whole.Add(level); hash != (GeometryHash{}) {
			w.Ground().AddShape(level, ShapeDef{})
			hashes = append(hashes, hash)
		}
	}
	first, _ := whole.Geometry(hashes[0])
	part.Add(first)
	data, reader := w.SnapshotWith(nil, SnapshotDef{Known: &whole}), flooredWorld()
	before := reader.Hash()
	_, err := reader.RestoreWith(data, &part)
	missing, ok := errors.AsType[*MissingGeometryError](err)
	if !ok || !slices.Equal(missing.Hashes, hashes[1:]) || !strings.Contains(err.Error(), hashes[1].String()) || reader.Hash() != before {
		t.Errorf("the error is %v, want one that names %v", err, hashes[1:])
	}
}

func TestAGridThatHasBeenEditedIsNoLongerKnown(t *testing.T) {
	w := NewWorld(WorldDef{})
	grid, _ := geom3.NewGrid(xyz(1, 1, 1), []geom3.Cell{{}})
	shape := w.Ground().AddShape(grid, ShapeDef{})
	var known Library
	known.AddWorld(w)
	shape.SetCell(geom3.Cell{X: 1}, true)
	restored := NewWorld(WorldDef{})
	if err := restored.Restore(w.SnapshotWith(nil, SnapshotDef{Known: &known})); err != nil || restored.Hash() != w.Hash() {
		t.Errorf("the edit is lost: %v", err)
	}
}

// A stored snapshot may name geometry, so no release may change its hash.
func TestTheHashOfAGeometryNeverChanges(t *testing.T) {
	grid, _ := geom3.NewGrid(xyz(1, 2, 3), []geom3.Cell{{X: -1}, {X: 4, Y: 5}})
	want := map[int]string{2: "33594792d0a125943a8fc1cccd440f61", 3: "544e3eb679abec66e1d243e526108287"}[dimensions]
	if got := new(Library).Add(grid).String(); got != want {
		t.Errorf("it is %s, want %s", got, want)
	}
}

func TestRestoringTellsWhyAWorldWillNotGoOnToTheBit(t *testing.T) {
	w := playedWorld(1, 20)
	state, _ := sectionsOf(w)
	for words, data := range map[string][]byte{
		"left out":        w.SnapshotWith(nil, SnapshotDef{WithoutCaches: true}),
		"another release": snapshotOf(state, []byte("of another release")),
	} {
		if how, err := NewWorld(WorldDef{}).RestoreWith(data, nil); err != nil || how.Exact || !strings.Contains(how.Reason, words) {
			t.Errorf("it says %+v, %v; want the words %q", how, err, words)
		}
	}
}
