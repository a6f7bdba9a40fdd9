package stage

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

func readConcave(o *doc.Object) geom3.Geometry {
	const mostParts = 1024
	def := geom3.DecomposeDef{
		MaxParts:  o.Get("maxParts").Int(1, mostParts),
		Tolerance: readPositive(o.Get("tolerance")),
		Thickness: readPositive(o.Get("thickness")),
	}
	o.Check(def.Validate())
	mesh, ok := readTriangles(o).(*geom3.Mesh)
	if !ok || o.Failed() {
		return nil
	}
	made, err := o.Meshes().Decompose(mesh, def)
	if err != nil {
		o.Failf("%v", err)
	}
	if !o.Spend(doc.Parts, len(made.Parts)) {
		return nil
	}
	parts := make([]compoundPart, len(made.Parts))
	for i, part := range made.Parts {
		parts[i] = compoundPart{part.Hull, part.Fill}
	}
	return newCompound(parts)
}
