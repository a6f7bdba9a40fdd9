package space

import "github.com/carom-physics/carom/geom2"

// Braced returns the inertia with its moment raised to at least this one. What cannot be turned stays so.
func (i *Inertia) Braced(moment float64) Inertia {
	if i.inverse*moment <= 1 {
		return *i
	}
	return Inertia{1 / moment}
}

// Precessed returns spin: 2D has no gyroscopic torque.
func (*Inertia) Precessed(_ geom2.Rot, spin angular, _ float64, _ Locks) angular { return spin }

// TwistAngle returns the angle of a rotation, from -π to π.
func TwistAngle(r geom2.Rot) float64 { return r.Angle() }

// Steered returns frame: nothing steers in 2D.
func Steered(frame geom2.Rot, _ float64) geom2.Rot { return frame }
