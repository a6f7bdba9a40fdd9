//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A twist is a linear and an angular quantity of a body: its velocity, its travel, or an impulse on it.
type twist solver.Velocity

// A row is the impulse on a body of a unit push at a point, and so the Jacobian of that point's speed.
type row = twist

func rowAt(arm, direction geom3.Vec) row { return row{direction, arm.Cross(direction)} }

func (t *twist) dot(o *twist) float64 {
	return t.Linear.Dot(o.Linear) + space.Dot(t.Angular, o.Angular)
}

func (t *twist) add(o *twist, times float64) {
	t.Linear, t.Angular = t.Linear.AddScaled(o.Linear, times), space.Add(t.Angular, space.Scale(o.Angular, times))
}

// A response says how a body answers an impulse.
type response struct {
	inverseMass    geom3.Vec
	inverseInertia space.Matrix
}

func (r *response) to(impulse *twist) twist {
	return twist{impulse.Linear.Mul(r.inverseMass), r.inverseInertia.Apply(impulse.Angular)}
}
