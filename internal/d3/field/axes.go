package field

import "github.com/carom-physics/carom/geom3"

// Upright returns the axis of a vortex that was given none.
func Upright() geom3.Angular { return geom3.Vec{Y: 1} }
