//carom:derive

package broad

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/tree"
)

// Reindex rebuilds the trees after a snapshot's boxes and marks were read into a phase that already holds the right
// shapes. It reports false if those are invalid.
func (p *Phase) Reindex(shapes int32, present func(shape int32) bool) bool {
	if len(p.marks) > int(shapes) || len(p.marks) < len(p.homes) || len(p.boxes) != len(p.marks) || len(p.olds) != len(p.marks) {
		return false
	}
	p.homes = append(p.homes, make([]home, len(p.marks)-len(p.homes))...)
	p.trees = [3]tree.Tree{}
	p.stale.Store(true)
	for shape := range int32(len(p.buried)) {
		if !p.buried[shape] {
			continue
		}
		if int(shape) >= len(p.homes) || p.homes[shape] != movingTree || !present(shape) {
			return false
		}
		p.homes[shape] = buriedTree
	}
	var marked []int32
	for shape := range int32(len(p.marks)) {
		if p.marks[shape] != 0 {
			marked = append(marked, shape)
		}
		switch box, home := p.Box(shape), &p.homes[shape]; {
		case p.marks[shape] > Added:
			return false
		case !present(shape):
			*home = nowhere
		case !everywhere().Contains(*box):
			return false
		case *home <= buriedTree:
			p.trees[*home].Insert(shape, *box)
		}
	}
	return slices.Equal(marked, slices.Sorted(slices.Values(p.marked)))
}
