//carom:derive

package particle

import (
	"cmp"
	"image/color"

	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
)

const (
	// MaxParticles is the most particles that one system holds.
	MaxParticles = 1 << 25
	// MaxKeys is the most sizes, and the most colours, over a particle's life.
	MaxKeys = 16
)

// A SystemDef is all the settings of a system. The public def documents its fields.
type SystemDef struct {
	Capacity                                  int
	Mass, Radius, Drag, Restitution, Friction float64
	GravityScale                              optional.Float
	Collide, DieOnContact                     bool
	Filter                                    store.Filter
	SizeCount, ColorCount                     int
	Sizes                                     [MaxKeys]float64
	Colors                                    [MaxKeys]color.NRGBA
	Tag                                       uint64
}

// InverseMass returns that of one particle, in 1/kg.
func (d *SystemDef) InverseMass() float64 { return 1 / cmp.Or(d.Mass, 1) }

func (d *SystemDef) collides() bool { return d.Collide || d.DieOnContact }

// stoppedBy reports whether a shape is solid to the particles, if they collide.
func (d *SystemDef) stoppedBy(s *store.Shape) bool {
	return s.InPlay && !s.Def.Sensor && s.Def.Filter.Meets(&d.Filter)
}

// A System is many particles of one kind.
type System struct {
	Def    SystemDef
	Store  Store
	Random scatter.Random // seeds each emitter
}

// SetDef changes the settings of the system, and removes the last particles if they no longer fit.
func (s *System) SetDef(def *SystemDef) {
	s.Def = *def
	s.Store.Reserve(def.Capacity)
	s.Store.Truncate(cmp.Or(def.Capacity, MaxParticles))
}

// Room returns how many more particles fit.
func (s *System) Room() int { return cmp.Or(s.Def.Capacity, MaxParticles) - s.Store.Len() }

// AppendSizes appends the width of every particle, in m.
func (s *System) AppendSizes(into []float32) []float32 {
	d := &s.Def
	keys := [MaxKeys]float32{float32(2 * d.Radius)}
	for i, size := range d.Sizes[:d.SizeCount] {
		keys[i] = float32(size)
	}
	return s.Store.AppendOverLife(into, keys[:max(d.SizeCount, 1)], 1)
}

// AppendColors appends the red, green, blue and alpha of every particle, each from 0 to 1.
func (s *System) AppendColors(into []float32) []float32 {
	const channels = 4
	keys := [channels * MaxKeys]float32{1, 1, 1, 1}
	for i, c := range s.Def.Colors[:s.Def.ColorCount] {
		for k, value := range [channels]uint8{c.R, c.G, c.B, c.A} {
			keys[channels*i+k] = float32(value) / 255
		}
	}
	return s.Store.AppendOverLife(into, keys[:channels*max(s.Def.ColorCount, 1)], channels)
}

// PerLife returns the inverse of a life, or of its inverse. Zero stays zero.
func PerLife(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}

func (s *System) hash(h *digest.Hash) {
	d := &s.Def
	h.Ints(int32(d.Capacity), d.Filter.Group)
	h.Flags(d.Collide, d.DieOnContact)
	h.Floats(d.InverseMass(), d.Radius, d.Drag, d.GravityScale.Or(1), d.Restitution, d.Friction)
	h.Word(d.Filter.In())
	h.Word(d.Filter.Ignores)
	h.Word(d.Tag)
	h.Word(uint64(s.Random))
	s.Store.Hash(h)
}
