//carom:derive

package phys3

import (
	"cmp"
	"image/color"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// MaxParticles is the most particles that one system holds.
const MaxParticles = 1 << 25

// A ParticleSystemDef describes what the particles of one system have in common. The zero value is a system
// of points that weigh 1 kg, fall freely, and pass through everything.
//
// Particles feel gravity, fields and blasts. They never push a body, or each other.
type ParticleSystemDef struct {
	// Capacity is the most particles alive at once. Their memory, 32 bytes each or 24 in the plane, is taken at
	// once; a system that spans over 512 m takes 4 more for each axis. While the system is full, no more are born.
	// Zero lets it grow as needed, up to [MaxParticles].
	Capacity int
	// Mass, in kg, is that of each particle; zero means 1.
	Mass float64
	// Radius, in m, is how far a particle stays from shapes, and how much of a blast it catches.
	Radius float64
	// Drag, in kg/s, gives a force of -Drag times the velocity. Any strength is stable.
	Drag float64
	// GravityScale multiplies gravity. Unset, it is 1.
	GravityScale Optional
	// Collide makes particles bounce off solid shapes and slide along them, however fast they are.
	Collide bool
	// DieOnContact removes a particle as it meets a shape. It implies Collide.
	DieOnContact bool
	// Restitution, from 0 to 1, and Friction hold against every shape, whatever that is made of.
	Restitution, Friction float64
	// Filter says which shapes the particles meet, and its Layers also which fields and blasts they feel.
	Filter Filter
	// Sizes, in m, and Colors are for drawing: up to 16 of each, spread evenly from birth to death and blended
	// in between. Without them a particle is white, and twice its Radius wide.
	Sizes  []float64
	Colors []color.NRGBA
	// Tag is yours.
	Tag uint64
}

// Validate returns an error that names a field which [World.AddParticleSystem] would refuse.
func (d ParticleSystemDef) Validate() error {
	err := cmp.Or(
		check.Range("Capacity", float64(d.Capacity), 0, MaxParticles),
		check.Range("Mass", cmp.Or(d.Mass, 1), tuning.MinMass, tuning.MaxMass),
		check.Range("Radius", d.Radius, 0, tuning.MaxLength),
		check.Range("Drag", d.Drag, 0, tuning.MaxMass),
		check.Range("GravityScale", d.GravityScale.value, -tuning.MaxSpeed, tuning.MaxSpeed),
		check.Range("Restitution", d.Restitution, 0, 1),
		check.Range("Friction", d.Friction, 0, maxCoefficient),
		checkKeyCount("Sizes", len(d.Sizes)),
		checkKeyCount("Colors", len(d.Colors)),
	)
	for _, size := range d.Sizes {
		err = cmp.Or(err, check.Range("Sizes", size, 0, tuning.MaxLength))
	}
	return err
}

func checkKeyCount(name string, count int) error {
	if count > particle.MaxKeys {
		return invalid.Errorf(name, "must be at most %d in number, got %d", particle.MaxKeys, count)
	}
	return nil
}

func (d *ParticleSystemDef) inner() particle.SystemDef {
	inner := particle.SystemDef{
		Capacity: d.Capacity, Mass: d.Mass, Radius: d.Radius, Drag: d.Drag, Restitution: d.Restitution, Friction: d.Friction,
		GravityScale: d.GravityScale.inner(), Collide: d.Collide, DieOnContact: d.DieOnContact, Filter: d.Filter.inner(), Tag: d.Tag,
	}
	inner.SizeCount, inner.ColorCount = copy(inner.Sizes[:], d.Sizes), copy(inner.Colors[:], d.Colors)
	return inner
}

func systemDefOf(d *particle.SystemDef) ParticleSystemDef {
	return ParticleSystemDef{
		Capacity: d.Capacity, Mass: d.Mass, Radius: d.Radius, Drag: d.Drag, Restitution: d.Restitution, Friction: d.Friction,
		GravityScale: optionalOf(d.GravityScale), Collide: d.Collide, DieOnContact: d.DieOnContact, Filter: filterOf(d.Filter), Tag: d.Tag,
		Sizes: append([]float64(nil), d.Sizes[:d.SizeCount]...), Colors: append([]color.NRGBA(nil), d.Colors[:d.ColorCount]...),
	}
}

// A Particle is one particle of a system.
type Particle struct {
	// Position is in m, and Velocity in m/s.
	Position, Velocity geom3.Vec
	// Life, in s, is how long it lives in all. Zero means for ever.
	Life float64
	// Age is the share of its life that has passed, from 0 to 1.
	Age float64
}

// Validate returns an error that names a field which [ParticleSystem.Add] would refuse.
func (p Particle) Validate() error {
	return cmp.Or(
		check.Vec("Position", p.Position, tuning.MaxLength),
		check.Vec("Velocity", p.Velocity, tuning.MaxSpeed),
		checkLife(p.Life),
		check.Range("Age", p.Age, 0, 1),
	)
}
