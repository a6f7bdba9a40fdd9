package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Mass describes how much matter a shape has, and where.
type Mass struct {
	Mass    float64
	Center  geom3.Vec
	Inertia Inertia // about Center, in local axes
}

// Inertia holds the entries of a symmetric inertia matrix.
type Inertia struct{ XX, YY, ZZ, XY, XZ, YZ float64 }

// Mass returns the mass of s at a uniform density. Planes and levels have none.
func (s *Shape) Mass(density float64) Mass {
	switch s.Kind {
	case Plane, Triangle, Level:
		return Mass{}
	case Hull:
		return s.hullMass(density)
	case Box:
		mass := float64(8 * density * s.half.X * s.half.Y * s.half.Z)
		return Mass{Mass: mass, Inertia: inertiaOf(s.half.Mul(s.half).Scale(mass/3), vec{})}
	case Cylinder:
		mass, squares := rodMoments(density, s.half.X, s.half.Y)
		return Mass{Mass: mass, Inertia: inertiaOf(squares, vec{})}
	default:
		r, h := s.radius, s.half.Y
		rod, squares := rodMoments(density, r, h)
		ball := float64(4 * math.Pi / 3 * density * r * r * r)
		spread := r * r / 5
		shift := float64(h * (h + float64(0.75*r))) // each half ball has its centre 3r/8 beyond the rod
		squares = squares.AddScaled(geom3.V(spread, spread+shift, spread), ball)
		return Mass{Mass: rod + ball, Inertia: inertiaOf(squares, vec{})}
	}
}

// inertiaOf takes the integrals over the mass of (xx, yy, zz) and of (xy, yz, zx).
func inertiaOf(squares, products vec) Inertia {
	return Inertia{
		XX: squares.Y + squares.Z, YY: squares.X + squares.Z, ZZ: squares.X + squares.Y,
		XY: 0 - products.X, YZ: 0 - products.Y, XZ: 0 - products.Z,
	}
}

func rodMoments(density, radius, halfLength float64) (mass float64, squares vec) {
	mass = float64(2 * math.Pi * density * radius * radius * halfLength)
	across := radius * radius / 4
	return mass, geom3.V(across, halfLength*halfLength/3, across).Scale(mass)
}

// hullMass sums tetrahedra that fan out from a point inside.
func (s *Shape) hullMass(density float64) Mass {
	origin := s.center()
	var volume float64
	var first, squares, products vec
	for _, face := range s.poly.Faces {
		edges := s.poly.Edges[face.First:face.End]
		a := s.vertex(edges[0].From).Sub(origin)
		for _, e := range edges[1 : len(edges)-1] {
			b, c := s.vertex(e.From).Sub(origin), s.vertex(e.To).Sub(origin)
			piece, sum := a.Dot(b.Cross(c))/6, a.Add(b).Add(c)
			volume += piece
			first = first.AddScaled(sum, piece/4)
			for _, p := range [...]vec{a, b, c, sum} {
				squares = squares.AddScaled(p.Mul(p), piece/20)
				products = products.AddScaled(p.Mul(cycled(p, 1)), piece/20)
			}
		}
	}
	center := first.Scale(1 / volume)
	squares = squares.Sub(first.Mul(center)).Scale(density)
	products = products.Sub(first.Mul(cycled(center, 1))).Scale(density)
	return Mass{Mass: float64(volume * density), Center: origin.Add(center), Inertia: inertiaOf(squares, products)}
}
