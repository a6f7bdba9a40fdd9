package stage

import "github.com/carom-physics/carom/scene/internal/doc"

// readFileMaterials does nothing, as no 2D geometry comes from a mesh file.
func (*shape) readFileMaterials(*doc.Object) {}
