package slot

import (
	"slices"
	"testing"
)

func TestAFreedSlotIsReusedUnderANewGeneration(t *testing.T) {
	var table Table
	first, second := table.Add(), table.Add()
	old := table.Generation(first)
	table.Free(first)
	if table.Used(first) || table.Holds(Handle{first, old}) || !table.Remembers(Handle{first, old}) || table.Len() != 1 {
		t.Error("a freed slot must be unused, and remembered")
	}
	if again := table.Add(); again != first || table.Remembers(Handle{first, old}) || !table.Holds(table.Handle(first)) {
		t.Errorf("got slot %d, want %d with its past forgotten", again, first)
	}
	if !table.Holds(table.Handle(second)) {
		t.Error("the other slot was harmed")
	}
}

func TestARetiredSlotWaitsForTwoAges(t *testing.T) {
	var table Table
	table.Release(table.Add(), true)
	var got []int32
	for range 4 {
		got = append(got, table.Add())
		table.Age()
	}
	if want := []int32{1, 2, 0, 3}; !slices.Equal(got, want) {
		t.Errorf("got slots %v, want %v", got, want)
	}
}

func TestMadeUpHandlesNameNothing(t *testing.T) {
	var table Table
	table.Add()
	for _, h := range []struct {
		index      int32
		generation uint32
	}{{0, 0}, {0, 2}, {0, 3}, {0, 1<<32 - 1}, {1, 1}, {-1, 1}} {
		if table.Holds(Handle{h.index, h.generation}) || table.Remembers(Handle{h.index, h.generation}) {
			t.Errorf("%v names a slot", h)
		}
	}
}

func TestGrowAddsZerosEvenOverOldValues(t *testing.T) {
	items := SwapRemove([]int{1, 2, 3}, 0)
	if got, want := Grow(Grow(items, 3), 0), []int{3, 2, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAListThatLeapsToALengthHasRoomForTheNextItem(t *testing.T) {
	items := Grow([]int64(nil), 1<<16-1)
	if longer := Grow(items, 1<<16); &longer[0] != &items[0] {
		t.Error("one more item moved the list")
	}
}
