package geom3

import (
	"iter"
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// Facet is a triangle of a surface, for drawing.
type Facet struct {
	// Corners run anticlockwise when seen from outside.
	Corners [3]Vec
	// Normals point outward at each corner. They differ where the surface is curved.
	Normals [3]Vec
}

// Facets visits triangles that cover the surface of g, in its own frame, so that any renderer can draw it.
// A full circle becomes that many straight sides, and at least 4. A plane gives a square that reaches 1 m
// from the origin, to be scaled as far as the view needs. Draw both sides of a mesh or a height field.
func Facets(g Geometry, sides int) iter.Seq[Facet] {
	sides = max(sides, 4)
	return func(yield func(Facet) bool) {
		switch g := g.(type) {
		case Sphere:
			lathe(roundedProfile(g.Radius, 0, sides), sides, yield)
		case Capsule:
			lathe(roundedProfile(g.Radius, g.Length, sides), sides, yield)
		case Cylinder:
			lathe(cylinderProfile(g), sides, yield)
		case Box:
			half := g.Size.Scale(0.5)
			for side := range boxSides {
				if !boxSide(Bounds{half.Neg(), half}, side, yield) {
					return
				}
			}
		case Plane:
			planeFacets(g, yield)
		case *Hull:
			hullFacets(g, yield)
		case *Mesh:
			meshFacets(g, yield)
		case *HeightField:
			heightFieldFacets(g, yield)
		case *Grid:
			gridFacets(g, yield)
		}
	}
}

// fan yields the facets of a flat convex face, and reports whether to go on.
func fan(yield func(Facet) bool, normal Vec, corners ...Vec) bool {
	for i := 2; i < len(corners); i++ {
		if !yield(Facet{[3]Vec{corners[0], corners[i-1], corners[i]}, [3]Vec{normal, normal, normal}}) {
			return false
		}
	}
	return true
}

// boxSides has each side's normal, and two directions along it whose cross product is that normal.
var boxSides = [6][3]Vec{
	{{X: 1}, {Y: 1}, {Z: 1}}, {{X: -1}, {Z: 1}, {Y: 1}},
	{{Y: 1}, {Z: 1}, {X: 1}}, {{Y: -1}, {X: 1}, {Z: 1}},
	{{Z: 1}, {X: 1}, {Y: 1}}, {{Z: -1}, {Y: 1}, {X: 1}},
}

func boxSide(box Bounds, side int, yield func(Facet) bool) bool {
	half, axes := box.Size().Scale(0.5), boxSides[side]
	return square(yield, axes[0], box.Center().Add(axes[0].Mul(half)), axes[1].Mul(half), axes[2].Mul(half))
}

func square(yield func(Facet) bool, normal, middle, u, v Vec) bool {
	return fan(yield, normal, middle.Sub(u).Sub(v), middle.Add(u).Sub(v), middle.Add(u).Add(v), middle.Sub(u).Add(v))
}

func planeFacets(p Plane, yield func(Facet) bool) {
	normal, other := p.Normal.Unit(), V(0, 0, 1)
	if math.Abs(normal.Z) > 0.5 {
		other = V(0, 1, 0)
	}
	u := normal.Cross(other).Unit()
	square(yield, normal, Vec{}, u, normal.Cross(u))
}

func hullFacets(h *Hull, yield func(Facet) bool) {
	vertices := h.Vertices()
	var corners []Vec
	for _, face := range h.Faces() {
		corners = corners[:0]
		var area Vec
		for i, vertex := range face {
			corners = append(corners, vertices[vertex])
			area = area.Add(corners[max(i-1, 0)].Sub(corners[0]).Cross(corners[i].Sub(corners[0])))
		}
		if !fan(yield, area.Unit(), corners...) {
			return
		}
	}
}

// A profilePoint lies in the plane z = 0, on a line that runs up the side of a round shape.
type profilePoint struct{ at, normal Vec }

func roundedProfile(radius, length float64, sides int) (profile []profilePoint) {
	quarter := (sides + 3) / 4
	for half, y := range []float64{-length / 2, length / 2} {
		for i := range quarter + 1 {
			step := (half-1)*quarter + i
			sin, cos := fmath.Sincos(math.Pi / 2 * float64(step) / float64(quarter))
			if step == -quarter || step == quarter {
				cos = 0 // so that the poles close exactly
			}
			profile = append(profile, profilePoint{V(0, y, 0).AddScaled(V(cos, sin, 0), radius), V(cos, sin, 0)})
		}
	}
	return profile
}

func cylinderProfile(c Cylinder) []profilePoint {
	r, y := c.Radius, c.Length/2
	down, out, up := V(0, -1, 0), V(1, 0, 0), V(0, 1, 0)
	return []profilePoint{
		{V(0, -y, 0), down}, {V(r, -y, 0), down}, {V(r, -y, 0), out},
		{V(r, y, 0), out}, {V(r, y, 0), up}, {V(0, y, 0), up},
	}
}

// lathe sweeps a profile round the y axis, leaving out the facets that would have no area.
func lathe(profile []profilePoint, sides int, yield func(Facet) bool) {
	turned := func(p profilePoint, side int) profilePoint {
		sin, cos := fmath.Sincos(2 * math.Pi * float64(side%sides) / float64(sides))
		turn := func(v Vec) Vec { return V(v.X, v.Y, v.X).Mul(V(cos, 1, -sin)) }
		return profilePoint{turn(p.at), turn(p.normal)}
	}
	facet := func(a, b, c profilePoint) bool {
		return a.at == b.at || b.at == c.at || c.at == a.at ||
			yield(Facet{[3]Vec{a.at, b.at, c.at}, [3]Vec{a.normal, b.normal, c.normal}})
	}
	for i, upper := range profile[1:] {
		for side := range sides {
			a, b, c, d := turned(profile[i], side), turned(profile[i], side+1), turned(upper, side+1), turned(upper, side)
			if !facet(a, b, c) || !facet(a, c, d) {
				return
			}
		}
	}
}
