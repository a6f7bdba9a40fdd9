//carom:derive

package store

import "github.com/carom-physics/carom/geom3"

// AccelerationUnder returns what a dynamic body's force and some gravity, which is already scaled for it, give it in m/s².
func (b *Body) AccelerationUnder(gravity geom3.Vec) geom3.Vec {
	return b.Locks.Linear(gravity.AddScaled(b.Force, b.InverseMass))
}
