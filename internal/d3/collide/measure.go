package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/hull"
)

// Bounds returns the tight bounds of s at a pose. Those of a plane are infinite.
func (s *Shape) Bounds(pose geom3.Pose) geom3.Bounds {
	var extent vec
	switch s.Kind {
	case Sphere:
	case Plane:
		extent = geom3.V(math.Inf(1), math.Inf(1), math.Inf(1))
	case Hull:
		b := s.hullBounds(pose.Rotation)
		return geom3.Bounds{Min: b.Min.Add(pose.Position), Max: b.Max.Add(pose.Position)}
	case Triangle:
		b, c := pose.Apply(s.half), pose.Apply(s.side)
		return geom3.Bounds{Min: pose.Position.Min(b).Min(c), Max: pose.Position.Max(b).Max(c)}
	case Level:
		return s.levelBounds(pose)
	case Cylinder:
		x, y, z := pose.Rotation.Axes()
		square := x.Mul(x).Add(z.Mul(z))
		rim := geom3.V(math.Sqrt(square.X), math.Sqrt(square.Y), math.Sqrt(square.Z))
		extent = rim.Scale(s.half.X).AddScaled(y.Abs(), s.half.Y)
	default:
		x, y, z := pose.Rotation.Axes()
		extent = x.Abs().Scale(s.half.X).AddScaled(y.Abs(), s.half.Y).AddScaled(z.Abs(), s.half.Z)
	}
	extent = extent.Add(geom3.V(s.radius, s.radius, s.radius))
	return geom3.Bounds{Min: pose.Position.Sub(extent), Max: pose.Position.Add(extent)}
}

func (s *Shape) hullBounds(rotation geom3.Rot) geom3.Bounds {
	x, y, z := rotation.Inverse().Axes()
	if len(s.poly.Vertices) > hull.ScanLimit {
		reach := s.coreExtent
		return geom3.Bounds{
			Min: geom3.V(-reach(x.Neg()), -reach(y.Neg()), -reach(z.Neg())),
			Max: geom3.V(reach(x), reach(y), reach(z)),
		}
	}
	low := geom3.V(math.Inf(1), math.Inf(1), math.Inf(1))
	high := low.Neg()
	for _, v := range s.poly.Vertices {
		// Here the built-in functions win: they do not branch, and which vertex is outermost is unpredictable.
		p := geom3.V(x.Dot(vec(v)), y.Dot(vec(v)), z.Dot(vec(v)))
		low = geom3.V(min(low.X, p.X), min(low.Y, p.Y), min(low.Z, p.Z))
		high = geom3.V(max(high.X, p.X), max(high.Y, p.Y), max(high.Z, p.Z))
	}
	return geom3.Bounds{Min: low, Max: high}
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
