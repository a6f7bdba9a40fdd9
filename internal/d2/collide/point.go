package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// Contains reports whether a point is in the shape or on its surface.
func (s *Shape) Contains(pose *geom2.Pose, point geom2.Vec) bool {
	_, distance := s.nearest(pose.Unapply(point))
	return distance <= 0
}

// Closest returns the point of the shape that is nearest to a point, the outward normal there, and the distance. For a
// point inside, it returns the point itself, a zero normal and 0.
func (s *Shape) Closest(pose *geom2.Pose, point geom2.Vec) (on, normal geom2.Vec, distance float64) {
	normal, distance = s.nearest(pose.Unapply(point))
	if distance < 0 {
		return point, geom2.Vec{}, 0
	}
	normal = pose.Rotation.Apply(normal)
	return point.AddScaled(normal, -distance), normal, distance
}

// nearest returns the outward normal where the surface is nearest to a local point, and the distance, which is negative
// inside.
func (s *Shape) nearest(p geom2.Vec) (normal geom2.Vec, distance float64) {
	switch s.form {
	case point:
		normal, distance = direction(p)
	case rectangle:
		normal, distance = nearestOnRectangle(s.half, p)
	case outline:
		var room [4]corner
		normal, distance = nearestOnOutline(s.corners(&room), p)
	default:
		normal, distance = s.normal(), s.normal().Dot(p)
	}
	return normal, distance - s.radius
}

func nearestOnRectangle(half, p geom2.Vec) (normal geom2.Vec, distance float64) {
	switch beyond := p.Abs().Sub(half); {
	case beyond.X > 0 && beyond.Y > 0:
		normal, distance = direction(beyond)
	case beyond.X > beyond.Y:
		normal, distance = geom2.V(1, 0), beyond.X
	default:
		normal, distance = geom2.V(0, 1), beyond.Y
	}
	return geom2.V(math.Copysign(normal.X, p.X), math.Copysign(normal.Y, p.Y)), distance
}

func nearestOnOutline(corners []corner, p geom2.Vec) (normal geom2.Vec, distance float64) {
	face, height := 0, math.Inf(-1)
	for i := range corners {
		if h := corners[i].Normal.Dot(p) - corners[i].Offset; h > height {
			face, height = i, h
		}
	}
	normal = corners[face].Normal
	if height <= 0 {
		return normal, height
	}
	vertex := corners[face].At
	if normal.Cross(p.Sub(vertex)) >= 0 {
		vertex = corners[after(face, corners)].At
		if normal.Cross(p.Sub(vertex)) <= 0 {
			return normal, height
		}
	}
	if dir, length := direction(p.Sub(vertex)); !isNoise(length, vertex) {
		return dir, length
	}
	return normal, height
}
