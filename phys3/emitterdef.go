//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// An EmitterDef describes a source of particles. The zero value emits none.
type EmitterDef struct {
	// Body, unless it is zero, carries the emitter: Position, Rotation and Velocity are in its frame.
	// The emitter pauses while the body is disabled, and is removed with it.
	Body Body
	// Position, in m, is the centre of the region where particles are born.
	Position geom3.Vec
	// Radius makes that region a ball, and Size a box with these full extents, turned by Rotation. Both are in m.
	// Together they give a box with rounded edges, whose rim is thinly filled.
	Radius   float64
	Size     geom3.Vec
	Rotation geom3.Rot
	// Velocity, in m/s, is that of a newborn particle.
	Velocity geom3.Vec
	// Spread, in rad, is the half angle of a cone of directions round Velocity. Pi is every direction.
	Spread float64
	// InheritVelocity is the share of Body's velocity, at the place of birth, that is added.
	InheritVelocity float64
	// Rate is the number of births a second. They are spread evenly through each step. [ParticleSystem.Emit] ignores it.
	Rate float64
	// Burst is a number of particles that are born together, as its next step begins.
	// Once they are, [Emitter.Def] gives zero.
	Burst int
	// Life, in s, is how long a particle lives. Zero means for ever.
	Life float64
	// SpeedVariation and LifeVariation, from 0 to 1, are the most by which a particle's speed and life
	// fall short, as a share of the whole.
	SpeedVariation, LifeVariation float64
	// Seed chooses the random numbers. Emitters differ from each other even with the same seed.
	Seed uint64
	// Disabled pauses the emitter.
	Disabled bool
	// Tag is yours.
	Tag uint64
}

// Validate returns an error that names a field which [ParticleSystem.AddEmitter] would refuse.
func (d EmitterDef) Validate() error {
	if d.Body != (Body{}) && !d.Body.Valid() {
		return invalid.Errorf("Body", "%w", errStaleBody)
	}
	return cmp.Or(
		check.Pose(geom3.Pose{Position: d.Position, Rotation: d.Rotation}),
		check.Range("Radius", d.Radius, 0, tuning.MaxLength),
		check.Vec("Size", d.Size, tuning.MaxLength),
		check.Range("Size", space.Least(d.Size), 0, check.Unlimited),
		check.Vec("Velocity", d.Velocity, tuning.MaxSpeed),
		check.Range("Spread", d.Spread, 0, math.Pi),
		check.Range("InheritVelocity", d.InheritVelocity, -maxInherited, maxInherited),
		check.Range("Rate", d.Rate, 0, 1/tuning.MinStep),
		check.Range("Burst", float64(d.Burst), 0, MaxParticles),
		checkLife(d.Life),
		check.Range("SpeedVariation", d.SpeedVariation, 0, 1),
		check.Range("LifeVariation", d.LifeVariation, 0, 1),
	)
}

const maxInherited = 100

var errForeignCarrier = errors.New("Body: must be in the same world")

// checked returns the def in the engine's terms, and panics unless it suits a world.
func (d *EmitterDef) checked(call string, w *World) particle.EmitterDef {
	must(call, d.Validate())
	if d.Body.world != nil && d.Body.world != w {
		must(call, errForeignCarrier)
	}
	return particle.EmitterDef{
		Body: d.Body.slot, Pose: geom3.Pose{Position: d.Position, Rotation: d.Rotation}, Radius: d.Radius, Size: d.Size, Velocity: d.Velocity,
		Spread: d.Spread, InheritVelocity: d.InheritVelocity, Rate: d.Rate, Burst: d.Burst, Life: d.Life,
		SpeedVariation: d.SpeedVariation, LifeVariation: d.LifeVariation, Seed: d.Seed, Disabled: d.Disabled, Tag: d.Tag,
	}
}

// emitterDefOf leaves out the Body, which needs a world.
func emitterDefOf(d *particle.EmitterDef) EmitterDef {
	return EmitterDef{
		Position: d.Pose.Position, Rotation: d.Pose.Rotation, Radius: d.Radius, Size: d.Size, Velocity: d.Velocity,
		Spread: d.Spread, InheritVelocity: d.InheritVelocity, Rate: d.Rate, Burst: d.Burst, Life: d.Life,
		SpeedVariation: d.SpeedVariation, LifeVariation: d.LifeVariation, Seed: d.Seed, Disabled: d.Disabled, Tag: d.Tag,
	}
}
