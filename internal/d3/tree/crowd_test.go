//carom:derive

package tree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// crowd is a tree beside a plain list of what it should hold.
type crowd struct {
	Tree
	rng     *rand.Rand
	side    float64 // of the region in which the items start
	origin  geom3.Vec
	boxes   []geom3.Bounds
	present []bool
}

// newCrowd scatters count boxes of about unit size, closely enough that each meets a few others.
func newCrowd(seed uint64, count int, offset float64) *crowd {
	c := &crowd{
		rng:     rand.New(rand.NewPCG(seed, 0)),
		side:    math.Pow(2*float64(count), 1.0/dims),
		origin:  all(offset),
		boxes:   make([]geom3.Bounds, count),
		present: make([]bool, count),
	}
	for item := range int32(count) {
		c.set(item, c.randomBox())
	}
	c.Refit()
	return c
}

func all(x float64) geom3.Vec { return vec(func() float64 { return x }) }

func around(center, half geom3.Vec) geom3.Bounds {
	return geom3.Bounds{Min: center.Sub(half), Max: center.Add(half)}
}

func (c *crowd) offset(size float64) geom3.Vec { return vec(c.rng.Float64).Sub(all(0.5)).Scale(size) }
func (c *crowd) point() geom3.Vec              { return c.origin.Add(c.offset(c.side)) }
func (c *crowd) randomBox() geom3.Bounds       { return around(c.point(), all(0.5).Add(c.offset(0.5))) }

func (c *crowd) set(item int32, box geom3.Bounds) {
	if c.present[item] {
		c.Move(item, box)
	} else {
		c.Insert(item, box)
	}
	c.boxes[item], c.present[item] = box, true
}

func (c *crowd) shift(item int32, by geom3.Vec) {
	c.set(item, geom3.Bounds{Min: c.boxes[item].Min.Add(by), Max: c.boxes[item].Max.Add(by)})
}

// velocities returns a random shift for each of count items.
func (c *crowd) velocities(count int, speed float64) []geom3.Vec {
	list := make([]geom3.Vec, count)
	for i := range list {
		list[i] = c.offset(2 * speed)
	}
	return list
}

// drift moves the first items by their velocities, and turns back those that leave the region.
func (c *crowd) drift(velocities []geom3.Vec) {
	region := around(c.origin, all(c.side/2+1))
	for item, v := range velocities {
		c.shift(int32(item), v)
		if !region.ContainsPoint(c.boxes[item].Min) {
			velocities[item] = v.Neg()
		}
	}
}

// meanVisits returns how many nodes an item's search for its neighbours tests.
func (c *crowd) meanVisits() float64 {
	var visits func(n *node, box *box32) int
	visits = func(n *node, box *box32) int {
		sum := 1
		for mask := overlapMask(n, box) & n.used; mask != 0 && n.level > 0; mask &= mask - 1 {
			sum += visits(&c.nodes[n.child[first(mask)]], box)
		}
		return sum
	}
	const samples = 500
	sum := 0
	for i := range samples {
		var box box32
		box.enclose(&c.boxes[i*len(c.boxes)/samples])
		sum += visits(&c.nodes[c.root], &box)
	}
	return float64(sum) / samples
}

// checkBelow verifies the links and boxes under a node, and returns how many items it found.
func (c *crowd) checkBelow(t *testing.T, index int32) (items int) {
	n := &c.nodes[index]
	for mask := n.used; mask != 0; mask &= mask - 1 {
		slot := first(mask)
		var box box32
		var back place
		if id := n.child[slot]; n.level == 0 {
			box.enclose(&c.boxes[id])
			back = c.places[id]
			items++
		} else {
			unite(&c.nodes[id], &box)
			back = c.nodes[id].parent
			items += c.checkBelow(t, id)
		}
		if box != n.box(slot) || back != inSlot(index, slot) || n.marked != 0 {
			t.Fatalf("node %d slot %d: box %v, want %v; link %d, marks %b", index, slot, n.box(slot), box, back, n.marked)
		}
	}
	return items
}
