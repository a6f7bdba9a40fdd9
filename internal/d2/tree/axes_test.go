package tree

import "github.com/carom-physics/carom/geom2"

// vec returns the vector whose components are drawn from next.
func vec(next func() float64) geom2.Vec { return geom2.V(next(), next()) }
