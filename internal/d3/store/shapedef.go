//carom:derive

package store

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
)

// What a shape is made of unless its def says otherwise.
const (
	DefaultDensity  = 1
	DefaultFriction = 0.6
)

// A ShapeDef is all that a user can say of a shape, but for its geometry and tag. The public def documents its fields.
type ShapeDef struct {
	Pose                           geom3.Pose // on its body
	Density, Fill, Friction        optional.Float
	Restitution, RollingResistance float64
	Conveyor, OneWay               geom3.Vec
	Filter                         Filter
	Sensor, SeesSensors, Disabled  bool
	FrictionMix, RestitutionMix    MixRule
	Kick                           float64
	MaxImpulse                     optional.Float
	FrictionAxis                   geom3.Vec
	AxisFriction                   float64
	Palette                        *Palette // of a level, or nil
	Water                          *Water   // or nil
}

// Notices reports whether this is a sensor that looks for shapes of another's kind, whatever their filters.
func (d *ShapeDef) Notices(other *ShapeDef) bool {
	return d.Senses() && (d.SeesSensors || !other.Sensor)
}

// recentDefs lets shapes that are made alike share one def, which halves their size and keeps it in the cache.
type recentDefs [16]struct {
	def    *ShapeDef
	digest uint64 // which, unlike ==, tells the two zeros apart
}

// share returns a copy of def that must never be changed.
func (r *recentDefs) share(def *ShapeDef) *ShapeDef {
	var h digest.Hash
	def.hash(&h)
	sum := h.Sum()
	for _, recent := range r {
		if recent.digest == sum && recent.def != nil && *recent.def == *def {
			return recent.def
		}
	}
	copy(r[1:], r[:])
	r[0].def, r[0].digest = new(*def), sum
	return r[0].def
}

func (d *ShapeDef) hash(h *digest.Hash) {
	h.Ints(d.Filter.Group, int32(d.FrictionMix)<<8|int32(d.RestitutionMix))
	h.Flags(d.Sensor, d.SeesSensors, d.Disabled)
	h.Floats(d.Density.Or(DefaultDensity), d.Friction.Or(DefaultFriction), d.Restitution, d.RollingResistance, d.Kick, d.MaxImpulse.Or(-1))
	h.Word(d.Filter.In())
	h.Word(d.Filter.Ignores)
	space.HashPose(h, d.Pose)
	space.HashVec(h, d.Conveyor)
	space.HashVec(h, d.OneWay)
	d.Water.hash(h)
	space.HashVec(h, d.FrictionAxis)
	h.Floats(d.AxisFriction, d.Fill.Or(1))
	if d.Palette != nil {
		h.Word(d.Palette.digest)
	}
}
