//carom:derive

package stage

import (
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// readIgnored reads the pairs of bodies that never meet.
func (p *Plan) readIgnored(list doc.Value) {
	list.Spend(doc.IgnoredPairs, list.Len())
	for _, item := range list.Items() {
		var pair [2]*body
		if item.Len() != len(pair) {
			item.Want("a list of 2 names of bodies")
		}
		for side, name := range item.Items() {
			pair[side] = p.findBody(name)
		}
		if pair[0] == nil || pair[1] == nil || pair[0] == pair[1] {
			item.Failf("must name 2 different bodies")
		}
		p.ignored = append(p.ignored, pair)
	}
}

// ignoredPairs visits each pair of bodies that ignore each other, once.
func (w writer) ignoredPairs(yield func([]phys3.Body) bool) {
	for a := range w.World.Bodies() {
		for b := range a.Ignored() {
			if a.ID() < b.ID() && !yield([]phys3.Body{a, b}) {
				return
			}
		}
	}
}

func (w writer) ignoredPair(pair []phys3.Body) emit.Value {
	return emit.Each(pair, func(b phys3.Body) emit.Value { return emit.Text(w.names[b]) })
}
