package cache

import (
	"math"
	"slices"
	"testing"
)

func TestAnyIndexIsSafeAndChangesNothing(t *testing.T) {
	items, indices := [][20]int{{1}, {2}}, []int32{0, 1, -1, math.MaxInt32, math.MinInt32}
	itemsBefore, indicesBefore := slices.Clone(items), slices.Clone(indices)
	PrefetchAll(items, indices)
	Prefetch(items, nil, 8)
	PrefetchAll([]int(nil), indices)
	if !slices.Equal(items, itemsBefore) || !slices.Equal(indices, indicesBefore) {
		t.Error("memory changed")
	}
}
