//carom:derive

package tree

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// meets is the slab test in full precision.
func meets(box geom3.Bounds, from, delta, half geom3.Vec, maxFraction float64) bool {
	low, high := components(box.Min.Sub(half).Sub(from)), components(box.Max.Add(half).Sub(from))
	enter, leave := 0.0, maxFraction
	for axis, d := range components(delta) {
		if d != 0 {
			a, b := low[axis]/d, high[axis]/d
			enter, leave = max(enter, min(a, b)), min(leave, max(a, b))
		} else if low[axis] > 0 || high[axis] < 0 {
			return false
		}
	}
	return enter <= leave
}

func distance(box geom3.Bounds, p geom3.Vec) float64 { return p.Max(box.Min).Min(box.Max).Dist(p) }

// collect returns a callback that lists every item it is offered.
func collect(into *[]int32) func(int32, float64) float64 {
	return func(item int32, limit float64) float64 {
		*into = append(*into, item)
		return limit
	}
}

// expect checks that got has each matching item once, and no other but near misses.
func (c *crowd) expect(t *testing.T, query string, got []int32, matches func(geom3.Bounds) bool) {
	t.Helper()
	times := make([]int, len(c.boxes))
	for _, item := range got {
		times[item]++
	}
	rounding := 1e-6 * (c.origin.Len() + 10*c.side)
	for item, box := range c.boxes {
		must := c.present[item] && matches(box)
		if n := times[item]; n > 1 || n == 0 && must || n == 1 && !(c.present[item] && matches(box.Grow(rounding))) {
			t.Fatalf("%s reported item %d at %v %d times", query, item, box, n)
		}
	}
}

func (c *crowd) checkQueries(t *testing.T) {
	t.Helper()
	box := around(c.point(), c.offset(6).Abs())
	overlaps := c.Overlaps(box, nil)
	c.expect(t, "Overlaps", overlaps, box.Overlaps)
	var got []int32
	c.Visit(box, func(item int32) bool { got = append(got, item); return true })
	if !slices.Equal(got, overlaps) {
		t.Fatalf("Visit found %v, Overlaps %v", got, overlaps)
	}

	sometimes := func() float64 { return float64(c.rng.IntN(2)) }
	from, delta := c.point(), c.offset(2*c.side).Mul(vec(sometimes))
	half, limit := c.offset(2).Abs().Scale(sometimes()), 2*c.rng.Float64()
	if corner := c.boxes[c.rng.IntN(len(c.boxes))].Max; sometimes() == 1 && corner.IsFinite() {
		from = corner.Sub(delta) // grazes a corner, or slides along a face
	}
	got = nil
	c.Cast(from, delta, half, limit, collect(&got))
	c.expect(t, "Cast", got, func(b geom3.Bounds) bool { return meets(b, from, delta, half, limit) })

	got = nil
	c.Nearest(from, limit, collect(&got))
	c.expect(t, "Nearest", got, func(b geom3.Bounds) bool { return distance(b, from) <= limit })
}

func (c *crowd) changeAtRandom() {
	item := c.rng.Int32N(int32(len(c.boxes)))
	switch roll := c.rng.IntN(200); {
	case roll < 40:
		c.Remove(item)
		c.present[item] = false
	case roll < 80:
		c.set(item, c.randomBox())
	case roll == 80:
		c.set(item, around(c.point(), all(math.Inf(1))))
	default:
		c.shift(item, c.offset(1))
	}
}

func TestQueriesAgreeWithBruteForceUnderRandomChanges(t *testing.T) {
	for seed := range uint64(20) {
		c := newCrowd(seed, []int{1, 5, 17, 240, 3800}[seed%5], []float64{0, 1e6}[seed%2])
		for range 150 {
			for range c.rng.IntN(2 + len(c.boxes)>>c.rng.IntN(8)) {
				c.changeAtRandom()
			}
			c.Refit()
			if len(c.nodes) > 0 && c.checkBelow(t, c.root) != c.Len() {
				t.Fatalf("seed %d: the leaves do not hold all %d items", seed, c.Len())
			}
			c.checkQueries(t)
		}
	}
}

func TestANarrowingSearchFindsTheNearestAmongFew(t *testing.T) {
	c := newCrowd(1, 5000, 0)
	const searches = 200
	offered := 0
	for range searches {
		p, want, got := c.point(), math.Inf(1), math.Inf(1)
		for _, box := range c.boxes {
			want = min(want, distance(box, p))
		}
		c.Nearest(p, math.Inf(1), func(item int32, _ float64) float64 {
			offered++
			got = min(got, distance(c.boxes[item], p))
			return got
		})
		if got != want {
			t.Fatalf("nearest to %v at %v, want %v", p, got, want)
		}
	}
	if offered > 5*searches {
		t.Errorf("%d items were offered to %d searches", offered, searches)
	}
}

func TestCastOffersARowFromItsNearEnd(t *testing.T) {
	var tree Tree
	for item := range int32(1000) {
		tree.Insert(item, around(all(float64(item)), all(0.25)))
	}
	tree.Refit()
	var got []int32
	tree.Cast(all(1000), all(-1000), all(0), 1, func(item int32, _ float64) float64 {
		got = append(got, item)
		return 0.003
	})
	if want := []int32{999, 998, 997}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCallbacksCanStopAQuery(t *testing.T) {
	c := newCrowd(1, 1000, 0)
	calls := 0
	stop := func(int32, float64) float64 { calls++; return -1e-300 }
	c.Visit(around(all(0), all(c.side)), func(int32) bool { calls++; return false })
	c.Cast(all(0), all(1), all(c.side), 1, stop)
	c.Nearest(all(0), c.side, stop)
	if calls != 3 {
		t.Errorf("three queries made %d calls", calls)
	}
}

func TestBoundsBeyondFloat32AreFound(t *testing.T) {
	c := newCrowd(1, 100, 0)
	for item, x := range []float64{1e39, -1e39, 1e300, -1e300, 1e-300} {
		c.set(int32(item), around(all(x), all(math.Abs(x)/8)))
		c.Refit()
		var cast, back, near []int32
		c.Cast(all(0), all(x), all(0), 1, collect(&cast))
		c.Cast(all(2*x), all(-x), all(0), 1, collect(&back))
		c.Nearest(all(x), 0, collect(&near))
		for query, got := range [][]int32{c.Overlaps(around(all(x), all(0)), nil), cast, back, near} {
			if !slices.Contains(got, int32(item)) {
				t.Errorf("query %d missed the box at %g", query, x)
			}
		}
	}
	if got := c.Overlaps(around(all(0), all(math.Inf(1))), nil); len(got) != c.Len() {
		t.Errorf("an infinite box found %d of %d items", len(got), c.Len())
	}
}

func TestNaNBoundsHideNoOtherItem(t *testing.T) {
	c := newCrowd(1, 500, 0)
	for item := range int32(200) {
		c.set(item, around(all(math.NaN()), all(1)))
		c.Refit()
		box := around(c.point(), all(3))
		c.expect(t, "Overlaps", c.Overlaps(box, nil), func(b geom3.Bounds) bool { return b.Min.IsFinite() && b.Overlaps(box) })
	}
}
