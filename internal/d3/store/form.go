//carom:derive

package store

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// The methods here answer for any geometry, convex or not. Each takes the shape's pose in the world.

// CastRay returns where the ray from a point first meets the shape, within delta.
func (s *Shape) CastRay(pose *geom3.Pose, from, delta geom3.Vec) (collide.Hit, bool) {
	if s.Form.IsLevel() {
		return s.Form.CastRayAtLevel(pose, from, delta, 1)
	}
	return s.Form.CastRay(pose, from, delta, 1)
}

// CastShape is CastRay for a convex form that moves without turning.
func (s *Shape) CastShape(pose *geom3.Pose, moving *collide.Shape, from *geom3.Pose, delta geom3.Vec) (collide.Hit, bool) {
	if s.Form.IsLevel() {
		return s.Form.CastShapeAtLevel(pose, moving, from, delta, 1)
	}
	return s.Form.CastShape(pose, moving, from, delta, 1)
}

// Closest returns the point of the shape nearest to a point, and how far it is, unless that is past limit.
// A point inside gives itself, with a zero normal.
func (s *Shape) Closest(pose *geom3.Pose, point geom3.Vec, limit float64) (hit collide.Hit, distance float64, ok bool) {
	if s.Form.IsLevel() {
		return s.Form.ClosestOnLevel(pose, point, limit)
	}
	hit.Point, hit.Normal, distance = s.Form.Closest(pose, point)
	return hit, distance, distance <= limit
}

// Contains reports whether a point is inside the shape or on its surface.
func (s *Shape) Contains(pose *geom3.Pose, point geom3.Vec) bool {
	if s.Form.IsLevel() {
		return s.Form.LevelContains(pose, point)
	}
	return s.Form.Contains(pose, point)
}

// Overlaps reports whether another form overlaps or touches the shape.
func (s *Shape) Overlaps(pose *geom3.Pose, form *collide.Shape, at *geom3.Pose) (overlaps bool) {
	if !form.IsLevel() {
		return s.Form.Within(pose, form, at, 0)
	}
	s.VisitParts(pose, form.Bounds(*at), func(p collide.Part) bool {
		overlaps = form.Within(at, &p.Shape, &p.Pose, 0)
		return !overlaps
	})
	return overlaps
}

// VisitParts calls visit, in a fixed order and until it returns false, for the convex parts that may reach into a box
// along the world's axes. A convex shape is its own part 0.
func (s *Shape) VisitParts(pose *geom3.Pose, near geom3.Bounds, visit func(collide.Part) bool) {
	if s.Form.IsLevel() {
		s.Form.VisitParts(pose, near, visit)
	} else {
		visit(collide.Part{Shape: s.Form, Pose: *pose})
	}
}
