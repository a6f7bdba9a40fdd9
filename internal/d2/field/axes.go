package field

import "github.com/carom-physics/carom/geom2"

// Upright returns the axis of a vortex that was given none: anticlockwise.
func Upright() geom2.Angular { return 1 }
