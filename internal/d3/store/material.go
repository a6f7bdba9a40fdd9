//carom:derive

package store

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/tuning"
)

// MaxMaterials is how many numbers the parts of a level can have.
const MaxMaterials = 256

// AnyPart stands for a part of a level that is not yet known.
const AnyPart = -1

// A Material is what some parts of a level are made of. Its def has only the fields that concern a surface.
type Material struct {
	Def ShapeDef
	Tag uint64
}

// A Palette is the materials of a level, by number. It never changes.
type Palette struct {
	Materials []Material
	// Bounciest has, for each mixing rule that a material names, the greatest restitution and kick of those that name it.
	Bounciest         []ShapeDef
	MostKick          float64
	conveys, directed bool
	digest            uint64
}

// NewPalette returns a palette that keeps some materials, or nil for none.
func NewPalette(materials []Material) *Palette {
	if len(materials) == 0 {
		return nil
	}
	p := &Palette{Materials: materials}
	var hash digest.Hash
	for i := range materials {
		d := &materials[i].Def
		d.hash(&hash)
		hash.Word(materials[i].Tag)
		p.conveys, p.MostKick = p.conveys || d.Conveys(), max(p.MostKick, d.Kick)
		p.directed = p.directed || d.FrictionAxis != geom3.Vec{}
		n := slices.IndexFunc(p.Bounciest, func(b ShapeDef) bool { return b.RestitutionMix == d.RestitutionMix })
		if n < 0 {
			n, p.Bounciest = len(p.Bounciest), append(p.Bounciest, ShapeDef{RestitutionMix: d.RestitutionMix})
		}
		most := &p.Bounciest[n]
		most.Restitution, most.Kick = max(most.Restitution, d.Restitution), max(most.Kick, d.Kick)
	}
	p.digest = hash.Sum()
	return p
}

// All returns the materials, of which a nil palette has none.
func (p *Palette) All() []Material {
	if p == nil {
		return nil
	}
	return p.Materials
}

// Conveys reports whether the surface moves.
func (d *ShapeDef) Conveys() bool { return d.Conveyor != geom3.Vec{} }

// noteBounce records in a shape and its store that some of it has the restitution of a def.
func (st *Store) noteBounce(s *Shape, d *ShapeDef) {
	s.Bounces = s.Bounces || d.Restitution > 0 || d.Kick > 0
	st.NearlyElastic = st.NearlyElastic || d.Restitution >= tuning.ElasticRestitution && d.Restitution < 1 ||
		d.RestitutionMix == MixGeometric || d.RestitutionMix == MixMean
}

// noteMaterials sets a shape's flags, which say what any of its materials does.
func (st *Store) noteMaterials(s *Shape) {
	d := s.Def
	s.Bounces, s.Conveys, s.MixesFriction = false, d.Conveys(), d.FrictionMix != MixDefault
	st.Directed = st.Directed || d.FrictionAxis != geom3.Vec{} || d.Palette != nil && d.Palette.directed
	st.noteBounce(s, d)
	if p := d.Palette; p != nil {
		s.Conveys, s.MixesFriction = s.Conveys || p.conveys, true
		for i := range p.Bounciest {
			st.noteBounce(s, &p.Bounciest[i])
		}
	}
}

// MaterialAt returns the def whose friction, restitution and the like hold on a part: its material's, or else the shape's own.
func (s *Shape) MaterialAt(part int64) *ShapeDef {
	if s.Def.Palette == nil {
		return s.Def
	}
	def, _ := s.lookUp(part)
	return def
}

// TagAt returns the tag that goes with MaterialAt.
func (s *Shape) TagAt(part int64) uint64 {
	_, tag := s.lookUp(part)
	return tag
}

func (s *Shape) lookUp(part int64) (def *ShapeDef, tag uint64) {
	if all, number := s.Def.Palette.All(), int(s.Form.Material(part)); number < len(all) {
		return &all[number].Def, all[number].Tag
	}
	return s.Def, s.Tag
}
