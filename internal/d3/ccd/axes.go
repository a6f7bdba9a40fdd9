package ccd

import "github.com/carom-physics/carom/geom3"

const dims = 3

// along returns one of a vector's components.
func along(v *geom3.Vec, axis int) *float64 { return [dims]*float64{&v.X, &v.Y, &v.Z}[axis] }
