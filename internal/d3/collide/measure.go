package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/hull"
	"github.com/carom-physics/carom/internal/tuning"
)

// Bounds returns the tight bounds of s at a pose. Those of a plane are infinite.
func (s *Shape) Bounds(pose geom3.Pose) geom3.Bounds {
	low, high := s.Extents(pose.Rotation)
	return geom3.Bounds{Min: low.Add(pose.Position), Max: high.Add(pose.Position)}
}

// Extents returns the corners of Bounds at a rotation, relative to the shape's position.
func (s *Shape) Extents(rotation geom3.Rot) (low, high geom3.Vec) {
	switch s.Kind {
	case Sphere:
	case Plane:
		high = geom3.V(math.Inf(1), math.Inf(1), math.Inf(1))
	case Hull:
		return s.hullExtents(rotation)
	case Triangle:
		b, c := rotation.Apply(s.half), rotation.Apply(s.side)
		return low.Min(b).Min(c), high.Max(b).Max(c)
	case Level:
		b := s.levelBounds(geom3.Pose{Rotation: rotation})
		return b.Min, b.Max
	case Cylinder:
		x, y, z := rotation.Axes()
		square := x.Mul(x).Add(z.Mul(z))
		rim := geom3.V(math.Sqrt(square.X), math.Sqrt(square.Y), math.Sqrt(square.Z))
		high = rim.Scale(s.half.X).AddScaled(y.Abs(), s.half.Y)
	default:
		x, y, z := rotation.Axes()
		high = x.Abs().Scale(s.half.X).AddScaled(y.Abs(), s.half.Y).AddScaled(z.Abs(), s.half.Z)
	}
	high = high.Add(geom3.V(s.radius, s.radius, s.radius))
	return high.Neg(), high
}

func (s *Shape) hullExtents(rotation geom3.Rot) (low, high vec) {
	x, y, z := rotation.Inverse().Axes()
	low.X, high.X = s.poly.Span(hull.Vec(x))
	low.Y, high.Y = s.poly.Span(hull.Vec(y))
	low.Z, high.Z = s.poly.Span(hull.Vec(z))
	return low, high
}

// Thickness returns the smallest full width of s. That of a plane is infinite.
func (s *Shape) Thickness() float64 {
	switch s.Kind {
	case Plane:
		return math.Inf(1)
	case Hull:
		return s.poly.Width
	case Triangle, Level:
		return 0
	default:
		return float64(2 * (min(s.half.X, s.half.Y, s.half.Z) + s.radius))
	}
}

// Reach returns the distance from a local point to the farthest point of s. That of a plane is infinite.
func (s *Shape) Reach(from geom3.Vec) float64 { return s.CoreReach(from) + s.radius }

// CoreReach is Reach without the rounding radius. It bounds how fast turning about from moves the surface.
func (s *Shape) CoreReach(from geom3.Vec) float64 {
	switch s.Kind {
	case Plane:
		return math.Inf(1)
	case Hull:
		farthest := 0.0
		for _, v := range s.poly.Vertices {
			farthest = max(farthest, vec(v).Sub(from).LenSq())
		}
		return math.Sqrt(farthest)
	case Triangle:
		return math.Sqrt(max(from.LenSq(), s.half.Sub(from).LenSq(), s.side.Sub(from).LenSq()))
	case Level:
		return s.levelReach(from)
	default:
		return s.coreSupport(from.Neg()).Dist(from)
	}
}

// Ball returns a local point well inside s, and the CoreReach from there.
func (s *Shape) Ball() (center geom3.Vec, coreReach float64) {
	if s.Kind == Hull {
		return vec(s.poly.Center), s.poly.Radius
	}
	return vec{}, s.CoreReach(vec{})
}

// PlaneNormal returns the unit normal of a plane, and false for any other shape.
func (s *Shape) PlaneNormal() (geom3.Vec, bool) { return s.half, s.Kind == Plane }

// RollingRadius returns the radius on which the shape can roll: infinite if it has none.
func (s *Shape) RollingRadius() float64 {
	switch s.Kind {
	case Sphere, Capsule:
		return s.radius
	case Cylinder:
		return s.half.X
	default:
		return math.Inf(1)
	}
}

// CurveRadius is RollingRadius where the shape has this normal: infinite on a cylinder's cap.
func (s *Shape) CurveRadius(pose *geom3.Pose, normal geom3.Vec) float64 {
	if s.Kind == Cylinder && math.Abs(pose.Rotation.Unapply(normal).Y) >= tuning.HeldCosine {
		return math.Inf(1)
	}
	return s.RollingRadius()
}
