//carom:derive

package phys3

import "testing"

func TestAPyramidHasOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		addFloor(w, ShapeDef{})
		addPyramid(w, 24)
		runFor(w, 0.2)
	})
}
