package stage

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// readFileMaterials gives a mesh from a file the names of its materials. Those choose among the shape's own,
// unless "partMaterials" does.
func (s *shape) readFileMaterials(o *doc.Object) {
	mesh, isMesh := s.geometry.(*geom3.Mesh)
	if !isMesh || !o.Get("file").Given() {
		return
	}
	file := o.Get("file").Text()
	s.fileMaterials = o.Meshes().Materials(file)
	if !o.Get("partMaterials").Given() && slices.ContainsFunc(s.palette.names, func(name string) bool { return name != "" }) {
		mesh, err := o.Meshes().WithMaterials(file, mesh, s.palette.names)
		s.geometry = checked(o.Get("materials"), mesh, err)
	}
}
