//carom:derive

package phys3

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// A BlastDef describes an explosion. Its Impulse is spread evenly over all directions, and each direction
// gives its share to the first solid shape that it meets within Radius, along the ray and at the point hit.
//
// A centre on a shape's surface, or just below it, is lifted out, so that the shape gives cover and is
// pushed. A shape that holds the centre deeper inside is left out: it gives no cover, and takes no push.
// On a mesh, a height field or a chain, a centre that is the Point of a [Hit] or an [Impact] goes off on the side that was
// hit. Any other that is on a height field goes off above it.
type BlastDef struct {
	// Center and Radius are in m. A blast of no radius only throws its shrapnel.
	Center geom3.Vec
	Radius float64
	// Impulse, in N·s, is the whole momentum that it carries. A negative one pulls.
	Impulse float64
	// NoFalloff keeps each share whole. Otherwise it is scaled by 1 - distance/Radius.
	NoFalloff bool
	// ThroughWalls lets no body cover another.
	ThroughWalls bool
	// Layers, unless it is zero, limits the blast to shapes and particles in at least one of them, and Ignores
	// leaves out those in any. What is left out gives no cover either.
	Layers, Ignores Layers
	// Skip leaves out one body, such as the bomb.
	Skip Body
	// Shrapnel is thrown too, if its Count is not zero.
	Shrapnel ShrapnelDef
}

// Validate returns an error that names a field which [World.Explode] would refuse.
func (d BlastDef) Validate() error {
	return cmp.Or(
		invalid.Within("Shrapnel", d.Shrapnel.Validate()),
		check.Vec("Center", d.Center, tuning.MaxLength),
		check.Range("Radius", d.Radius, 0, tuning.MaxLength),
		check.Range("Impulse", d.Impulse, -maxImpulse, maxImpulse),
	)
}

const maxImpulse = tuning.MaxMass * tuning.MaxSpeed

// maxShrapnel bounds a blast's fragments: they all start in one place, which costs the square of their number.
const maxShrapnel = 4096

// A ShrapnelDef describes the fragments that a blast throws evenly in all directions. They are small round
// bodies without friction, so they bounce round corners, push what they hit, and show in [World.Impacts].
type ShrapnelDef struct {
	// Count is the number of fragments, at most 4096.
	Count int
	// Speed, in m/s, is that of each as it starts.
	Speed float64
	// Mass, in kg, and Radius, in m, are those of each. Zero means 0.01 and 0.02.
	Mass, Radius float64
	// Life, in s, is how long they stay in the world; zero means 1.
	Life float64
	// Restitution is that of their shapes. Unset, it is 0.8.
	Restitution Optional
	// Filter says which shapes they meet. Unless it has a Group, they get a negative one, and pass through each other.
	Filter Filter
	// Tag is given to their bodies and shapes, so that you can tell their impacts.
	Tag uint64
}

// Validate returns an error that names a field which [World.Explode] would refuse.
func (d ShrapnelDef) Validate() error {
	return cmp.Or(
		check.Range("Count", float64(d.Count), 0, maxShrapnel),
		check.Range("Speed", d.Speed, 0, tuning.MaxSpeed),
		check.Range("Mass", d.Mass, 0, tuning.MaxMass),
		check.Range("Radius", cmp.Or(d.Radius, 1), tuning.LeastSoftening, tuning.MaxLength),
		checkLife(d.Life),
		check.Range("Restitution", d.Restitution.value, 0, 1),
	)
}

func (d *BlastDef) inner(w *World) blast.Def {
	s := &d.Shrapnel
	return blast.Def{
		Center: d.Center, Radius: d.Radius, Impulse: d.Impulse, NoFalloff: d.NoFalloff, ThroughWalls: d.ThroughWalls,
		Mask: maskOf(d.Layers, d.Ignores), Skip: d.Skip.in(w),
		Shrapnel: blast.ShrapnelDef{
			Count: s.Count, Speed: s.Speed, Mass: s.Mass, Radius: s.Radius, Life: s.Life, Restitution: s.Restitution.inner(), Filter: s.Filter.inner(), Tag: s.Tag,
		},
	}
}

func (w *World) blastDefOf(d *blast.Def) BlastDef {
	s := &d.Shrapnel
	return BlastDef{
		Center: d.Center, Radius: d.Radius, Impulse: d.Impulse, NoFalloff: d.NoFalloff, ThroughWalls: d.ThroughWalls,
		Layers: Layers(d.Mask.Layers), Ignores: Layers(d.Mask.Ignores), Skip: w.bodyIn(d.Skip),
		Shrapnel: ShrapnelDef{
			Count: s.Count, Speed: s.Speed, Mass: s.Mass, Radius: s.Radius, Life: s.Life, Restitution: optionalOf(s.Restitution), Filter: filterOf(s.Filter), Tag: s.Tag,
		},
	}
}
