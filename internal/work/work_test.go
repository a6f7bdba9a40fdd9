package work

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"
)

// widePool returns a pool of this many workers, whatever the machine has.
func widePool(t *testing.T, workers int) *Pool {
	before := runtime.GOMAXPROCS(workers)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
	return NewPool(workers)
}

func TestALoopVisitsEveryItemOnceAndGathersResultsInOrder(t *testing.T) {
	for _, workers := range []int{1, 2, 7} {
		var results Results[int]
		loop := Loop[*Results[int]]{Pool: widePool(t, workers), Target: &results}
		for count := range 200 {
			grain := 1 + count%9
			results.Reset(count, grain)
			loop.For(count, grain, func(r *Results[int], from, to int) {
				if from%grain != 0 || to <= from {
					t.Errorf("a range from %d to %d with a grain of %d", from, to, grain)
				}
				for i := from; i < to; i++ {
					r.Add(from, i)
				}
			})
			var got []int
			for item := range results.All() {
				got = append(got, *item)
			}
			if len(got) != count || !slices.IsSorted(got) || len(slices.Compact(got)) != count {
				t.Fatalf("%d items on %d workers give %v", count, workers, got)
			}
		}
	}
}

func TestWorkersRunAtOnceAndEndWhenIdle(t *testing.T) {
	pool := widePool(t, 3)
	await := func(what string, done func() bool) {
		for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Error("gave up waiting for", what)
				return
			}
		}
	}
	for range 3 {
		loop := Loop[*atomic.Int32]{Pool: pool, Target: new(atomic.Int32)}
		loop.For(3, 1, func(arrived *atomic.Int32, _, _ int) {
			arrived.Add(1)
			await("three workers", func() bool { return arrived.Load() == 3 })
		})
		await("the helpers to end", func() bool { return !pool.shares[1].running.Load() && !pool.shares[2].running.Load() })
	}
}

func TestTheCallerFinishesAloneIfNoHelperComes(t *testing.T) {
	pool := widePool(t, 4)
	for i := range pool.shares {
		pool.shares[i].start = func() {}
	}
	loop := Loop[*int]{Pool: pool, Target: new(int)}
	loop.For(100, 3, func(sum *int, from, to int) { *sum += to - from })
	if *loop.Target != 100 {
		t.Errorf("%d of 100 items were done", *loop.Target)
	}
}

func TestAPoolIsNoWiderThanTheMachine(t *testing.T) {
	if got := len(NewPool(1 << 30).shares); got > runtime.GOMAXPROCS(0) {
		t.Errorf("got %d workers", got)
	}
}

func TestAWarmLoopAllocatesNothing(t *testing.T) {
	var results Results[int]
	loop := Loop[*Results[int]]{Pool: widePool(t, 2), Target: &results}
	count := testing.AllocsPerRun(50, func() {
		results.Reset(100, 8)
		loop.For(100, 8, func(r *Results[int], from, _ int) { r.Add(from, from) })
	})
	if count > 0 {
		t.Errorf("it allocates %v times", count)
	}
}
