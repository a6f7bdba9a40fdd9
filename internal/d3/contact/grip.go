//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A Gripper says how the feet of characters hold on. Many workers call it at once.
type Gripper interface {
	// Grip returns the friction of a shape's contact with another, whose normal points at the first, and the velocity at
	// which it walks there. It reports false unless the first is a character's, and its feet hold on to the other.
	Grip(own, other *store.Shape, normal geom3.Vec) (friction float64, stride geom3.Vec, grips bool)
}

// grip completes a patch one of whose shapes is on a character's body.
func (cs *Set) grip(v *view, p *solver.Patch) {
	if friction, stride, grips := cs.deps.Host.Grip(v.a, v.b, p.Normal.Neg()); grips {
		p.Friction, p.Conveyor = friction, p.Conveyor.Add(stride)
	}
	if friction, stride, grips := cs.deps.Host.Grip(v.b, v.a, p.Normal); grips {
		p.Friction, p.Conveyor = friction, p.Conveyor.Sub(stride)
	}
}
