package playground

import "github.com/carom-physics/carom/geom3"

// A surface gathers the triangles of a mesh.
type surface struct {
	vertices  []geom3.Vec
	triangles [][3]int
}

func (s *surface) mesh() *geom3.Mesh { return must(geom3.NewMesh(s.vertices, s.triangles)) }

// must is for geometry that the playground makes itself, which only a mistake in its code can spoil.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
