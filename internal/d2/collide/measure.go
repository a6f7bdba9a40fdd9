package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// Bounds returns the tightest bounds of the shape at a pose. Those of a plane are infinite.
func (s *Shape) Bounds(pose geom2.Pose) geom2.Bounds {
	low, high := s.Extents(pose.Rotation)
	return geom2.Bounds{Min: low.Add(pose.Position), Max: high.Add(pose.Position)}
}

// Extents returns the corners of Bounds at a rotation, relative to the shape's position.
func (s *Shape) Extents(rotation geom2.Rot) (low, high geom2.Vec) {
	switch s.form {
	case rectangle:
		x, y := rotation.Axes()
		high = x.Abs().Scale(s.half.X).AddScaled(y.Abs(), s.half.Y)
		low = high.Neg()
	case outline:
		low, high = s.outlineBounds(rotation)
	case parts:
		b := s.levelBounds(geom2.Pose{Rotation: rotation})
		return b.Min, b.Max
	case halfPlane:
		high = geom2.V(math.Inf(1), math.Inf(1))
		low = high.Neg()
	}
	radius := geom2.V(s.radius, s.radius)
	return low.Sub(radius), high.Add(radius)
}

func (s *Shape) outlineBounds(rotation geom2.Rot) (low, high geom2.Vec) {
	var room [4]corner
	corners := s.corners(&room)
	// The built-in min takes no branch, and which corner is outermost is unpredictable.
	low = geom2.V(math.Inf(1), math.Inf(1))
	back := low
	for i := range corners {
		at := rotation.Apply(corners[i].At)
		low, back = geom2.V(min(low.X, at.X), min(low.Y, at.Y)), geom2.V(min(back.X, -at.X), min(back.Y, -at.Y))
	}
	return low, back.Neg()
}

// Thickness returns the shape's smallest width: 0 for a segment and +Inf for a plane.
func (s *Shape) Thickness() float64 {
	switch s.Kind {
	case Plane:
		return math.Inf(1)
	case Segment:
		return 0
	case Polygon:
		corners := s.polygon.Corners()
		_, separation := bestFace(corners, corners, &geom2.Pose{})
		return s.radius + s.radius - separation
	}
	return float64(2 * (min(s.half.X, s.half.Y) + s.radius))
}

// Reach returns the distance from a local point to the farthest point of the shape: +Inf for a plane.
func (s *Shape) Reach(from geom2.Vec) float64 { return s.CoreReach(from) + s.radius }

// CoreReach is Reach without the rounding radius. It bounds how fast turning about the point moves the surface.
func (s *Shape) CoreReach(from geom2.Vec) float64 {
	switch s.form {
	case halfPlane:
		return math.Inf(1)
	case parts:
		return s.levelReach(from)
	case outline:
		var room [4]corner
		farthest := 0.0
		for _, c := range s.corners(&room) {
			farthest = max(farthest, c.At.Sub(from).LenSq())
		}
		return math.Sqrt(farthest)
	}
	return from.Abs().Add(s.half).Len()
}

// Support returns the local point of the shape that is farthest along dir, which may have any length. A plane has no
// such point, and gives its origin.
func (s *Shape) Support(dir geom2.Vec) geom2.Vec {
	if s.form == halfPlane {
		return geom2.Vec{}
	}
	core := geom2.V(math.Copysign(s.half.X, dir.X), math.Copysign(s.half.Y, dir.Y))
	if s.form == outline {
		var room [4]corner
		corners := s.corners(&room)
		i, _ := lowest(corners, dir.Neg())
		core = corners[i].At
	}
	if s.radius == 0 {
		return core
	}
	return core.AddScaled(dir.Unit(), s.radius)
}

// Ball returns a local point well inside the shape, and the CoreReach from there.
func (s *Shape) Ball() (center geom2.Vec, coreReach float64) {
	center = s.center()
	return center, s.CoreReach(center)
}

// PlaneNormal returns the unit normal of a plane, and false for any other shape.
func (s *Shape) PlaneNormal() (geom2.Vec, bool) { return s.normal(), s.Kind == Plane }

// RollingRadius returns the radius on which the shape can roll: infinite if it has none.
func (s *Shape) RollingRadius() float64 {
	if s.radius > 0 {
		return s.radius
	}
	return math.Inf(1)
}

// CurveRadius is RollingRadius where the shape has this normal, which in the plane makes no difference.
func (s *Shape) CurveRadius(*geom2.Pose, geom2.Vec) float64 { return s.RollingRadius() }
