//carom:derive

package contact

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/tuning"
)

// Shapes that are born in one place would all pair with each other. So most of such a heap is buried: buried shapes
// collide with everything but each other. The free ones push them outwards, and each comes free once it has room.
// Free shapes are never dense, so a buried one has few partners.
//
// The counts here stop at a limit. They are then cheap, and do not depend on the order in which a tree is visited.

// UpdateHeaps buries the new shapes that lie in a heap, and frees those that have room. It is due as a step begins.
func (cs *Set) UpdateHeaps() {
	cs.buryNew(func(shape int32) bool { return cs.depth(shape, tuning.HeapDepth) == tuning.HeapDepth })
	if cs.st.Broad.HasBuried() {
		// The fringe of a heap is not deep, but each free shape there would pair with most of the heap.
		cs.buryNew(func(shape int32) bool { return cs.buriedNear(shape, 1) > 0 })
		cs.freeBuried()
	}
}

// InHeap reports whether a pair is of two dynamic shapes, of which one is buried. They are meant to overlap,
// so the impact pass leaves them to the solver.
func (cs *Set) InHeap(a, b int32) bool {
	phase := &cs.st.Broad
	return phase.HasBuried() && (phase.IsBuried(a) || phase.IsBuried(b)) && cs.st.IsDynamic(cs.st.Shapes[a].Body)
}

// Engulfed reports whether a body has a buried shape, or is outweighed by the buried bodies that it has contacts with.
// Many workers may call it at once.
func (cs *Set) Engulfed(body int32) bool {
	st, mass := cs.st, 0.0
	for shape := range st.ShapesOf.All(body) {
		if st.Shapes[shape].InPlay && st.Broad.IsBuried(shape) {
			return true
		}
	}
	for i := range cs.OfBody(body) {
		if c := &cs.All[i]; cs.InHeap(c.A, c.B) {
			mass += st.Bodies[cs.Partner(i, body)].Mass
		}
	}
	return mass > st.Bodies[body].Mass
}

// buryNew buries those of the solid, dynamic shapes that were placed since the last step which are in a heap.
func (cs *Set) buryNew(inHeap func(shape int32) bool) {
	st, found := cs.st, cs.scratch.indices[:0]
	for _, i := range st.Broad.Marked() {
		s := &st.Shapes[i]
		if st.Broad.MarkOf(i) == broad.Added && s.InPlay && !s.Def.Sensor && st.IsDynamic(s.Body) && !st.Broad.IsBuried(i) && inHeap(i) {
			found = append(found, i)
		}
	}
	for _, i := range found {
		st.Broad.Bury(i)
	}
	cs.scratch.indices = found
}

// freeBuried frees the shapes that have room, one by one, as each takes up some.
func (cs *Set) freeBuried() {
	st := cs.st
	buried := slices.DeleteFunc(st.Broad.AppendBuried(cs.scratch.indices[:0]), func(i int32) bool {
		return !st.BodyOf(i).Awake() && st.Broad.MarkOf(i) != broad.Added
	})
	// The large go first. Otherwise many small ones would come free, and each would pair with all the large.
	slices.SortFunc(buried, func(a, b int32) int {
		return cmp.Or(cmp.Compare(st.Shapes[b].Extent, st.Shapes[a].Extent), cmp.Compare(a, b))
	})
	for _, i := range buried {
		if cs.depth(i, 1) == 0 || cs.inRemnant(i) {
			st.Broad.Unbury(i)
		}
	}
	cs.scratch.indices = buried
}

// inRemnant reports whether little is left of the heap around a buried shape.
func (cs *Set) inRemnant(shape int32) bool {
	room := tuning.HeapRemnant - cs.buriedNear(shape, tuning.HeapRemnant)
	return room > 0 && cs.depth(shape, room) < room
}

// depth counts, up to a limit, the free dynamic shapes that hold a shape's middle and collide with it.
func (cs *Set) depth(shape int32, limit int) (count int) {
	st, middle := cs.st, cs.middle(shape)
	slop := float64(st.Shapes[shape].Size * tuning.SlopPerSize) // as a shape may have no inside
	spot := geom3.Bounds{Min: middle, Max: middle}.Grow(slop)
	st.Broad.VisitMoving(spot, func(i int32) bool {
		if other := &st.Shapes[i]; cs.collides(shape, i) && st.IsDynamic(other.Body) && spot.Overlaps(*st.Broad.Box(i)) {
			pose := st.PoseOf(other)
			_, _, holds := other.Closest(&pose, middle, slop)
			count += oneIf(holds)
		}
		return count < limit
	})
	return count
}

// buriedNear counts, up to a limit, the buried shapes that a shape would pair with if they were free.
func (cs *Set) buriedNear(shape int32, limit int) (count int) {
	phase := &cs.st.Broad
	box := phase.Box(shape)
	phase.VisitBuried(*box, func(other int32) bool {
		count += oneIf(box.Overlaps(*phase.Box(other)) && cs.collides(shape, other))
		return count < limit
	})
	return count
}

func (cs *Set) collides(a, b int32) bool {
	_, _, collide := cs.SolidPair(a, b)
	return collide
}

// middle returns the centre of mass of a shape on a dynamic body.
func (cs *Set) middle(shape int32) geom3.Vec {
	s := &cs.st.Shapes[shape]
	if cs.st.ShapesOf.Len(s.Body) == 1 {
		return cs.st.Bodies[s.Body].Center
	}
	return cs.st.PoseOf(s).Apply(s.Form.Mass(1).Center)
}
