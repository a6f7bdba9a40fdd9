//carom:derive

package field

import (
	"errors"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
)

// A Region is the convex shape that bounds a field. The zero value is all of space.
type Region struct {
	form    collide.Shape
	reachSq float64 // m², from its origin to its farthest point; zero if there is no form
}

var (
	errNotConvex = errors.New("must be convex, and not level geometry")
	errNoInside  = errors.New("must have an inside")
)

// NewRegion checks a geometry, which may be nil for all of space.
func NewRegion(geometry geom3.Geometry) (Region, error) {
	if geometry == nil {
		return Region{}, nil
	}
	form, err := collide.CheckedShape(geometry)
	switch {
	case err != nil:
		return Region{}, err
	case form.IsLevel():
		return Region{}, errNotConvex
	case form.IsPlane():
		return Region{form, math.Inf(1)}, nil
	case form.Mass(1).Mass == 0:
		return Region{}, errNoInside
	}
	reach := form.Reach(geom3.Vec{})
	return Region{form, float64(reach * reach)}, nil
}

// Bounded reports whether the region is less than all of space.
func (r *Region) Bounded() bool { return r.reachSq > 0 }

// Geometry undoes NewRegion.
func (r *Region) Geometry() geom3.Geometry {
	if !r.Bounded() {
		return nil
	}
	return r.form.Geometry()
}

// Encloses reports whether the region of a bounded field holds a point, which is given from the field's position.
func (f *Field) Encloses(offset geom3.Vec) bool {
	return offset.LenSq() <= f.Region.reachSq && f.Region.form.Contains(&geom3.Pose{Rotation: f.Rotation}, offset)
}

func (r *Region) hash(h *digest.Hash) {
	if r.Bounded() {
		h.Floats(r.reachSq)
		store.HashForm(h, &r.form)
	}
}
