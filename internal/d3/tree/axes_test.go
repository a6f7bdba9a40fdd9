package tree

import "github.com/carom-physics/carom/geom3"

// vec returns the vector whose components are drawn from next.
func vec(next func() float64) geom3.Vec { return geom3.V(next(), next(), next()) }
