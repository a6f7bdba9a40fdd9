package phys3

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
)

// AddParts gives the body a shape for each part from [geom3.Decompose], and returns them. Each has def, with its Fill
// times the part's, so that the body weighs and floats by the mesh's true volume. It panics if a part or def is invalid.
func (h Body) AddParts(parts []geom3.ConvexPart, def ShapeDef) []Shape {
	h.get("AddParts")
	must("AddParts", def.Validate())
	defs := make([]ShapeDef, len(parts))
	for i, part := range parts {
		defs[i] = def
		defs[i].Fill = Some(def.Fill.Or(1) * part.Fill)
		if err := cmp.Or(part.Hull.Validate(), defs[i].Validate()); err != nil {
			must("AddParts", fmt.Errorf("parts[%d], with a Fill of %v: %w", i, part.Fill, err))
		}
	}
	shapes := make([]Shape, len(parts))
	for i, part := range parts {
		shapes[i] = h.AddShape(part.Hull, defs[i])
	}
	return shapes
}
