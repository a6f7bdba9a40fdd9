//carom:derive

package collide

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// IsShell reports whether s has two sides and no inside: a mesh, a height field, a chain or a segment.
func (s *Shape) IsShell() bool { return s.isThin() || s.IsLevel() && s.Cells() == nil }

// standoff returns how far from a shell, in m, a point is put to show which side of it was hit.
func (s *Shape) standoff(pose *geom3.Pose) float64 {
	return float64((pose.Position.Len() + s.Reach(vec{})) * tuning.RoundingPerDistance)
}

// onShell returns how near a shell, in m, a point is on it.
func (s *Shape) onShell(pose *geom3.Pose) float64 {
	return float64(s.Reach(vec{})*tuning.OnShellPerDistance) + s.standoff(pose) + s.standoff(pose)
}

// foot returns the nearest point of one part of a shell, and how far that is.
func (s *Shape) foot(pose *geom3.Pose, part level.Part, point vec) (on vec, distance float64) {
	p := Part{Shape: *s, Pose: *pose}
	if s.IsLevel() {
		s.SetPart(&p, pose, part)
	}
	out, distance := p.Shape.surface(p.Pose.Unapply(point))
	return point.AddScaled(p.Pose.Rotation.Apply(out), -distance), distance
}

// Shortfall returns how far a point on a part of a shell must rise along that part's normal to be at the standoff.
func (s *Shape) Shortfall(pose *geom3.Pose, part level.Part, point, normal geom3.Vec) float64 {
	on, _ := s.foot(pose, part, point)
	return s.standoff(pose) - point.Sub(on).Dot(normal)
}

// OnSide returns a point that is on a shell, or behind it, at the standoff along a normal. One that is plainly in front
// stays. The part is any that is near.
func (s *Shape) OnSide(pose *geom3.Pose, part level.Part, point, normal geom3.Vec) geom3.Vec {
	standoff := s.standoff(pose)
	on, distance := s.foot(pose, part, point)
	if distance > standoff && s.IsLevel() {
		if nearest, _, ok := s.ClosestOnLevel(pose, point, distance); ok {
			on = nearest.Point
		}
	}
	if point.Sub(on).Dot(normal) > s.onShell(pose) {
		return point
	}
	return on.AddScaled(normal, standoff)
}

// AboveTerrain returns a point that is on a height field, but for rounding, just above it. A point that is
// at the standoff already, on either side, came of a hit and stays. So does any point for any other shape.
func (s *Shape) AboveTerrain(pose *geom3.Pose, point geom3.Vec) geom3.Vec {
	if !s.IsLevel() || s.level.Kind() != level.HeightField {
		return point
	}
	standoff, near, placed := s.standoff(pose), s.onShell(pose), point
	search := level.Around(pointOf(pose.Unapply(point)), near)
	s.walk(pose, &search, func(p Part) bool {
		local := p.Pose.Unapply(point)
		_, distance := p.Shape.surface(local)
		if distance > standoff*7/8 && distance < standoff*9/8 {
			placed = point
			return false
		}
		if distance <= near {
			// Straight up, which no other facet can be in the way of.
			front, _ := p.Shape.flat(0)
			placed = point.AddScaled(pose.Rotation.Apply(vec{Y: 1}), near-front.Dot(local)/front.Y)
		}
		return true
	})
	return placed
}
