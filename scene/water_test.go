package scene_test

import (
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene"
)

func TestWaterIsWrittenAsItWasRead(t *testing.T) {
	first := build3D(t, mustLoad(t, "testdata/v1/water3D.json"), 0)
	text, err := first.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	file, err := scene.Parse("written", text)
	if err != nil {
		t.Fatal(err)
	}
	if again := build3D(t, file, 0); again.World().Hash() != first.World().Hash() {
		t.Errorf("another world was read from %s", text)
	}
}

func TestMistakesInWaterNameTheirKey(t *testing.T) {
	const box = `"type": "box", "size": [1, 1], `
	for shape, want := range map[string]string{
		box + `"water": {"density": 0}`:                                  "water.density: must be positive",
		box + `"water": {"drag": -1}`:                                    "water.drag: must not be negative",
		box + `"water": {"waves": [{"height": 1, "length": 2}]}`:         "water.waves[0].height: must be at most a quarter",
		box + `"water": {"waves": [{}, {}, {}, {}, {}]}`:                 "water.waves: must be at most 4",
		`"type": "segment", "points": [[0, 0], [1, 0]], "water": true`:   "water: water needs a plane or a convex shape",
		`"type": "grid", "cell": 1, "rows": ["#"], "water": {"drag": 1}`: "water: water needs a plane or a convex shape",
	} {
		_, err := scene.Parse("s", []byte(`{"carom": 1, "dimensions": 2, "bodies": [{"type": "static", "shapes": [{`+shape+`}]}]}`))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", shape, err, want)
		}
	}
}

const notchedOutline = `"type": "outline", "points": [[0, 0], [3, 0], [3, 2], [2, 2], [2, 1], [1, 1], [1, 2], [0, 2]]`

func TestEachPartOfAnOutlineHoldsWater(t *testing.T) {
	file, err := scene.Parse("s", []byte(`{"carom": 1, "dimensions": 2, "bodies": [{"type": "static", "shapes": [{`+notchedOutline+`, "water": true}]}]}`))
	w := started2D(t, file, err).World()
	for point, want := range map[geom2.Vec]bool{{X: 0.5, Y: 1.5}: true, {X: 1.5, Y: 0.5}: true, {X: 2.5, Y: 1.5}: true, {X: 1.5, Y: 1.5}: false} {
		if _, wet := w.WaterAt(point); wet != want {
			t.Errorf("%v is wet: %t", point, wet)
		}
	}
}

func TestARegionOfManyPartsIsRefusedInTheFilesOwnWords(t *testing.T) {
	_, err := scene.Parse("s", []byte(`{"carom": 1, "dimensions": 2, "fields": [{"type": "wind", "velocity": [1, 0], "region": {`+notchedOutline+`}}]}`))
	if err == nil || !strings.Contains(err.Error(), "fields[0].region: must be convex") {
		t.Errorf("got %v", err)
	}
}
