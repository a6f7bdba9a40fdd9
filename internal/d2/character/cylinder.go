package character

import "github.com/carom-physics/carom/geom2"

// cylinder returns an upright one as it is seen from the side.
func cylinder(radius, height float64) geom2.Geometry { return box(radius, height) }
