package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Contains reports whether a world point is inside s or on its surface.
func (s *Shape) Contains(pose *geom3.Pose, point geom3.Vec) bool {
	local := pose.Unapply(point)
	if s.poly != nil {
		return s.heightOf(local) <= 0
	}
	return s.nearest(local).gap <= s.radius
}

// Closest returns the point of s nearest to a world point, with the outward normal there and the distance.
// A point that s contains gives itself, a zero normal and 0.
func (s *Shape) Closest(pose *geom3.Pose, point geom3.Vec) (on, normal geom3.Vec, distance float64) {
	w := s.nearest(pose.Unapply(point))
	if w.gap <= s.radius {
		return point, vec{}, 0
	}
	return pose.Apply(w.onA.AddScaled(w.normal, s.radius)), pose.Rotation.Apply(w.normal), w.gap - s.radius
}

// nearest returns the point on the surface of the core that is nearest to a local point, from outside or inside.
func (s *Shape) nearest(point vec) witness {
	switch s.Kind {
	case Plane:
		return witnessOver(point, s.half, s.half.Dot(point))
	case Hull:
		return s.nearestOnHull(point)
	case Triangle:
		return s.nearestOnTriangle(point)
	case Cylinder:
		out := radial(point)
		side, end := out.Dot(point)-s.half.X, math.Abs(point.Y)-s.half.Y
		switch {
		case side > 0 && end > 0:
			return witnessFrom(s.rim(signBit(point.Y), out), point, out)
		case side > end:
			return witnessOver(point, out, side)
		}
		return witnessOver(point, vec{Y: math.Copysign(1, point.Y)}, end)
	case Box:
		if height, index := largest(point.Abs().Sub(s.half)); height <= 0 {
			return witnessOver(point, withSigns(unitAxes[index], point), height)
		}
	case Sphere, Capsule:
	}
	return witnessFrom(point.Min(s.half).Max(s.half.Neg()), point, vec{X: 1})
}

func witnessOver(point, normal vec, height float64) witness {
	return witness{normal: normal, onA: point.AddScaled(normal, -height), gap: height}
}

func witnessFrom(onA, point, fallback vec) witness {
	normal, gap := direction(point.Sub(onA), fallback)
	return witness{normal: normal, onA: onA, gap: gap}
}

func (s *Shape) nearestOnHull(point vec) witness {
	height, face := s.highestFace(point)
	over := witnessOver(point, vec(s.poly.Faces[face].Normal), height)
	if height <= 0 || s.covers(face, over.onA, 0) {
		return over
	}
	p := pair{a: s, b: &Shape{}, frame: frame{unitAxes[0], unitAxes[1], unitAxes[2], point}}
	var corners simplex
	if w, apart := p.closest(&corners, over.normal, math.Inf(1)); apart {
		return w
	}
	return over
}

// highestFace returns the face of a polytope that a local point is highest above, or least below.
func (s *Shape) highestFace(point vec) (height float64, face int32) {
	height = math.Inf(-1)
	faces := s.poly.Faces
	for i := range faces {
		f := &faces[i]
		if h := vec(f.Normal).Dot(point) - s.stretched(f.Normal, f.Offset); h > height {
			height, face = h, int32(i)
		}
	}
	return height, face
}

// heightOf returns minus the depth of a local point inside the core, or something positive if it is outside.
func (s *Shape) heightOf(point vec) float64 {
	if s.Kind == Hull {
		height, _ := s.highestFace(point)
		return height
	}
	return s.nearest(point).gap
}
