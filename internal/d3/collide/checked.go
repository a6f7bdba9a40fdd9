package collide

import (
	"errors"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

var errGeometry = errors.New("must be a Sphere, Box, Capsule, Cylinder or Plane value, or a *Hull, *Mesh, *HeightField or *Grid")

// CheckedShape is NewShape for geometry that may be invalid.
// It calls no method through the interface, which would move a caller's value to the heap.
func CheckedShape(g geom3.Geometry) (Shape, error) {
	err := errGeometry
	switch g := g.(type) {
	case geom3.Sphere:
		err = g.Validate()
	case geom3.Capsule:
		err = g.Validate()
	case geom3.Cylinder:
		err = g.Validate()
	case geom3.Box:
		err = g.Validate()
	case geom3.Plane:
		err = g.Validate()
	case *geom3.Hull:
		err = g.Validate()
	case *geom3.Mesh:
		err = g.Validate()
	case *geom3.HeightField:
		err = g.Validate()
	case *geom3.Grid:
		err = g.Validate()
	}
	if err != nil {
		return Shape{}, err
	}
	return NewShape(g), nil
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
