//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"image/color"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// MaxParticles is the most particles that one system holds.
const MaxParticles = 1 << 25

// maxKeys is the most sizes, and the most colours, over a particle's life.
const maxKeys = 16

// A ParticleSystemDef describes what the particles of one system have in common. The zero value is a system
// of points that weigh 1 kg, fall freely, and pass through everything.
//
// Particles feel gravity, fields and blasts. They never push a body, or each other.
type ParticleSystemDef struct {
	// Capacity is the most particles alive at once. Their memory, 32 bytes each or 24 in the plane, is taken at
	// once. While the system is full, no more are born. Zero lets it grow as needed, up to [MaxParticles].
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
		checkRange("Capacity", float64(d.Capacity), 0, MaxParticles),
		checkRange("Mass", cmp.Or(d.Mass, 1), tuning.MinMass, tuning.MaxMass),
		checkRange("Radius", d.Radius, 0, tuning.MaxLength),
		checkRange("Drag", d.Drag, 0, tuning.MaxMass),
		checkRange("GravityScale", d.GravityScale.value, -tuning.MaxSpeed, tuning.MaxSpeed),
		checkRange("Restitution", d.Restitution, 0, 1),
		checkRange("Friction", d.Friction, 0, maxCoefficient),
		checkKeyCount("Sizes", len(d.Sizes)),
		checkKeyCount("Colors", len(d.Colors)),
	)
	for _, size := range d.Sizes {
		err = cmp.Or(err, checkRange("Sizes", size, 0, tuning.MaxLength))
	}
	return err
}

func checkKeyCount(name string, count int) error {
	if count > maxKeys {
		return fmt.Errorf("%s: must be at most %d in number, got %d", name, maxKeys, count)
	}
	return nil
}

// particleSettings is a ParticleSystemDef as plain values.
type particleSettings struct {
	capacity                                  int
	mass, radius, drag, restitution, friction float64
	gravityScale                              Optional
	collide, dieOnContact                     bool
	filter                                    Filter
	sizeCount, colorCount                     int
	sizes                                     [maxKeys]float64
	colors                                    [maxKeys]color.NRGBA
	tag                                       uint64
}

func (d *ParticleSystemDef) settings() particleSettings {
	s := particleSettings{
		capacity: d.Capacity, mass: d.Mass, radius: d.Radius, drag: d.Drag, restitution: d.Restitution, friction: d.Friction,
		gravityScale: d.GravityScale, collide: d.Collide, dieOnContact: d.DieOnContact, filter: d.Filter, tag: d.Tag,
	}
	s.sizeCount, s.colorCount = copy(s.sizes[:], d.Sizes), copy(s.colors[:], d.Colors)
	return s
}

func (s *particleSettings) def() ParticleSystemDef {
	return ParticleSystemDef{
		Capacity: s.capacity, Mass: s.mass, Radius: s.radius, Drag: s.drag, Restitution: s.restitution, Friction: s.friction,
		GravityScale: s.gravityScale, Collide: s.collide, DieOnContact: s.dieOnContact, Filter: s.filter, Tag: s.tag,
		Sizes: append([]float64(nil), s.sizes[:s.sizeCount]...), Colors: append([]color.NRGBA(nil), s.colors[:s.colorCount]...),
	}
}

func (s *particleSettings) inverseMass() float64 { return 1 / cmp.Or(s.mass, 1) }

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
		checkVec("Position", p.Position, tuning.MaxLength),
		checkVec("Velocity", p.Velocity, tuning.MaxSpeed),
		checkLife(p.Life),
		checkRange("Age", p.Age, 0, 1),
	)
}

func checkLife(life float64) error {
	if life > 0 {
		return checkRange("Life", life, minStep, 1/minStep)
	}
	return checkRange("Life", life, 0, 0)
}

// perLife returns the inverse of a life, or of its inverse. Zero stays zero.
func perLife(x float64) float64 {
	if x == 0 {
		return 0
	}
	return 1 / x
}
