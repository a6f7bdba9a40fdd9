//carom:derive

package direct

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A Leg is a multiple of one ordinary row between two bodies. The row of a gear or a pulley is the sum of two, both in
// the solver and in impacts. The B of the second is that of the joint.
type Leg struct {
	A, B    int32
	Frames  [2]geom3.Pose // in each body's axes, from its centre of mass
	Along   LegRow
	Share   float64
	Swapped bool // its Jacobian names the bodies the other way round
}

// A LegRow says which row a leg is.
type LegRow uint8

// The rows are a hinge's twist, a slider's travel, and the length of a rope.
const (
	Twisting LegRow = iota
	Sliding
	Spanning
)

// Jacobian returns that of the leg, given the poses of its bodies' centres of mass. It also returns the leg's value, in m,
// or zero for a twist, whose whole turns no pose shows.
func (l *Leg) Jacobian(a, b geom3.Pose) (j Jacobian, value float64) {
	j.A, j.B = l.A, l.B
	if l.Along == Twisting {
		j.TurnA = space.Scale(space.TurnAxes(a.Rotation.Mul(l.Frames[0].Rotation))[0], l.Share)
		j.TurnB = j.TurnA
	} else {
		armA, armB := a.Rotation.Apply(l.Frames[0].Position), b.Rotation.Apply(l.Frames[1].Position)
		gap := b.Position.Sub(a.Position).Add(armB.Sub(armA))
		axis := gap.Unit()
		if l.Along == Sliding {
			axis = a.Rotation.Apply(l.Frames[0].Rotation.Apply(geom3.Vec{Y: 1}))
		}
		j.Linear = axis.Scale(l.Share)
		j.TurnA, j.TurnB, value = armA.Add(gap).Cross(j.Linear), armB.Cross(j.Linear), gap.Dot(j.Linear)
	}
	if l.Swapped {
		j = Jacobian{A: j.B, B: j.A, Linear: j.Linear.Neg(), TurnA: space.Scale(j.TurnB, -1), TurnB: space.Scale(j.TurnA, -1)}
	}
	return j, value
}

// Load returns the force and the torque on B, at its anchor, that a unit of load along the Jacobian is.
func (j *Jacobian) Load() (force geom3.Vec, torque geom3.Angular) {
	if j.Linear == (geom3.Vec{}) {
		return force, j.TurnB
	}
	return j.Linear, torque
}
