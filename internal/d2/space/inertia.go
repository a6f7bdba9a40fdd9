package space

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Matrix is a moment of inertia, or its inverse. In 2D it has one entry.
type Matrix struct{ ZZ float64 }

// Apply returns m times v.
func (m *Matrix) Apply(v angular) angular { return float64(m.ZZ * v) }

// Add adds o to m.
func (m *Matrix) Add(o Matrix) { m.ZZ += o.ZZ }

// AddPoint adds the inertia of a point mass at an offset.
func (m *Matrix) AddPoint(mass float64, offset vec) { m.ZZ += float64(mass * offset.LenSq()) }

// Rotated returns the matrix of a body that has been turned: the same.
func (m *Matrix) Rotated(geom2.Rot) Matrix { return *m }

// ShapeInertia returns a shape's inertia as a Matrix.
func ShapeInertia(m *collide.Mass) Matrix { return Matrix{m.Inertia} }

// An Inertia is a body's resistance to turning. The zero value cannot be turned at all.
type Inertia struct{ inverse float64 }

// NewInertia returns the inertia with this matrix, times scale.
func NewInertia(m Matrix, scale float64) Inertia {
	if moment := m.ZZ * scale; moment > 0 {
		return Inertia{1 / max(moment, tuning.MinInertia)}
	}
	return Inertia{}
}

// Inverse returns the inverse inertia of a body with these locks.
func (i *Inertia) Inverse(_ geom2.Rot, locks Locks) Matrix { return Matrix{locks.Angular(i.inverse)} }

// SetInverse sets m to Inverse, with the moment raised to at least some least one. What cannot be turned stays so.
func (i *Inertia) SetInverse(m *Matrix, least float64, _ geom2.Rot, locks Locks) {
	m.ZZ = locks.Angular(i.inverse)
	if m.ZZ*least > 1 {
		m.ZZ = 1 / least
	}
}

// SetMatrix sets m to the moment, raised to at least some least one. It is zero for what cannot be turned.
func (i *Inertia) SetMatrix(m *Matrix, least float64, _ geom2.Rot) {
	m.ZZ = 0
	if i.inverse != 0 {
		m.ZZ = max(1/i.inverse, least)
	}
}

// Momentum returns the angular momentum of a body with this spin.
func (i *Inertia) Momentum(_ geom2.Rot, spin angular) angular {
	if i.inverse == 0 {
		return 0
	}
	return spin / i.inverse
}

// Advance returns the rotation and spin of a body that turned by turn and ended with this spin.
func (*Inertia) Advance(rotation geom2.Rot, spin, turn angular, _ float64, _ Locks) (geom2.Rot, angular) {
	return geom2.Turn(turn).Mul(rotation).Normalized(), spin
}

// Wobble bounds the acceleration of a point of a freely turning body, as a multiple of the centripetal one.
func (*Inertia) Wobble() float64 { return 1 }
