//carom:derive

// Package field works out what force fields do to one target at a time, in float64.
// The particle kernels have the same formulas.
package field

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Kind is a field's formula.
type Kind uint8

// The kinds. Winds must act after the others, since their drag depends on the velocity that those give.
const (
	Point Kind = iota
	Uniform
	Vortex
	Turbulence
	Wind
)

// A Field is a force field, with its defaults already filled in.
type Field struct {
	Kind      Kind
	Force     bool // its result is divided by the target's mass
	Falloff   int
	Position  geom3.Vec
	RangeSq   float64 // m²
	Strength  float64
	Softening float64
	Vector    geom3.Vec     // a uniform field's unit direction, or a wind's velocity
	Axis      geom3.Angular // of a vortex; unit
	Waves     Waves
	Region    Region
	Rotation  geom3.Rot // of the region, whose origin is at Position
}

// A Stride is a span of time, with the factors that solve damped motion over it.
type Stride struct {
	Seconds float64
	store.Decay
}

// StrideOver returns the stride of some seconds, at a rate of damping in 1/s.
func StrideOver(seconds, damping float64) Stride {
	return Stride{seconds, store.DecayOver(seconds, damping)}
}

// A Target is a body or a particle that is about to take a stride.
type Target struct {
	Position, Velocity geom3.Vec
	InverseMass        float64
	Stride
	Steady       geom3.Vec // m/s², from all but fields
	Acceleration geom3.Vec // m/s², from the fields so far

	passes           [mostPasses]*Field // the point fields that it passes closely
	passCount        int
	passAcceleration geom3.Vec // their part of Acceleration
	passTravel       geom3.Vec // the travel that the first of them assumed
}

// Travel returns how far the target goes in its stride.
func (t *Target) Travel() geom3.Vec {
	return t.Velocity.Scale(t.Once).AddScaled(t.Steady.Add(t.Acceleration), t.Twice)
}

// FinalVelocity returns the target's velocity after its stride.
func (t *Target) FinalVelocity() geom3.Vec {
	return t.Velocity.Scale(t.Keep).AddScaled(t.Steady.Add(t.Acceleration), t.Once)
}

// Reaches reports whether a point is within the field's range and its region.
func (f *Field) Reaches(point geom3.Vec) bool {
	offset := point.Sub(f.Position)
	return offset.LenSq() <= f.RangeSq && (!f.Region.Bounded() || f.Encloses(offset))
}

// StrengthOn returns the strength as an acceleration of a target.
func (f *Field) StrengthOn(inverseMass float64) float64 {
	limit := tuning.MaxSpeed
	if f.Falloff > 0 {
		limit = tuning.MaxStrength
	}
	if !f.Force {
		inverseMass = 1
	}
	return min(max(float64(f.Strength*inverseMass), -limit), limit)
}

// WindGrip returns the acceleration for each m/s by which a target would lag a wind after its stride.
// That implicit form is stable at any strength, and gives the exact terminal velocity.
func WindGrip(strength float64, s Stride) float64 { return strength / (1 + float64(strength*s.Once)) }

// Act adds the field's acceleration to a target, and reports whether the target is within range. The acceleration is
// sampled half a stride ahead and held, or orbits would spiral out. [Target.Settle] must follow the last field.
func (f *Field) Act(t *Target) bool {
	place := t.Position.AddScaled(t.Velocity, t.Once/2)
	if !f.Reaches(place) {
		return false
	}
	offset, strength := place.Sub(f.Position), f.StrengthOn(t.InverseMass)
	var acceleration geom3.Vec
	switch f.Kind {
	case Point:
		acceleration = f.pointAcceleration(t, offset.Neg(), strength)
	case Uniform:
		acceleration = f.Vector.Scale(strength)
	case Vortex:
		around := space.Swing(f.Axis, offset)
		acceleration = around.Scale(strength / f.power(f.softened(around)))
	case Turbulence:
		acceleration = f.Waves.at(offset).Scale(strength)
	case Wind:
		acceleration = f.Vector.Sub(t.FinalVelocity()).Scale(WindGrip(strength, t.Stride))
	}
	t.Acceleration = t.Acceleration.Add(acceleration)
	return true
}

// softened returns the softened square of an offset from the source.
func (f *Field) softened(offset geom3.Vec) float64 {
	softening := max(f.Softening, tuning.LeastSoftening)
	return offset.LenSq() + float64(softening*softening)
}

// power returns a distance, given by its square, to the power of the falloff plus one.
func (f *Field) power(square float64) float64 {
	switch f.Falloff {
	case 0:
		return math.Sqrt(square)
	case 1:
		return square
	}
	return float64(square * math.Sqrt(square))
}
