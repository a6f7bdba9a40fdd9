//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/d3/broad"
	"github.com/carom-physics/carom/internal/d3/check"
)

// Audit refuses a snapshot whose pairs or contacts could make a step panic or hang.
func (cs *Set) Audit() {
	check.Require(len(cs.neighbours) == len(cs.st.Shapes), "a list by shape has another length")
	for i := range cs.pairs {
		// One whose shape has changed is dropped before anything looks at it.
		if p := &cs.pairs[i]; max(cs.st.Broad.MarkOf(p.A), cs.st.Broad.MarkOf(p.B)) < broad.Renewed {
			cs.auditSolids(p.A, p.B)
			fresh := cs.newPair(p.A, p.B)
			check.Require(p.boundA == fresh.boundA && p.boundB == fresh.boundB && p.level == fresh.level && !p.sensor, "a pair is unsound")
		}
	}
	check.Require(cs.Slots.Sound(len(cs.All)), "the slots of contacts do not add up")
	ends, sound := cs.Of.Count(func(shape, end int32) bool {
		c := &cs.All[end/2]
		return cs.Slots.Used(end/2) && shape == [2]int32{c.A, c.B}[end%2]
	})
	check.Require(sound && ends == 2*cs.Slots.Len(), "the lists of contacts are unsound")
	sensed := 0
	for i := range cs.Slots.All {
		c := &cs.All[i]
		if !c.Sensor {
			cs.auditSolids(c.A, c.B)
			continue
		}
		a, b := &cs.st.Shapes[c.A], &cs.st.Shapes[c.B]
		check.Require(a.InPlay && b.InPlay && a.Def.Notices(b.Def) && cs.sensed[c.sensedAt] == i, "a sensor's contact is unsound")
		sensed++
	}
	check.Require(sensed == len(cs.sensed), "the sensors' contacts are miscounted")
}

// auditSolids checks two shapes that are a pair or a contact.
func (cs *Set) auditSolids(first, second int32) {
	a, b := &cs.st.Shapes[first], &cs.st.Shapes[second]
	check.Require(a.InPlay && b.InPlay && a.Body != b.Body && !a.Def.Sensor && !b.Def.Sensor && cs.st.IsDynamic(b.Body), "two shapes cannot meet")
}
