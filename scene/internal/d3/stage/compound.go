//carom:derive

package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// A compound is one shape of a file that becomes several of the world, each with the same keys.
type compound struct {
	geom3.Geometry // the first part, which stands for all where the keys are checked

	parts []compoundPart
}

type compoundPart struct {
	geometry geom3.Geometry
	fill     float64 // multiplies the shape's own
}

func newCompound(parts []compoundPart) *compound { return &compound{parts[0].geometry, parts} }

// firstPart returns a geometry that the engine knows: the first part of a compound, or any other as it is.
func firstPart(geometry geom3.Geometry) geom3.Geometry {
	if whole, ok := geometry.(*compound); ok {
		return whole.Geometry
	}
	return geometry
}

func (c *compound) add(whole shape, to *Stage, b phys3.Body) {
	for _, part := range c.parts {
		s := whole
		s.geometry = part.geometry
		s.def.Fill = phys3.Some(whole.def.Fill.Or(1) * part.fill)
		if part.fill == 1 || s.def.Validate() != nil { // a fill above 1 may take the product past its limit
			s.def = whole.def
		}
		s.add(to, b)
	}
}
