//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// Graze is CastRay for a ray that may pass a convex solid by up to about a share of its size, as one that lies in a face
// does. It casts at a copy that is larger by that share, and returns where the ray meets the solid's own face, extended.
func (s *Shape) Graze(pose *geom3.Pose, from, delta geom3.Vec, share float64) (Hit, bool) {
	// Shrinking the ray towards the centre enlarges the shape. The ray is begun earlier, so that it enters by a face.
	center, length := pose.Apply(s.center()), delta.Len()
	lead := float64(4 * share * s.Reach(s.center()) / length)
	start, travel := from.AddScaled(delta, -lead).Lerp(center, share), delta.Scale((1+lead)*(1-share))
	hit, ok := s.CastRay(pose, start, travel, 1)
	if !ok || hit.Normal == (vec{}) {
		return Hit{Point: from}, ok
	}
	fraction := hit.Point.Sub(from).Dot(hit.Normal) / delta.Dot(hit.Normal)
	if fraction < -lead/64 { // it starts past the face by more than rounding
		return Hit{Point: from}, true
	}
	fraction = max(fraction, 0)
	return Hit{Point: from.AddScaled(delta, fraction), Normal: hit.Normal, Fraction: fraction}, fraction <= 1
}

// RunsAlongFace reports whether a ray is parallel to a flat face of a convex solid.
func (s *Shape) RunsAlongFace(pose *geom3.Pose, delta geom3.Vec) bool {
	faces := s.flatCount()
	if faces == 0 {
		return false
	}
	travel, most := pose.Rotation.Unapply(delta), tuning.JoinSlope*tuning.JoinSlope*delta.LenSq()
	for face := range faces {
		normal, _ := s.flat(face)
		if rate := normal.Dot(travel); rate*rate <= most {
			return true
		}
	}
	return false
}

// RunsBetweenCells reports whether a ray lies, within some width, in a plane that parts the cells of a grid.
func (s *Shape) RunsBetweenCells(pose *geom3.Pose, from, delta geom3.Vec, width float64) bool {
	start, travel := pointOf(pose.Unapply(from)), pointOf(pose.Rotation.Unapply(delta))
	for axis, size := range s.Cells().Size {
		parallel := size > 0 && math.Abs(travel[axis]) <= tuning.JoinSlope*delta.Len()
		if parallel && math.Abs(start[axis]-float64(math.Round(start[axis]/size)*size)) <= width {
			return true
		}
	}
	return false
}
