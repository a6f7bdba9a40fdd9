//carom:derive

package geom3

// Pose places a local frame in the world: it rotates, then moves. The zero Pose changes nothing.
type Pose struct {
	Position Vec
	Rotation Rot
}

// Apply takes a point from the local frame to the world.
func (p Pose) Apply(point Vec) Vec { return p.Rotation.Apply(point).Add(p.Position) }

// Unapply takes a point from the world to the local frame.
func (p Pose) Unapply(point Vec) Vec { return p.Rotation.Unapply(point.Sub(p.Position)) }

// Mul returns the pose that applies o, then p.
func (p Pose) Mul(o Pose) Pose { return Pose{p.Apply(o.Position), p.Rotation.Mul(o.Rotation)} }

// Inverse returns the pose that undoes p.
func (p Pose) Inverse() Pose { return Pose{p.Rotation.Unapply(p.Position.Neg()), p.Rotation.Inverse()} }

// Lerp returns the pose a fraction t of the way from p to o, along a straight line and the shortest turn.
func (p Pose) Lerp(o Pose, t float64) Pose {
	return Pose{p.Position.Lerp(o.Position, t), p.Rotation.Slerp(o.Rotation, t)}
}
