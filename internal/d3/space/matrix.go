package space

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
)

// A Matrix is a symmetric matrix: an inertia, or its inverse.
type Matrix struct{ XX, YY, ZZ, XY, XZ, YZ float64 }

// Apply returns m times v.
func (m *Matrix) Apply(v angular) angular {
	return geom3.V(geom3.V(m.XX, m.XY, m.XZ).Dot(v), geom3.V(m.XY, m.YY, m.YZ).Dot(v), geom3.V(m.XZ, m.YZ, m.ZZ).Dot(v))
}

func (m *Matrix) setUniform(s float64) { m.XX, m.YY, m.ZZ, m.XY, m.XZ, m.YZ = s, s, s, 0, 0, 0 }

// AddOuter adds s times the outer product of v with itself.
func (m *Matrix) AddOuter(v vec, s float64) {
	u := v.Scale(s)
	m.XX, m.YY, m.ZZ = m.XX+float64(u.X*v.X), m.YY+float64(u.Y*v.Y), m.ZZ+float64(u.Z*v.Z)
	m.XY, m.XZ, m.YZ = m.XY+float64(u.X*v.Y), m.XZ+float64(u.X*v.Z), m.YZ+float64(u.Y*v.Z)
}

// Add adds o to m.
func (m *Matrix) Add(o Matrix) {
	*m = Matrix{m.XX + o.XX, m.YY + o.YY, m.ZZ + o.ZZ, m.XY + o.XY, m.XZ + o.XZ, m.YZ + o.YZ}
}

// AddPoint adds the inertia of a point mass at an offset.
func (m *Matrix) AddPoint(mass float64, offset vec) {
	all := float64(mass * offset.LenSq())
	m.Add(Matrix{XX: all, YY: all, ZZ: all})
	m.AddOuter(offset, -mass)
}

// Rotated returns the matrix of a body that has been turned by r.
func (m *Matrix) Rotated(r geom3.Rot) Matrix {
	x, y, z := r.Inverse().Axes()
	mx, my, mz := m.Apply(x), m.Apply(y), m.Apply(z)
	return Matrix{x.Dot(mx), y.Dot(my), z.Dot(mz), x.Dot(my), x.Dot(mz), y.Dot(mz)}
}

// principal returns the eigenvalues in rising order, and the rotation whose axes are their vectors (Jacobi's method).
func (m *Matrix) principal() (vec, geom3.Rot) {
	const (
		maxTurns   = 32
		negligible = 1e-14
	)
	var frame geom3.Rot
	d := *m
	for range maxTurns {
		axis, off, first, second := geom3.V(0, 0, 1), d.XY, d.XX, d.YY
		if math.Abs(d.YZ) > math.Abs(off) {
			axis, off, first, second = geom3.V(1, 0, 0), d.YZ, d.YY, d.ZZ
		}
		if math.Abs(d.XZ) > math.Abs(off) {
			axis, off, first, second = geom3.V(0, 1, 0), d.XZ, d.ZZ, d.XX
		}
		if math.Abs(off) <= negligible*(d.XX+d.YY+d.ZZ) {
			break
		}
		frame = frame.Mul(geom3.AxisAngle(axis, float64(fmath.Atan2(off+off, first-second)/2))).Normalized()
		d = m.Rotated(frame.Inverse())
	}

	// A quarter turn about one axis swaps the other two.
	values := geom3.V(d.XX, d.YY, d.ZZ)
	order := func(low, high *float64, axis vec) {
		if *low > *high {
			*low, *high, frame = *high, *low, frame.Mul(geom3.AxisAngle(axis, math.Pi/2))
		}
	}
	order(&values.X, &values.Y, geom3.V(0, 0, 1))
	order(&values.Y, &values.Z, geom3.V(1, 0, 0))
	order(&values.X, &values.Y, geom3.V(0, 0, 1))
	return values, frame
}
