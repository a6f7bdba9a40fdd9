package meshfile

import "github.com/carom-physics/carom/geom3"

// An original is the first mesh that was made of a file. Its scale is built in, as most files have no other.
type original struct {
	mesh  *geom3.Mesh
	scale geom3.Vec
}

// Rescale returns the factors that take a mesh from one scale to another, and whether the two can share their memory.
func Rescale(from, to geom3.Vec) (factors geom3.Vec, shares bool) {
	const most = 1e6 // the limit of geom3.Mesh.Scaled
	factors = geom3.V(to.X/from.X, to.Y/from.Y, to.Z/from.Z)
	size := factors.Abs()
	return factors, min(size.X, size.Y, size.Z) >= 1/most && max(size.X, size.Y, size.Z) <= most
}
