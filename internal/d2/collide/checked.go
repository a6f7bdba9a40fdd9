package collide

import (
	"errors"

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
