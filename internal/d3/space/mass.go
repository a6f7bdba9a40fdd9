//carom:derive

package space

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// A Distribution is how mass is spread over a body, in the body's axes. The zero value has none.
type Distribution struct {
	Mass    float64
	Center  geom3.Vec
	Inertia Matrix // about Center
}

// Add adds a shape's mass at its pose on the body.
func (d *Distribution) Add(part collide.Mass, at geom3.Pose) {
	if !(part.Mass > 0) {
		return
	}
	offset, share := at.Apply(part.Center).Sub(d.Center), part.Mass/(d.Mass+part.Mass)
	own := ShapeInertia(&part)
	d.Inertia.Add(own.Rotated(at.Rotation))
	d.Inertia.AddPoint(d.Mass*share, offset)
	d.Center = d.Center.AddScaled(offset, share)
	d.Mass += part.Mass
}
