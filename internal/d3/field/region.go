//carom:derive

package field

import (
	"errors"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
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

// hash lets its measures stand for its geometry.
func (r *Region) hash(h *digest.Hash) {
	if !r.Bounded() {
		return
	}
	h.Ints(int32(r.form.Kind))
	if normal, ok := r.form.PlaneNormal(); ok {
		space.HashVec(h, normal)
		return
	}
	mass, bounds := r.form.Mass(1), r.form.Bounds(geom3.Pose{})
	h.Floats(mass.Mass, r.reachSq)
	space.HashVec(h, mass.Center)
	space.HashVec(h, bounds.Min)
	space.HashVec(h, bounds.Max)
}
