//carom:derive

package broad

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
)

func (p *Phase) meet(a, b int32, boxA, boxB *geom3.Bounds) bool {
	homeA, homeB := p.homes[a], p.homes[b]
	if homeA > homeB {
		homeA, homeB, boxA, boxB = homeB, homeA, boxB, boxA
	}
	switch {
	case homeB <= movingTree:
		return boxA.Overlaps(*boxB)
	case homeA > movingTree || homeB == nowhere:
		return false
	}
	return homeB == movingPlane || reaches(boxA, boxB)
}

// Overlap reports whether two shapes' boxes overlap.
func (p *Phase) Overlap(a, b int32) bool { return p.meet(a, b, &p.proxies[a].box, &p.proxies[b].box) }

// Keeps reports whether a pair that was found earlier outlasts the present marks.
func (p *Phase) Keeps(a, b int32) bool {
	mark := max(p.marks[a], p.marks[b])
	return mark == 0 || mark == Moved && p.Overlap(a, b)
}

// candidates appends the shapes that may overlap a box of this shape. Static shapes meet only moving ones.
func (p *Phase) candidates(shape int32, into []int32) []int32 {
	home, box := p.homes[shape], p.proxies[shape].box
	if home == nowhere {
		return into
	}
	if home > movingTree {
		box = everywhere()
	}
	into = p.trees[movingTree].Overlaps(box, into)
	if home == movingTree || home == movingPlane {
		return append(p.trees[staticTree].Overlaps(box, into), p.planes...)
	}
	for _, plane := range p.planes {
		if p.homes[plane] == movingPlane {
			into = append(into, plane)
		}
	}
	return into
}

// Partners returns the shapes whose boxes overlap this one's, in rising order. It reuses buffer.
func (p *Phase) Partners(shape int32, buffer []int32) []int32 {
	p.Refit()
	found := slices.DeleteFunc(p.candidates(shape, buffer[:0]), func(other int32) bool {
		return other == shape || !p.Overlap(shape, other)
	})
	slices.Sort(found)
	return found
}

// NewPartners returns those Partners of a marked shape that make a new pair with it.
// Of two marked shapes, the lower reports the pair. Refit must have been called.
func (p *Phase) NewPartners(shape int32, buffer []int32) []int32 {
	found := p.candidates(shape, buffer[:0])
	own, kept := &p.proxies[shape], found[:0]
	for _, other := range found {
		if other <= shape && p.marks[other] != 0 {
			continue
		}
		theirs := &p.proxies[other]
		known := max(p.marks[shape], p.marks[other]) == Moved && p.meet(shape, other, &own.old, &theirs.old)
		if !known && p.meet(shape, other, &own.box, &theirs.box) {
			kept = append(kept, other)
		}
	}
	slices.Sort(kept)
	return kept
}

// Within returns the shapes whose boxes overlap a box, in an order that depends on the form of the trees. It reuses buffer.
func (p *Phase) Within(box geom3.Bounds, buffer []int32) []int32 {
	p.Refit()
	found := append(p.trees[staticTree].Overlaps(box, p.trees[movingTree].Overlaps(box, buffer[:0])), p.planes...)
	kept := found[:0]
	for _, shape := range found {
		theirs := &p.proxies[shape].box
		if home := p.homes[shape]; home <= movingTree && box.Overlaps(*theirs) || home == movingPlane || home == staticPlane && reaches(&box, theirs) {
			kept = append(kept, shape)
		}
	}
	return kept
}
