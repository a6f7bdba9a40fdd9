package layout

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/internal/heaptest"

	"github.com/carom-physics/carom/internal/slot"
)

type workshop struct {
	parts   []int64
	benches [2]struct{ shelves [][]int64 }
	annex   *struct{ parts []int64 } `save:"owned"`
	scrap   []int64                  `save:"scratch"`
	trimmer Trimmer
}

var workshopLists = NewLists[workshop]()

func (w *workshop) work(rounds int, each func()) {
	for range rounds {
		each()
		workshopLists.Tick(&w.trimmer, w)
	}
}

func TestSpareRoomIsGivenBackWheneverItAppears(t *testing.T) {
	const ample = 100 * slack
	for start := range 3 * lookPeriod {
		w := &workshop{annex: &struct{ parts []int64 }{}}
		w.work(start, func() {})
		w.parts, w.annex.parts, w.scrap = append(make([]int64, 0, ample), 1, 2), make([]int64, 1, ample), make([]int64, 0, ample)
		w.benches[1].shelves = [][]int64{make([]int64, 3, ample), make([]int64, 0, ample)}[:1]
		w.work(2*lookPeriod, func() {})
		held := []int{cap(w.parts), cap(w.annex.parts), cap(w.scrap), cap(w.benches[1].shelves), cap(w.benches[1].shelves[0])}
		if !slices.Equal(held, []int{2, 1, 0, 1, 3}) || !slices.Equal(w.parts, []int64{1, 2}) {
			t.Errorf("after a change in round %d the lists hold %v, and the parts are %v", start, held, w.parts)
		}
	}
}

// headroom items get room for one more: see slot.WithHeadroom.
const headroom = 128

func TestOnlySpareRoomPastTheToleranceIsGivenBack(t *testing.T) {
	const used = 1 << 16
	const edge = (slack+8*used/tolerance)/8 + used/headroom
	for spare, want := range map[int]int{edge - 1: used + edge - 1, edge: used + used/headroom} {
		w := &workshop{parts: make([]int64, used, used+spare)}
		w.work(4*lookPeriod, func() {})
		if cap(w.parts) != want {
			t.Errorf("with room for %d more the list holds %d, want %d", spare, cap(w.parts), want)
		}
	}
}

func TestAVastListIsMovedOnlyIfHalfOfItIsSpare(t *testing.T) {
	const edge = slot.Vast / 8
	for _, c := range []struct{ used, held, want int }{
		{edge, edge * 3 / 2, edge + edge/headroom},
		{edge + 1, 2 * edge, 2 * edge},
		{edge + 1, 2*edge + 2, edge + 1 + edge/headroom},
	} {
		w := &workshop{parts: make([]int64, c.used, c.held)}
		w.work(4*lookPeriod, func() {})
		if cap(w.parts) != c.want {
			t.Errorf("%+v: the list holds %d", c, cap(w.parts))
		}
	}
}

func TestALongListThatWasTrimmedTakesMoreWithoutMoving(t *testing.T) {
	const used = 1000 * headroom
	w := &workshop{parts: make([]int64, used, 2*used)}
	w.work(4*lookPeriod, func() {})
	if room := cap(w.parts) - used; room != 1000 {
		t.Errorf("it has room for %d more, want 1000", room)
	}
}

func TestManyListsAreLookedAtLessOften(t *testing.T) {
	for lists, want := range map[int]int{(lookPeriod - 1) * listsPerTick: 0, 2 * lookPeriod * listsPerTick: 100 * slack} {
		w := &workshop{scrap: make([]int64, 0, 100*slack)}
		w.benches[0].shelves = make([][]int64, lists)
		w.work(2*lookPeriod, func() {})
		if cap(w.scrap) != want {
			t.Errorf("beside %d lists, one holds %d, want %d", lists, cap(w.scrap), want)
		}
	}
}

func TestAListThatIsStillGrowingKeepsItsRoom(t *testing.T) {
	w := &workshop{parts: make([]int64, 0, 100*slack)}
	w.work(4*lookPeriod, func() { w.parts = w.parts[:len(w.parts)+slack] })
	if cap(w.parts) != 100*slack {
		t.Errorf("the list holds %d", cap(w.parts))
	}
}

func TestScratchThatIsNeededIsNotTrimmedAgain(t *testing.T) {
	w := &workshop{}
	work := func() { w.work(4*lookPeriod, func() { w.scrap = slices.Grow(w.scrap, 10*slack) }) }
	work()
	if count := heaptest.Allocations(work); count > 0 {
		t.Errorf("steady work allocates %v times", count)
	}
}

func TestLargeListsAreMovedInSeveralTicks(t *testing.T) {
	for length, want := range map[int]int{leastMove/8 - 1: 2, leastMove / 8: 1} {
		w := &workshop{}
		w.benches[0].shelves = [][]int64{make([]int64, length, 2*length), make([]int64, length, 2*length)}
		trimmed := func() (count int) {
			for _, shelf := range w.benches[0].shelves {
				count += 2 - cap(shelf)/length
			}
			return count
		}
		w.work(2*lookPeriod, func() {})
		first := trimmed()
		w.work(1, func() {})
		if first != want || trimmed() != 2 {
			t.Errorf("of two lists of %d, %d are trimmed at first and %d a tick later", length, first, trimmed())
		}
	}
}
