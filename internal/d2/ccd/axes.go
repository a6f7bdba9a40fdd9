package ccd

import "github.com/carom-physics/carom/geom2"

const dims = 2

// along returns one of a vector's components.
func along(v *geom2.Vec, axis int) *float64 { return [dims]*float64{&v.X, &v.Y}[axis] }
