//carom:derive

package field

import (
	"cmp"
	"iter"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/slot"
)

// A Def is all the settings of a field but its region. The public def documents its fields.
type Def struct {
	Kind                              Kind
	Position, Acceleration, Velocity  geom3.Vec
	Rotation                          geom3.Rot
	Axis                              geom3.Angular
	Radius, Strength, Size, Frequency float64
	Falloff, Softening                optional.Float
	Mask                              store.Mask
	Force, Disabled                   bool
	Seed, Tag                         uint64
}

// A Source is a field in a world.
type Source struct {
	Def     Def
	Cycles  float64 // that its turbulence has been through
	Formula Field   // follows from the two, and keeps its Region
}

// SetDef gives the source its settings, and fills in their defaults.
func (s *Source) SetDef(d *Def) {
	const defaultSoftening = 0.05 // m
	f := Field{Kind: d.Kind, Force: d.Force, Position: d.Position, Strength: d.Strength, RangeSq: math.Inf(1), Softening: d.Softening.Or(defaultSoftening)}
	f.Region, f.Rotation = s.Formula.Region, d.Rotation
	if d.Radius > 0 {
		f.RangeSq = d.Radius * d.Radius
	}
	switch d.Kind {
	case Point:
		f.Falloff = int(d.Falloff.Or(2))
	case Uniform:
		f.Vector, f.Strength = d.Acceleration.Unit(), d.Acceleration.Len()
	case Vortex:
		f.Falloff, f.Axis = int(d.Falloff.Or(0)), Upright()
		if length := space.Len(d.Axis); length > 1/check.Unlimited {
			f.Axis = space.Scale(d.Axis, 1/length)
		}
	case Turbulence:
		f.Waves = newWaves(cmp.Or(d.Size, 1), d.Seed, s.Cycles)
	case Wind:
		f.Vector = d.Velocity
	}
	s.Def, s.Formula = *d, f
}

func (s *Source) acts() bool { return !s.Def.Disabled && s.Formula.Strength != 0 }

// changes reports whether the field differs from one step to the next by itself.
func (s *Source) changes() bool { return s.Def.Kind == Turbulence && s.Def.Frequency > 0 }

// A Set holds a world's fields by index. Its zero value is empty.
type Set struct {
	All    []Source   `save:"rebuilt"`
	Slots  slot.Table `save:"rebuilt"`
	Acting []int32    `save:"scratch"` // those that act in the running step, in the order they do
}

// Add adds a field, and returns its index.
func (fs *Set) Add(def *Def) int32 {
	i := fs.Slots.Add()
	fs.All = slot.Grow(fs.All, i)
	fs.All[i] = Source{}
	fs.All[i].SetDef(def)
	return i
}

// BeginStep lists the fields that act in a step of dt seconds, winds last, and lets turbulence move on.
func (fs *Set) BeginStep(dt float64) {
	fs.Acting = fs.Acting[:0]
	for _, winds := range [...]bool{false, true} {
		for i := range fs.Slots.All {
			s := &fs.All[i]
			if !s.acts() || winds != (s.Def.Kind == Wind) {
				continue
			}
			fs.Acting = append(fs.Acting, i)
			if s.changes() {
				s.Cycles += float64(s.Def.Frequency * dt)
				s.SetDef(&s.Def)
			}
		}
	}
}

// Apply adds to a dynamic body's force for the running step. It reports whether a field that changes by itself
// reached the body, which must then stay awake. Many workers may call it at once.
func (fs *Set) Apply(st *store.Store, body int32) (unsteady bool) {
	b := &st.Bodies[body]
	t := Target{
		Position: b.Center, Velocity: b.Velocity, InverseMass: b.InverseMass, Stride: StrideOver(st.DT, b.LinearDamping),
		Steady: st.Gravity.Scale(b.GravityScale).AddScaled(b.Force, b.InverseMass),
	}
	for _, i := range fs.Acting {
		if s := &fs.All[i]; s.selects(st, body) && s.Formula.Act(&t) && s.changes() {
			unsteady = true
		}
	}
	t.Settle()
	b.Force = b.Force.AddScaled(t.Acceleration, b.Mass)
	return unsteady
}

// selects reports whether the field's layers let it act on a body. One without shapes is in layer 0.
func (s *Source) selects(st *store.Store, body int32) bool {
	if s.Def.Mask == (store.Mask{}) {
		return true
	}
	shapeless := true
	for index := range st.ShapesOf.All(body) {
		if shape := &st.Shapes[index]; shape.InPlay {
			if s.Def.Mask.Admits(&shape.Def.Filter) {
				return true
			}
			shapeless = false
		}
	}
	return shapeless && s.Def.Mask.Admits(&store.Filter{})
}

// Reached visits the bodies that feel the field.
func (s *Source) Reached(st *store.Store) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if !s.acts() {
			return
		}
		for i := range int32(len(st.Bodies)) {
			if b := &st.Bodies[i]; b.Type == store.Dynamic && b.InPlay && s.Formula.Reaches(b.Center) && s.selects(st, i) && !yield(i) {
				return
			}
		}
	}
}

// Hash adds every field to a hash.
func (fs *Set) Hash(h *digest.Hash) {
	for i := range fs.Slots.All {
		s := &fs.All[i]
		d, f := &s.Def, &s.Formula
		h.Word(fs.Slots.Handle(i).ID())
		h.Ints(int32(f.Kind), int32(f.Falloff))
		h.Flags(f.Force, d.Disabled)
		h.Floats(d.Radius, f.Strength, f.Softening, d.Size, d.Frequency, s.Cycles)
		h.Word(d.Mask.Layers)
		h.Word(d.Mask.Ignores)
		h.Word(d.Seed)
		h.Word(d.Tag)
		f.Region.hash(h)
		space.HashPose(h, geom3.Pose{Position: f.Position, Rotation: f.Rotation})
		space.HashVec(h, f.Vector)
		space.HashAngular(h, f.Axis)
	}
}
