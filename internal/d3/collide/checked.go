package collide

import (
	"errors"

	"github.com/carom-physics/carom/geom3"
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
