//carom:derive

package broad

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/tree"
)

// apart is 1 if two boxes do not touch, and else 0. That cannot be predicted, so it takes no branch.
func apart(a, b *geom3.Bounds) uint64 {
	return (space.Signs(a.Max.Sub(b.Min)) | space.Signs(b.Max.Sub(a.Min))) >> 63
}

func (p *Phase) meet(a, b int32, boxA, boxB *geom3.Bounds) bool {
	homeA, homeB := p.homes[a], p.homes[b]
	if homeA|homeB <= movingTree {
		return apart(boxA, boxB) == 0
	}
	if homeA > homeB {
		homeA, homeB, boxA, boxB = homeB, homeA, boxB, boxA
	}
	if homeB == buriedTree {
		return homeA != buriedTree && apart(boxA, boxB) == 0
	}
	return homeA <= buriedTree && (homeB == movingPlane || homeB == staticPlane && reaches(boxA, boxB))
}

// Overlap reports whether two shapes' boxes overlap. Those of two buried shapes never do.
func (p *Phase) Overlap(a, b int32) bool { return p.meet(a, b, &p.boxes[a], &p.boxes[b]) }

// Keeps reports whether a pair that was found earlier is still valid: its boxes overlap, and neither shape is Renewed.
func (p *Phase) Keeps(a, b int32) bool {
	marks := p.marks[a] | p.marks[b]
	return marks == 0 || marks == Moved && p.Overlap(a, b)
}

// Sift asks Keeps of many pairs, and sets lost for each that it does not keep.
func (p *Phase) Sift(pairs [][2]int32, lost []bool) {
	marks := p.marks
	boxes, homes, lost := p.boxes[:len(marks)], p.homes[:len(marks)], lost[:len(pairs)]
	few := len(p.marked) < len(marks)/16 // or else a branch on the marks could not be predicted
	for n := range pairs {
		a, b := pairs[n][0], pairs[n][1]
		switch mark := marks[a] | marks[b]; {
		case few && mark == 0:
		case homes[a]|homes[b] > movingTree:
			lost[n] = !p.Keeps(a, b)
		default:
			lost[n] = apart(&boxes[a], &boxes[b])|uint64(mark&Renewed) != 0
		}
	}
}

// candidates appends the shapes that may overlap this one. For a shape in the moving tree, the others in that tree are
// included only if peers is set. Static shapes pair only with moving ones.
func (p *Phase) candidates(shape int32, peers bool, into []int32) []int32 {
	home, box := p.homes[shape], p.boxes[shape]
	if home == nowhere {
		return into
	}
	if home > buriedTree {
		box = everywhere()
	}
	if peers || home != movingTree {
		into = p.trees[movingTree].Overlaps(box, into)
	}
	if home != buriedTree {
		into = p.trees[buriedTree].Overlaps(box, into)
	}
	if home != staticTree && home != staticPlane {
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
	found := slices.DeleteFunc(p.candidates(shape, true, buffer[:0]), func(other int32) bool {
		return other == shape || !p.Overlap(shape, other)
	})
	slices.Sort(found)
	return found
}

// Within returns the shapes whose boxes overlap a box, in an order that depends on the trees' structure. It reuses buffer.
func (p *Phase) Within(box geom3.Bounds, buffer []int32) []int32 {
	return p.within(box, p.Trees()[:], buffer)
}

// WithinUnburied is Within without the buried shapes.
func (p *Phase) WithinUnburied(box geom3.Bounds, buffer []int32) []int32 {
	return p.within(box, p.Trees()[:buriedTree], buffer)
}

func (p *Phase) within(box geom3.Bounds, trees []tree.Tree, buffer []int32) []int32 {
	found := buffer[:0]
	for i := len(trees) - 1; i >= 0; i-- {
		found = trees[i].Overlaps(box, found)
	}
	found = append(found, p.planes...)
	kept := found[:0]
	for _, shape := range found {
		theirs := &p.boxes[shape]
		if home := p.homes[shape]; home <= buriedTree && box.Overlaps(*theirs) || home == movingPlane || home == staticPlane && reaches(&box, theirs) {
			kept = append(kept, shape)
		}
	}
	return kept
}

// Visit calls visit for every plane, and for the shapes whose boxes may overlap a box, in an order that depends on
// the form of the trees. It is safe from many goroutines.
func (p *Phase) Visit(box geom3.Bounds, visit func(shape int32) bool) {
	p.VisitUnburied(box, visit)
	p.trees[buriedTree].Visit(box, visit)
}

// VisitUnburied is Visit without the buried shapes.
func (p *Phase) VisitUnburied(box geom3.Bounds, visit func(shape int32) bool) {
	for _, plane := range p.planes {
		visit(plane)
	}
	for i := range p.Trees()[:buriedTree] {
		p.trees[i].Visit(box, visit)
	}
}

// AppendNear appends the shapes that Visit would visit.
func (p *Phase) AppendNear(into []int32, box geom3.Bounds) []int32 {
	into = append(into, p.planes...)
	for i := range p.Trees() {
		into = p.trees[i].Overlaps(box, into)
	}
	return into
}
