package geom2

import (
	"iter"
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// Contour is a line through points, for drawing.
type Contour struct {
	// Points are the caller's to keep.
	Points []Vec
	// Solid says that the points run anticlockwise round a convex area, which a fan of triangles fills.
	// Otherwise they make a line, whose ends are the same if it is a loop.
	Solid bool
}

// Contours visits the outlines of g, in its own frame, so that any renderer can draw it. A full circle becomes
// that many straight sides, and at least 4. A plane gives the solid within 1 m of the origin, to be scaled as
// far as the view needs.
func Contours(g Geometry, sides int) iter.Seq[Contour] {
	sides = max(sides, 4)
	return func(yield func(Contour) bool) {
		switch g := g.(type) {
		case Circle:
			yield(Contour{appendArc(nil, Vec{}, V(g.Radius, 0), 2*math.Pi, sides)[:sides], true})
		case Capsule:
			yield(capsuleContour(g, sides))
		case Box:
			yield(boxContour(Bounds{g.Size.Scale(-0.5), g.Size.Scale(0.5)}))
		case Segment:
			yield(Contour{Points: []Vec{g.A, g.B}})
		case Plane:
			up := g.Normal.Unit()
			left := up.Perp()
			yield(Contour{[]Vec{left.Neg(), left, left.Sub(up), left.Neg().Sub(up)}, true})
		case *Polygon:
			yield(roundedContour(g.Vertices(), g.Radius(), sides))
		case *Chain:
			points := g.Points()
			if g.IsLoop() {
				points = append(points, points[0])
			}
			yield(Contour{Points: points})
		case *Grid:
			for cell := range g.Cells() {
				if !yield(boxContour(g.CellBounds(cell))) {
					return
				}
			}
		}
	}
}

func boxContour(b Bounds) Contour {
	return Contour{[]Vec{b.Min, V(b.Max.X, b.Min.Y), b.Max, V(b.Min.X, b.Max.Y)}, true}
}

func capsuleContour(c Capsule, sides int) Contour {
	points := appendArc(nil, V(0, c.Length/2), V(c.Radius, 0), math.Pi, sides)
	if c.Length == 0 {
		points = points[:len(points)-1]
	}
	for _, point := range points {
		points = append(points, point.Neg())
	}
	return Contour{points, true}
}

func roundedContour(corners []Vec, radius float64, sides int) Contour {
	if radius == 0 {
		return Contour{corners, true}
	}
	var points []Vec
	for i, corner := range corners {
		in := corner.Sub(corners[(i+len(corners)-1)%len(corners)]).Unit()
		out := corners[(i+1)%len(corners)].Sub(corner).Unit()
		angle := fmath.Atan2(in.Cross(out), in.Dot(out))
		points = appendArc(points, corner, in.Perp().Scale(-radius), angle, sides)
	}
	return Contour{points, true}
}

// appendArc appends the points of an arc that begins at center + arm, both ends included.
func appendArc(points []Vec, center, arm Vec, angle float64, sides int) []Vec {
	steps := max(1, int(math.Ceil(angle/(2*math.Pi)*float64(sides))))
	for i := range steps + 1 {
		points = append(points, center.Add(Turn(angle*float64(i)/float64(steps)).Apply(arm)))
	}
	return points
}
