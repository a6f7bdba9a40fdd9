package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Hit is where a ray or a moving shape first meets a shape, in world space.
type Hit struct {
	Point    geom3.Vec
	Normal   geom3.Vec // out of the shape that was hit; zero if the cast started inside it
	Fraction float64   // of the cast's delta
	Part     int64     // of level geometry; 0 for a convex shape
}

// CastRay returns where the ray from + t*delta first enters s, for t from 0 to maxFraction.
//
// A ray that starts inside hits at 0, with a zero normal. One that starts on the surface hits at 0 if it heads inward.
// One that only grazes the surface, or lies in the plane of a face, misses.
func (s *Shape) CastRay(pose *geom3.Pose, from, delta geom3.Vec, maxFraction float64) (Hit, bool) {
	if s.Kind == Triangle {
		return s.pierceTriangle(pose, from, delta, maxFraction)
	}
	span := s.spanOf(pose.Unapply(from), pose.Rotation.Unapply(delta))
	switch {
	case !(span.enter < span.exit && span.exit > 0 && span.enter <= maxFraction):
		return Hit{}, false
	case span.enter < 0:
		return Hit{Point: from}, true
	}
	fraction := math.Abs(span.enter) // never -0
	return Hit{Point: from.AddScaled(delta, fraction), Normal: pose.Rotation.Apply(span.normal), Fraction: fraction}, true
}

// span is the open range of t for which an infinite line is inside a shape, with the normal where it enters.
type span struct {
	enter, exit float64
	normal      vec
}

func (s *Shape) spanOf(from, delta vec) span {
	inside := span{enter: math.Inf(-1), exit: math.Inf(1)}
	switch s.Kind {
	case Sphere:
		return ballSpan(from, delta, s.radius)
	case Capsule:
		inside = rodSpan(from, delta, s.radius, s.half.Y)
		inside.join(ballSpan(from.Sub(s.half), delta, s.radius))
		inside.join(ballSpan(from.Add(s.half), delta, s.radius))
	case Cylinder:
		return rodSpan(from, delta, s.half.X, s.half.Y)
	case Plane:
		inside.keepBehind(s.half, 0, from, delta)
	default:
		faces := s.poly.Faces
		for i := 0; i < len(faces) && inside.enter < inside.exit; i++ {
			f := &faces[i]
			inside.keepBehind(vec(f.Normal), s.stretched(f.Normal, f.Offset), from, delta)
		}
	}
	return inside
}

// keepBehind cuts s down to the part behind a plane.
func (s *span) keepBehind(normal vec, offset float64, from, delta vec) {
	depth, rate := offset-normal.Dot(from), normal.Dot(delta)
	switch t := depth / rate; {
	case rate < 0:
		if t > s.enter {
			s.enter, s.normal = t, normal
		}
	case rate > 0:
		if t < s.exit {
			s.exit = t
		}
	case !(depth > 0 && rate == 0):
		s.exit = math.Inf(-1)
	}
}

// join widens s by another part of the same convex shape.
func (s *span) join(o span) {
	switch {
	case !(o.enter < o.exit):
	case !(s.enter < s.exit):
		*s = o
	case o.enter <= s.enter:
		s.enter, s.exit, s.normal = o.enter, max(s.exit, o.exit), o.normal
	default:
		s.exit = max(s.exit, o.exit)
	}
}

func rodSpan(from, delta vec, radius, halfLength float64) span {
	inside := ballSpan(vec{X: from.X, Z: from.Z}, vec{X: delta.X, Z: delta.Z}, radius)
	inside.keepBehind(vec{Y: 1}, halfLength, from, delta)
	inside.keepBehind(vec{Y: -1}, halfLength, from, delta)
	return inside
}

func ballSpan(from, delta vec, radius float64) span {
	enter, exit := throughBall(from, delta, radius)
	if enter >= 0 && enter < exit {
		return span{enter, exit, from.AddScaled(delta, enter).Unit()}
	}
	return span{enter: enter, exit: exit}
}

// throughBall returns the range of t for which from + t*delta is inside a ball at the origin; enter > exit if none.
func throughBall(from, delta vec, radius float64) (enter, exit float64) {
	speedSq, radiusSq := delta.LenSq(), float64(radius*radius)
	excess, outward := from.LenSq()-radiusSq, from.Dot(delta)
	if speedSq == 0 && excess < 0 {
		return math.Inf(-1), math.Inf(1)
	}
	// These forms stay precise for a small ball far away, and give exactly 0 for a start on the surface.
	room := float64(speedSq*radiusSq) - from.Cross(delta).LenSq()
	if !(room > 0) || excess >= 0 && outward == 0 {
		return math.Inf(1), math.Inf(-1)
	}
	q := -outward - math.Copysign(math.Sqrt(room), outward)
	if q > 0 {
		return excess / q, q / speedSq
	}
	return q / speedSq, excess / q
}
