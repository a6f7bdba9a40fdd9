package scene_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene"
)

func TestAHeightFieldsHolesAreReadAndWritten(t *testing.T) {
	var holes []geom3.Cell
	for b := range copied3D(t, build3D(t, mustLoad(t, "testdata/v1/holes3D.json"), 0).World()).Bodies() {
		for s := range b.Shapes() {
			holes = append(holes, s.Geometry().(*geom3.HeightField).Holes()...)
		}
	}
	if !slices.Equal(holes, []geom3.Cell{{X: 1}}) {
		t.Errorf("holes: %v", holes)
	}
	_, err := scene.Parse("hill", []byte(`{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [
		{"type": "heightfield", "cell": 1, "heights": [[0, 0], [0, 0]], "holes": [[0, 1]]}]}]}`))
	if err == nil || !strings.Contains(err.Error(), "no cell in column 0 and row 1") {
		t.Errorf("a hole beside the field gave %v", err)
	}
}
