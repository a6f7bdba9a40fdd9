package collide

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/hull"
)

// feature is the part of a shape that faces some direction.
type feature struct {
	face   int32   // noFace for a capsule or the side of a cylinder, whose caps are 0 (top) and 1
	edge   int32   // on a box or hull, the edge of that face that is most nearly perpendicular to the direction
	facing float64 // the cosine between the face's normal and the direction
}

const noFace = -1

// featureToward takes a unit direction.
func (s *Shape) featureToward(dir vec) feature {
	switch {
	case s.poly != nil:
		return s.featureAtVertex(s.supportVertex(dir), dir)
	case s.Kind == Cylinder && math.Abs(dir.Y) > math.Sqrt2/2:
		return feature{face: signBit(dir.Y), facing: math.Abs(dir.Y)}
	}
	return feature{face: noFace}
}

// featureAtVertex finds the edge most nearly perpendicular to dir, and then the better of its two faces. It does not
// pick a face first, since the best face at the vertex need not contain that edge.
func (s *Shape) featureAtVertex(vertex int32, dir vec) feature {
	edges := s.poly.Edges
	level, slope := int32(0), math.Inf(-1)
	for _, spoke := range s.poly.Spokes(vertex) {
		if rise := vec(edges[spoke].Along).Dot(dir); rise > slope {
			level, slope = spoke, rise
		}
	}
	return s.featureAtEdge(level, dir)
}

func (s *Shape) featureAtEdge(edge int32, dir vec) feature {
	e := &s.poly.Edges[edge]
	other := s.poly.Edges[e.Twin].Face
	here, there := vec(s.poly.Faces[e.Face].Normal).Dot(dir), vec(s.poly.Faces[other].Normal).Dot(dir)
	if there > here {
		return feature{other, e.Twin, there}
	}
	return feature{e.Face, edge, here}
}

// segment returns the ends of a feature's straight line on the core: an edge, an axis, or the side of a cylinder toward dir.
func (s *Shape) segment(f feature, dir vec) (from, to vec) {
	if s.poly != nil {
		// Either twin gives the same order, which keeps IDs steady.
		e := &s.poly.Edges[f.edge]
		return s.vertex(min(e.From, e.To)), s.vertex(max(e.From, e.To))
	}
	from = radial(dir).Scale(s.half.X)
	to = from
	from.Y, to.Y = -s.half.Y, s.half.Y
	return from, to
}

// heading returns the unit direction of that line.
func (s *Shape) heading(f feature) vec {
	if s.poly != nil {
		return vec(s.poly.Edges[f.edge].Along)
	}
	return vec{Y: 1}
}

func (s *Shape) faceCount() int32 {
	switch {
	case s.poly != nil:
		return int32(len(s.poly.Faces))
	case s.Kind == Cylinder:
		return 2
	}
	return 0
}

// facePlane returns the plane of a face: the points whose dot product with normal is offset.
func (s *Shape) facePlane(face int32) (normal vec, offset float64) {
	switch s.Kind {
	case Plane:
		return s.half, 0
	case Cylinder:
		return vec{Y: float64(1 - 2*face)}, s.half.Y
	default:
		f := &s.poly.Faces[face]
		return vec(f.Normal), s.stretched(f.Normal, f.Offset)
	}
}

// border returns the edges of a face. A plane or a cap has none.
func (s *Shape) border(face int32) []hull.Edge {
	if s.poly == nil {
		return nil
	}
	f := &s.poly.Faces[face]
	return s.poly.Edges[f.First:f.End]
}

// covers reports whether a point in the plane of a face is within pad of the face.
func (s *Shape) covers(face int32, point vec, pad float64) bool {
	if s.Kind == Cylinder {
		return vec{X: point.X, Z: point.Z}.Len() <= s.half.X+pad
	}
	border := s.border(face)
	for i := range border {
		if e := &border[i]; vec(e.Outward).Dot(point) > s.stretched(e.Outward, e.Offset)+pad {
			return false
		}
	}
	return true
}

// sides is a set of the sides of a face, one bit each.
type sides uint64

// unknownSides stands in where a face has no sides, or too many to count.
const unknownSides = ^sides(0)

// beyond returns the sides of a face that a point in its plane is more than pad outside.
func (s *Shape) beyond(border []hull.Edge, point vec, pad float64) (set sides) {
	if s.Kind == Cylinder || len(border) >= 64 {
		return unknownSides
	}
	for i := len(border) - 1; i >= 0; i-- {
		e := &border[i]
		set = set<<1 | sides(signBit(s.stretched(e.Outward, e.Offset)+pad-vec(e.Outward).Dot(point)))
	}
	return set
}

// stretch is the part of a segment that survives clipping, as fractions, with the sides that cut it (or uncut).
type stretch struct {
	enter, exit         float64
	enterSide, exitSide int32
}

const uncut = -1

func wholeStretch() stretch { return stretch{0, 1, uncut, uncut} }

func (s stretch) isEmpty() bool { return !(s.enter <= s.exit) }

// cut keeps the part behind one side, given how far each end of the whole segment is beyond it.
func (s stretch) cut(from, to float64, side int32) stretch {
	switch {
	case from > 0 && to > 0:
		s.exit = -1
	case from > 0:
		if t := from / (from - to); t > s.enter {
			s.enter, s.enterSide = t, side
		}
	case to > 0:
		if t := from / (from - to); t <= s.exit {
			s.exit, s.exitSide = t, side
		}
	}
	return s
}

// trim clips a segment in the plane of a face to within pad of the face.
func (s *Shape) trim(face int32, from, to vec, pad float64) stretch {
	kept := wholeStretch()
	if s.Kind == Cylinder {
		delta := to.Sub(from)
		from.Y, delta.Y = 0, 0
		enter, exit := throughBall(from, delta, s.half.X+pad)
		if enter > 0 {
			kept.enter, kept.enterSide = enter, 0
		}
		if exit < 1 {
			kept.exit, kept.exitSide = exit, 1
		}
		return kept
	}
	border := s.border(face)
	for i := range border {
		e := &border[i]
		limit := s.stretched(e.Outward, e.Offset) + pad
		if a, b := vec(e.Outward).Dot(from)-limit, vec(e.Outward).Dot(to)-limit; a > 0 || b > 0 {
			kept = kept.cut(a, b, int32(i))
			if kept.isEmpty() {
				break
			}
		}
	}
	return kept
}
