//carom:derive

package event

import (
	"slices"
	"testing"
)

func TestImpactsAreSortedByTimeAndTiesKeepTheirOrder(t *testing.T) {
	var e Lists
	for n, time := range []float64{3, 1, 2, 1, 0, 3, 2} {
		e.Impacts = append(e.Impacts, Impact{Time: time, Part: n})
	}
	e.SortImpacts()
	var got []int
	for _, hit := range e.Impacts {
		got = append(got, hit.Part)
	}
	if want := []int{4, 1, 3, 2, 6, 0, 5}; !slices.Equal(got, want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestAnEventBetweenStepsIsReportedOnceByTheNext(t *testing.T) {
	var log Log[int]
	expect := func(want ...int) {
		t.Helper()
		var got []int
		for item := range log.All {
			got = append(got, *item)
		}
		if !slices.Equal(got, want) {
			t.Errorf("reported %v, want %v", got, want)
		}
	}
	log.Add(1)
	log.Publish()
	log.Add(2)
	expect(1)
	log.Clear()
	log.Add(3)
	log.Publish()
	expect(2, 3)
	log.Clear()
	log.Publish()
	expect()
}

func TestALoopEndsWhenAStepShortensItsList(t *testing.T) {
	list, visits := []int{1, 2, 3}, 0
	Each(&list, func(*int) bool {
		list, visits = list[:0], visits+1
		return true
	})
	if visits != 1 {
		t.Errorf("it made %d visits", visits)
	}
}
