//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
)

// recentDefs lets shapes that are made alike share one def, which halves their size and keeps it in the cache.
type recentDefs [16]struct {
	def    *ShapeDef
	digest uint64 // which, unlike ==, tells the two zeros apart
}

// share returns a copy of def without its tag. It must never be changed.
func (r *recentDefs) share(def ShapeDef) *ShapeDef {
	var h digest.Hash
	def.Tag = 0
	def.hash(&h)
	sum := h.Sum()
	for _, recent := range r {
		if recent.digest == sum && recent.def != nil && *recent.def == def {
			return recent.def
		}
	}
	copy(r[1:], r[:])
	r[0].def, r[0].digest = new(def), sum
	return r[0].def
}

func (d *ShapeDef) hash(h *digest.Hash) {
	h.Ints(d.Filter.Group)
	h.Flags(d.Sensor, d.Disabled)
	h.Floats(d.Density.Or(defaultDensity), d.Friction.Or(defaultFriction), d.Restitution, d.RollingResistance)
	h.Word(uint64(d.Filter.layers()))
	h.Word(uint64(d.Filter.Ignores))
	space.HashPose(h, geom3.Pose{Position: d.Position, Rotation: d.Rotation})
	space.HashVec(h, d.Conveyor)
	space.HashVec(h, d.OneWay)
}
