//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// The methods here answer for any geometry, convex or not. Each takes the shape's pose in the world.

func (s *shape) bounds(pose geom3.Pose) geom3.Bounds { return s.form.Bounds(pose) }

// castRay returns where the ray from a point first meets the shape, within maxFraction of delta.
func (s *shape) castRay(pose *geom3.Pose, from, delta geom3.Vec, maxFraction float64) (collide.Hit, bool) {
	if s.form.IsLevel() {
		return s.form.CastRayAtLevel(pose, from, delta, maxFraction)
	}
	return s.form.CastRay(pose, from, delta, maxFraction)
}

// castShape is castRay for a convex form that moves without turning.
func (s *shape) castShape(pose *geom3.Pose, moving *collide.Shape, from *geom3.Pose, delta geom3.Vec, maxFraction float64) (collide.Hit, bool) {
	if s.form.IsLevel() {
		return s.form.CastShapeAtLevel(pose, moving, from, delta, maxFraction)
	}
	return s.form.CastShape(pose, moving, from, delta, maxFraction)
}

// closest returns the point of the shape nearest to a point, and how far it is, unless that is past limit.
// A point inside gives itself, with a zero normal.
func (s *shape) closest(pose *geom3.Pose, point geom3.Vec, limit float64) (hit collide.Hit, distance float64, ok bool) {
	if s.form.IsLevel() {
		return s.form.ClosestOnLevel(pose, point, limit)
	}
	hit.Point, hit.Normal, distance = s.form.Closest(pose, point)
	return hit, distance, distance <= limit
}

func (s *shape) contains(pose *geom3.Pose, point geom3.Vec) bool {
	if s.form.IsLevel() {
		return s.form.LevelContains(pose, point)
	}
	return s.form.Contains(pose, point)
}

// overlaps reports whether another form overlaps or touches the shape.
func (s *shape) overlaps(pose *geom3.Pose, form *collide.Shape, at *geom3.Pose) (overlaps bool) {
	switch {
	case form.IsLevel():
		s.visitParts(pose, form.Bounds(*at), func(p part) bool {
			overlaps = form.LevelOverlaps(at, &p.form, &p.pose)
			return !overlaps
		})
		return overlaps
	case s.form.IsLevel():
		return s.form.LevelOverlaps(pose, form, at)
	}
	return collide.Distance(&s.form, pose, form, at).Distance <= 0
}

// A part is a convex piece of a shape, with its pose in the world. A convex shape is its own part 0.
type part struct {
	index int64
	form  collide.Shape
	pose  geom3.Pose
}

// visitParts calls visit, in a fixed order and until it returns false, for the parts that may reach into a box
// along the world's axes.
func (s *shape) visitParts(pose *geom3.Pose, near geom3.Bounds, visit func(part) bool) {
	if s.form.IsLevel() {
		s.form.VisitParts(pose, near, func(p collide.Part) bool { return visit(part{p.Index, p.Shape, p.Pose}) })
	} else {
		visit(part{form: s.form, pose: *pose})
	}
}
