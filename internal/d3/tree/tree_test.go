//carom:derive

package tree

import (
	"testing"
	"unsafe"

	"github.com/carom-physics/carom/internal/heaptest"
)

func TestNodesFillWholeCacheLines(t *testing.T) {
	if size := unsafe.Sizeof(node{}); size%64 != 0 {
		t.Errorf("a node takes %d bytes", size)
	}
}

func TestAnEmptyTreeFindsNothingAndAllocatesNothing(t *testing.T) {
	var got []int32
	allocs := heaptest.Allocations(func() {
		var tree Tree
		tree.Remove(3)
		tree.Refit()
		got = tree.Overlaps(around(all(0), all(1)), got)
		tree.Visit(around(all(0), all(1)), func(item int32) bool { got = append(got, item); return true })
		tree.Cast(all(0), all(1), all(1), 1, collect(&got))
		tree.Nearest(all(0), 1, collect(&got))
	})
	if allocs != 0 || len(got) != 0 {
		t.Errorf("%v allocations, found %v", allocs, got)
	}
}

func TestAWarmTreeAllocatesNothing(t *testing.T) {
	c := newCrowd(1, 2000, 0)
	velocities := c.velocities(2000, 0.1)
	found := make([]int32, 0, 2000)
	allocs := heaptest.Allocations(func() {
		for range 100 {
			c.drift(velocities)
			c.set(7, c.randomBox())
			c.Refit()
			calls := 0
			count := func(_ int32, limit float64) float64 { calls++; return limit }
			c.Overlaps(c.randomBox(), found)
			c.Visit(c.randomBox(), func(int32) bool { calls++; return true })
			c.Cast(c.point(), c.point(), all(0), 1, count)
			c.Nearest(c.point(), 2, count)
		}
	})
	if allocs != 0 {
		t.Errorf("%v allocations", allocs)
	}
}

func TestMisusePanics(t *testing.T) {
	c := newCrowd(1, 1, 0)
	for want, misuse := range map[string]func(){
		"tree: item 0 is already in the tree": func() { c.Insert(0, c.randomBox()) },
		"tree: item 1 is not in the tree":     func() { c.Move(1, c.randomBox()) },
	} {
		func() {
			defer func() {
				if got := recover(); got != want {
					t.Errorf("got %v, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}

func TestIdenticalBoxesMakeAShallowTree(t *testing.T) {
	var tree Tree
	const count = 100_000
	box := around(all(1), all(1))
	for item := range int32(count) {
		tree.Insert(item, box)
		if item > count/2 {
			tree.Refit()
		}
	}
	if found, top := len(tree.Overlaps(box, nil)), tree.nodes[tree.root].level; found != count || top > 5 {
		t.Errorf("found %d of %d items, under %d levels", found, count, top)
	}
}

func TestQueriesStayNearlyAsCheapAsInAFreshTree(t *testing.T) {
	const count = 10_000
	for _, scene := range []struct {
		name   string
		movers int
		speed  float64
		jumps  int
	}{
		{"all mingle", count, 0.05, 0},
		{"all race", count, 1, 0},
		{"a tenth travels", count / 10, 0.2, 0},
		{"a few travel", 50, 1, 0},
		{"teleports", 0, 0, 10},
	} {
		c := newCrowd(1, count, 0)
		fresh, worst := c.meanVisits(), 0.0
		velocities := c.velocities(scene.movers, scene.speed)
		for range 100 {
			c.drift(velocities)
			for range scene.jumps {
				c.set(c.rng.Int32N(count), c.randomBox())
			}
			c.Refit()
			worst = max(worst, c.meanVisits())
		}
		t.Logf("%s: %.1f visits when fresh, %.1f at worst", scene.name, fresh, worst)
		if worst > 1.5*fresh {
			t.Errorf("%s: queries grew too costly", scene.name)
		}
	}
}

func TestAFewTravellersCauseNoRebuild(t *testing.T) {
	c := newCrowd(1, 100_000, 0)
	velocities := c.velocities(10, 1)
	for range 1000 {
		c.drift(velocities)
		c.Refit()
	}
	if c.wear.moves != 10*1000 {
		t.Errorf("rebuilt %d moves ago", c.wear.moves)
	}
}
