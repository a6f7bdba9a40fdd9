package phys2

import "github.com/carom-physics/carom/geom2"

// everyFixedGeometry returns one geometry of each kind that only this dimension has, and that has no volume.
// Each is a rough floor for x from 0 to 1.
func everyFixedGeometry() []geom2.Geometry {
	points := []geom2.Vec{xy(-1, 0.2), xy(0.5, 0), xy(2, 0.2)}
	chain, _ := geom2.NewChain(points)
	loop, _ := geom2.NewLoop(points)
	return []geom2.Geometry{chain, loop, geom2.Segment{A: xy(-1, 0), B: xy(2, 0)}}
}
