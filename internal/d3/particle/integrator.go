//carom:derive

package particle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Levels counts the lengths of stride: the whole step, and each of its divisions.
const Levels = tuning.PassLevels + 1

// An Integrator holds what one step does to the particles of one store, in the form that the kernels take.
type Integrator struct {
	Kernels simd.Set
	// Strides are the whole step, and then each is the one before divided by tuning.PassParts.
	Strides [Levels]field.Stride

	down    geom3.Vec // the direction of the acceleration that is the same everywhere
	strides [Levels]hopValue
	sources []source
}

// A source is a field that varies from place to place.
type source struct {
	sourceValue
	kind     field.Kind
	strength float64
	eddies   eddiesValue
	bounded  *field.Field // or nil if it has no region
	at       geom3.Vec    // its position from the store's origin
}

// Prepare sets up the rest of the integrator for a store's particles, under gravity and some fields.
func (f *Integrator) Prepare(s *Store, gravity geom3.Vec, inverseMass float64, fields []*field.Field) {
	steady := gravity
	f.sources = f.sources[:0]
	for _, given := range fields {
		switch strength := given.StrengthOn(inverseMass); {
		case given.Kind == field.Uniform && math.IsInf(given.RangeSq, 1) && !given.Region.Bounded():
			steady = steady.AddScaled(given.Vector, strength)
		case strength != 0:
			f.sources = append(f.sources, newSource(given, strength, s.origin, f.Strides[Levels-1].Seconds))
		}
	}
	f.down = steady.Unit()
	for level, t := range f.Strides {
		rate := tuning.PassShare / t.Seconds
		f.strides[level] = hopValue{
			Keep: normal(t.Keep), Once: normal(t.Once), Twice: normal(t.Twice), Lead: normal(t.Once / 2),
			Limit: float32(rate * rate), Steady: narrow(steady),
		}
	}
	f.strides[Levels-1].Limit = float32(math.Inf(1))
}

// normal converts a positive factor to float32, or to zero if it is so small that its products would be denormal.
func normal(x float64) float32 {
	if x < 1e-24 {
		return 0
	}
	return float32(x)
}

func newSource(f *field.Field, strength float64, origin geom3.Vec, finest float64) source {
	softening := max(f.Softening, leastSoftening(strength, f.Falloff, finest))
	at := f.Position.Sub(origin)
	s := source{kind: f.Kind, strength: strength, sourceValue: sourceValue{
		Position: narrow(at), Remainder: narrow(at.Sub(rounded(at))), RangeSq: float32(min(f.RangeSq, math.MaxFloat32)),
		Strength: float32(strength), SofteningSq: float32(softening * softening),
		Vector: narrow(f.Vector), Axis: narrowAngular(f.Axis),
	}}
	s.Falloff[f.Falloff] = 1
	if f.Region.Bounded() {
		s.bounded, s.at = f, at
	}
	switch f.Kind {
	case field.Uniform:
		s.Vector = narrow(f.Vector.Scale(strength))
	case field.Turbulence:
		for i, wave := range f.Waves {
			s.eddies.Waves[i] = waveValue{narrow(wave.Number), float32(wave.Phase), narrow(wave.Push.Scale(strength))}
		}
	}
	return s
}

// leastSoftening returns the softening below which the finest stride could not follow a field's core,
// or the acceleration there would pass the world's limit.
func leastSoftening(strength float64, falloff int, finest float64) float64 {
	root := func(x float64, n int) float64 { return fmath.Exp(fmath.Log(x) / float64(n)) }
	strength, period := math.Abs(strength), finest/tuning.CoreTurn
	least := max(root(strength*period*period, falloff+1), tuning.LeastSoftening)
	if falloff > 0 {
		least = max(least, root(strength/tuning.MaxSpeed, falloff))
	}
	return min(least, tuning.MaxLength)
}
