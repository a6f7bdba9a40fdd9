package collide

import (
	"errors"
	"math"

	"github.com/carom-physics/carom/geom2"
)

var errGeometry = errors.New("must be a Circle, Box, Capsule, Segment or Plane value, or a *Polygon, *Chain or *Grid")

// CheckedShape is NewShape for geometry that may be invalid.
// It calls no method through the interface, which would move a caller's value to the heap.
func CheckedShape(g geom2.Geometry) (Shape, error) {
	err := errGeometry
	switch g := g.(type) {
	case geom2.Circle:
		err = g.Validate()
	case geom2.Capsule:
		err = g.Validate()
	case geom2.Segment:
		err = g.Validate()
	case geom2.Box:
		err = g.Validate()
	case geom2.Plane:
		err = g.Validate()
	case *geom2.Polygon:
		err = g.Validate()
	case *geom2.Chain:
		err = g.Validate()
	case *geom2.Grid:
		err = g.Validate()
	}
	if err != nil {
		return Shape{}, err
	}
	return NewShape(g), nil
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
