//carom:derive

package phys3

import (
	"fmt"

	"github.com/carom-physics/carom/internal/d3/snapshot"
)

// A Difference is a place where two worlds differ.
type Difference struct {
	// Body is the one that it concerns, or zero.
	Body BodyID
	// Field is a path such as "Position.X", "Shapes[4].Friction.Value" or "Exists". Its numbers are slots: the lower 32 bits of IDs.
	// One that begins with "Caches" says that only the solver's memory differs, so that the worlds may yet part.
	Field string
	// A and B are the values in the two worlds. Those of caches are not shown.
	A, B string
}

// String returns a line for people.
func (d Difference) String() string {
	text := d.Field + " differs"
	if d.A != d.B {
		text = fmt.Sprintf("%s is %s against %s", d.Field, d.A, d.B)
	}
	if d.Body != 0 {
		text = fmt.Sprintf("body %d: %s", d.Body, text)
	}
	return text
}

// Diff returns the first difference between two worlds, to the last bit, and reports whether they have any. It looks at their
// settings, at each body in the order of its slot, at shapes, and at the rest. It only reads them. To compare snapshots, restore each.
func Diff(a, b *World) (first Difference, differ bool) {
	d := snapshot.Diff(&a.sim, &b.sim)
	if d == nil {
		return Difference{}, false
	}
	return Difference{BodyID(d.Body), d.Field, d.A, d.B}, true
}
