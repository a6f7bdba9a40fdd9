package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// Hit is where a ray or a moving shape first meets a shape, in world space.
type Hit struct {
	Point    geom2.Vec
	Normal   geom2.Vec // unit, out of the shape that was hit; zero if the cast began inside it
	Fraction float64
	Part     int64 // of level geometry; 0 for a convex shape
}

// CastRay returns where the ray from a point first meets the shape, within maxFraction of delta.
//
// A ray that starts inside hits at once, with a zero normal. One that starts on the surface hits at once only if it
// heads inward, which it never does from a segment. One that slides along a face misses.
func (s *Shape) CastRay(pose *geom2.Pose, from, delta geom2.Vec, maxFraction float64) (Hit, bool) {
	start, travel := pose.Unapply(from), pose.Rotation.Unapply(delta)
	normal, distance := s.nearest(start)
	if distance < 0 {
		return Hit{Point: from}, true
	}
	approach := -normal.Dot(travel)
	if !(approach > 0) {
		return Hit{}, false
	}
	var fraction float64
	var room [4]corner
	switch {
	case s.form == halfPlane || distance == 0 && s.radius > 0:
		fraction = distance / approach
	case s.form == point:
		normal, fraction = rayToCircle(start, travel, s.radius)
	case s.radius > 0:
		normal, fraction = rayToRounded(s.corners(&room), s.radius, start, travel)
	default:
		normal, fraction = rayToSharp(s.corners(&room), start, travel)
	}
	if fraction == math.Inf(1) || !(fraction <= maxFraction) {
		return Hit{}, false
	}
	return Hit{Point: from.AddScaled(delta, fraction), Normal: pose.Rotation.Apply(normal), Fraction: fraction}, true
}

// The functions below take a ray that starts outside the shape or on it. They return the fraction +Inf for a miss.

// rayToSharp clips the ray by the line of every face, which leaves no crack at the corners.
func rayToSharp(corners []corner, start, travel geom2.Vec) (normal geom2.Vec, fraction float64) {
	enter, leave := math.Inf(-1), math.Inf(1)
	for i := range corners {
		c := &corners[i]
		height, approach := c.Normal.Dot(start)-c.Offset, -c.Normal.Dot(travel)
		switch t := height / approach; {
		case approach <= 0 && height >= 0:
			return normal, math.Inf(1)
		case approach > 0 && t > enter:
			normal, enter = c.Normal, t
		case approach < 0 && t < leave:
			leave = t
		}
	}
	if enter > leave {
		return normal, math.Inf(1)
	}
	return normal, max(enter, 0)
}

// rayToRounded takes the first hit among the faces, moved out by the radius, and the circles round the corners.
func rayToRounded(corners []corner, radius float64, start, travel geom2.Vec) (normal geom2.Vec, fraction float64) {
	fraction = math.Inf(1)
	for i := range corners {
		c := &corners[i]
		height, approach := c.Normal.Dot(start)-c.Offset-radius, -c.Normal.Dot(travel)
		if height >= 0 && approach > 0 {
			t := height / approach
			at := start.AddScaled(travel, t)
			if c.Normal.Cross(at.Sub(c.At)) >= 0 && c.Normal.Cross(at.Sub(corners[after(i, corners)].At)) <= 0 {
				return c.Normal, t
			}
		}
		if n, t := rayToCircle(start.Sub(c.At), travel, radius); t < fraction {
			normal, fraction = n, t
		}
	}
	return normal, fraction
}

// rayToCircle works from the ray's closest approach, which stays precise when the start is far away.
func rayToCircle(start, travel geom2.Vec, radius float64) (normal geom2.Vec, fraction float64) {
	dir := travel.Unit()
	ahead, aside := -start.Dot(dir), dir.Cross(start)
	if ahead <= 0 || math.Abs(aside) >= radius {
		return normal, math.Inf(1)
	}
	halfChord := math.Sqrt((radius - aside) * (radius + aside))
	normal = dir.Perp().Scale(aside/radius).AddScaled(dir, -halfChord/radius)
	return normal, max(ahead-halfChord, 0) / dir.Dot(travel)
}
