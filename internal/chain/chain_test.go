package chain

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestListsBehaveAsSlicesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var lists Lists
	var model [5][]int32
	homes := map[int32]int32{}
	for range 2000 {
		item := random.Int32N(20)
		if list, listed := homes[item]; listed {
			lists.Remove(list, item)
			model[list] = slices.DeleteFunc(model[list], func(other int32) bool { return other == item })
			delete(homes, item)
		} else {
			list = random.Int32N(4)
			lists.Append(list, item)
			homes[item], model[list] = list, append(model[list], item)
		}
		for list, want := range model {
			if got := slices.Collect(lists.All(int32(list))); !slices.Equal(got, want) || lists.Len(int32(list)) != len(want) {
				t.Fatalf("list %d is %v, want %v", list, got, want)
			}
		}
	}
}

func TestALoopMayMoveItsItemsToAnotherList(t *testing.T) {
	var lists Lists
	want := []int32{4, 0, 2}
	for _, item := range want {
		lists.Append(0, item)
	}
	for item := range lists.All(0) {
		lists.Remove(0, item)
		lists.Append(1, item)
	}
	if got := slices.Collect(lists.All(1)); !slices.Equal(got, want) || lists.First(0) != End {
		t.Errorf("moved %v, want %v", got, want)
	}
}

func TestARemovedItemStillLeadsOn(t *testing.T) {
	var lists Lists
	lists.Append(0, 7)
	lists.Append(0, 3)
	lists.Remove(0, 7)
	if lists.Next(7) != 3 {
		t.Errorf("it leads to %d, want 3", lists.Next(7))
	}
}
