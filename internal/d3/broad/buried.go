//carom:derive

package broad

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/slot"
)

// A buried shape is a moving shape that pairs with every other, but with no buried one. Buried shapes have a tree
// of their own, so the overlaps among them are never listed.

// HasBuried reports whether any shape is buried.
func (p *Phase) HasBuried() bool { return p.trees[buriedTree].Len() > 0 }

// IsBuried reports whether a shape that has been added is buried.
func (p *Phase) IsBuried(shape int32) bool { return p.homes[shape] == buriedTree }

// Bury buries a moving shape, until Unbury or Remove. Its pairs are found afresh.
func (p *Phase) Bury(shape int32) { p.rehome(shape, buriedTree) }

// Unbury undoes Bury.
func (p *Phase) Unbury(shape int32) { p.rehome(shape, movingTree) }

func (p *Phase) rehome(shape int32, to home) {
	p.trees[p.homes[shape]].Remove(shape)
	p.trees[to].Insert(shape, p.boxes[shape])
	p.buried = slot.Grow(p.buried, shape)
	p.homes[shape], p.buried[shape] = to, to == buriedTree
	p.stale.Store(true)
	p.Renew(shape)
}

// AppendBuried appends the buried shapes, in rising order.
func (p *Phase) AppendBuried(into []int32) []int32 {
	for shape := range int32(len(p.buried)) {
		if p.buried[shape] {
			into = append(into, shape)
		}
	}
	return into
}

// VisitBuried calls visit for the buried shapes whose boxes may overlap a box, until it returns false.
// The order depends on the structure of a tree.
func (p *Phase) VisitBuried(box geom3.Bounds, visit func(shape int32) bool) {
	p.Trees()[buriedTree].Visit(box, visit)
}

// VisitMoving is VisitBuried for the moving shapes that are not buried, planes aside.
func (p *Phase) VisitMoving(box geom3.Bounds, visit func(shape int32) bool) {
	p.Trees()[movingTree].Visit(box, visit)
}
