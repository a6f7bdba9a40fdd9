//carom:derive

package field

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

// GravityAt returns the acceleration at a point from the point and uniform fields that act on all things alike.
func (fs *Set) GravityAt(point geom3.Vec) geom3.Vec {
	t := Target{Position: point}
	for i := range fs.Slots.All {
		if s := &fs.All[i]; s.acts() && s.Def.Kind <= Uniform && !s.Def.Force && s.Def.Mask == (store.Mask{}) {
			s.Formula.Act(&t)
		}
	}
	return t.Acceleration
}
