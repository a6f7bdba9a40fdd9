//carom:derive

package phys3

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// A BlastDef describes an explosion. Its Impulse is spread evenly over all directions, and each direction
// gives its share to the first solid shape that it meets within Radius, along the ray and at the point hit.
//
// A centre on a shape's surface, or just below it, is lifted out, so that the shape gives cover and is
// pushed. A shape that holds the centre deeper inside is left out: it gives no cover, and takes no push.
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
	if err := d.Shrapnel.Validate(); err != nil {
		return fmt.Errorf("%s.%w", "Shrapnel", err)
	}
	return cmp.Or(
		checkVec("Center", d.Center, tuning.MaxLength),
		checkRange("Radius", d.Radius, 0, tuning.MaxLength),
		checkRange("Impulse", d.Impulse, -maxImpulse, maxImpulse),
	)
}

const maxImpulse = tuning.MaxMass * tuning.MaxSpeed

// An Exposure is what a blast does to one body.
type Exposure struct {
	Body Body
	// Share is how much of the body, of what is within the blast's radius, is in view: from 0 behind full cover to 1.
	Share float64
	// Impulse, in N·s, is the sum of its pushes. They turn it as one push at the blast's centre would.
	Impulse geom3.Vec
	// Point is the mean of the points that are hit, or the body's centre of mass if none is.
	Point geom3.Vec
}
