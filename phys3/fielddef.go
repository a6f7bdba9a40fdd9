//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// A FieldType is the formula of a force field.
type FieldType uint8

const (
	// PointField pulls towards its Position: Strength * N / (N·N + Softening²)^((Falloff+1)/2), where N leads
	// from the target to Position. A negative Strength repels.
	PointField FieldType = iota
	// UniformField gives its Acceleration, alike everywhere.
	UniformField
	// VortexField pushes round its Axis through Position. It is as strong as a PointField would be at
	// the target's distance from that axis.
	VortexField
	// TurbulenceField pushes in smooth eddies that neither gather particles nor thin them.
	// Strength is the root mean square of its acceleration.
	TurbulenceField
	// WindField drags targets towards its Velocity: Strength * (Velocity - their own), with Strength in 1/s.
	WindField
)

// String returns the type's name as scene files spell it.
func (t FieldType) String() string {
	return nameOf(t, "FieldType", "point", "uniform", "vortex", "turbulence", "wind")
}

// A FieldDef describes a force field, which accelerates particles and dynamic bodies. A body feels it at
// its centre of mass. Each type reads the settings that its formula names, and ignores the others.
type FieldDef struct {
	Type FieldType
	// Position, in m, is the field's source and the centre of its range.
	Position geom3.Vec
	// Radius, in m, is its range. Zero means no limit.
	Radius float64
	// Region, unless it is nil, limits the field to the inside of a convex geometry, as well as to its Radius.
	// A plane gives all that is behind it. The geometry's origin is at Position, and Rotation turns it, but
	// not the field's vectors.
	Region   geom3.Geometry
	Rotation geom3.Rot
	// Strength scales every type but UniformField. It is in m/s² at 1 m from a point or a vortex, in m/s² for turbulence,
	// and in 1/s for a wind. With Force, each unit is times kg. At zero the field does nothing.
	Strength float64
	// Falloff is 0, 1 or 2: the power of distance by which it fades. Unset, it is 2, and 0 for a vortex.
	Falloff Optional
	// Softening, in m, is the distance within which it stops growing. Unset, it is 0.05.
	Softening Optional
	// Acceleration, in m/s², is that of a UniformField.
	Acceleration geom3.Vec
	// Velocity, in m/s, is that of a WindField.
	Velocity geom3.Vec
	// Axis is the way that a VortexField turns, as an angular velocity whose magnitude does not matter.
	// Zero means about y, or in the plane anticlockwise.
	Axis geom3.Angular
	// Size, in m, is the width of a TurbulenceField's eddies; zero means 1. Seed chooses them.
	Size float64
	Seed uint64
	// Frequency, in Hz, is how fast the eddies change. Unless it is zero, bodies among them stay awake.
	Frequency float64
	// Force makes the result a force, which is divided by the target's mass.
	Force bool
	// Layers, unless it is zero, limits the field to targets in at least one of them, and Ignores leaves out
	// those in any. It acts on a body if it would on one of its shapes.
	Layers, Ignores Layers
	// Disabled switches the field off.
	Disabled bool
	// Tag is yours.
	Tag uint64
}

// Validate returns an error that names a field which [World.AddField] would refuse.
func (d FieldDef) Validate() error {
	if _, err := field.NewRegion(d.Region); err != nil {
		return invalid.Errorf("Region", "%w", err)
	}
	leastStrength := -tuning.MaxStrength
	switch falloff := d.Falloff.value; {
	case d.Type > WindField:
		return invalid.Errorf("Type", "must be one of the FieldType constants, got %d", d.Type)
	case falloff != 0 && falloff != 1 && falloff != 2:
		return invalid.Errorf("Falloff", "must be 0, 1 or 2, got %v", falloff)
	case d.Type == WindField:
		leastStrength = 0
	}
	return cmp.Or(
		check.Vec("Position", d.Position, tuning.MaxLength),
		check.Rot("Rotation", d.Rotation),
		check.Range("Radius", d.Radius, 0, tuning.MaxLength),
		check.Range("Strength", d.Strength, leastStrength, tuning.MaxStrength),
		check.Range("Softening", d.Softening.value, 0, tuning.MaxLength),
		check.Vec("Acceleration", d.Acceleration, tuning.MaxSpeed),
		check.Vec("Velocity", d.Velocity, tuning.MaxSpeed),
		check.Angular("Axis", d.Axis, check.Unlimited),
		check.Range("Size", cmp.Or(d.Size, 1), tuning.LeastSoftening, tuning.MaxLength),
		check.Range("Frequency", d.Frequency, 0, 1/tuning.MinStep),
	)
}

// region leaves errors to Validate.
func (d *FieldDef) region() field.Region {
	region, _ := field.NewRegion(d.Region)
	return region
}

// inner leaves out the region.
func (d *FieldDef) inner() field.Def {
	return field.Def{
		Kind: field.Kind(d.Type), Position: d.Position, Radius: d.Radius, Strength: d.Strength, Falloff: d.Falloff.inner(), Softening: d.Softening.inner(),
		Acceleration: d.Acceleration, Velocity: d.Velocity, Axis: d.Axis, Size: d.Size, Seed: d.Seed, Frequency: d.Frequency,
		Rotation: d.Rotation, Force: d.Force, Mask: maskOf(d.Layers, d.Ignores), Disabled: d.Disabled, Tag: d.Tag,
	}
}

func fieldDefOf(d *field.Def) FieldDef {
	return FieldDef{
		Type: FieldType(d.Kind), Position: d.Position, Radius: d.Radius, Strength: d.Strength, Falloff: optionalOf(d.Falloff), Softening: optionalOf(d.Softening),
		Acceleration: d.Acceleration, Velocity: d.Velocity, Axis: d.Axis, Size: d.Size, Seed: d.Seed, Frequency: d.Frequency,
		Rotation: d.Rotation, Force: d.Force, Layers: Layers(d.Mask.Layers), Ignores: Layers(d.Mask.Ignores), Disabled: d.Disabled, Tag: d.Tag,
	}
}
