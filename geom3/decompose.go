package geom3

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/carom-physics/carom/internal/d3/hull/decompose"
	"github.com/carom-physics/carom/internal/invalid"
)

// DecomposeDef bounds the work of [Decompose]. The size of a mesh is the diagonal of its bounds.
type DecomposeDef struct {
	// MaxParts is the most parts that there may be, up to 1024. The default is 64.
	MaxParts int
	// Tolerance is how far the parts may stray from the mesh, in m, as long as MaxParts are enough for that. The default
	// is 1% of the mesh's size, and less than 0.1% counts as that.
	Tolerance float64
	// Thickness makes every triangle a wall of this thickness, in m, and leaves the inside empty. Give it for a cup or a
	// crate that is drawn as a single surface. By default a surface that is closed, or nearly, is filled, and any other
	// becomes a wall of 0.5% of the mesh's size.
	Thickness float64
}

// A Decomposition is a solid as convex parts.
type Decomposition struct {
	Parts []ConvexPart
	// Volume is that of the solid, in m³. What several pieces of the mesh enclose counts once.
	Volume float64
	// Error bounds how far the parts' surface stands out from the solid, or falls short of it, in m.
	Error float64
}

// A ConvexPart is one part of a [Decomposition]. To store it, keep its Fill and the vertices of its Hull, of which
// [NewHull] makes the same hull again.
type ConvexPart struct {
	Hull *Hull
	// Fill is the volume of solid that the part stands for, over that of its hull. It is what phys3.ShapeDef.Fill takes.
	Fill float64
}

// Validate requires a MaxParts from 0 to 1024, and lengths that are finite and not negative.
func (def DecomposeDef) Validate() error {
	const mostParts = 1024
	if def.MaxParts < 0 || def.MaxParts > mostParts {
		return invalid.Errorf("MaxParts", "must be from 0 to %d, got %d", mostParts, def.MaxParts)
	}
	return cmp.Or(checkNotNegative("Tolerance", def.Tolerance), checkNotNegative("Thickness", def.Thickness))
}

// Decompose returns convex parts that fill a mesh, so that it may be on a dynamic body: see phys3.Body.AddParts.
// The mesh may be open, unwelded, wound either way, or in pieces that cross. It takes up to a few seconds, so keep the result.
func Decompose(mesh *Mesh, def DecomposeDef) (Decomposition, error) {
	const defaultParts = 64
	if err := cmp.Or(mesh.Validate(), def.Validate()); err != nil {
		return Decomposition{}, fmt.Errorf("decompose: %w", err)
	}
	def.MaxParts = cmp.Or(def.MaxParts, defaultParts)
	parts, bound, err := decompose.Mesh(convertVecs[decompose.Vec](mesh.Vertices()), mesh.Triangles(), decompose.Options(def))
	if err != nil {
		return Decomposition{}, fmt.Errorf("decompose: %w", err)
	}
	d := Decomposition{Error: bound}
	for _, part := range parts {
		// A part fails only if it is thinner than rounding, and then it holds nothing.
		if hull, err := NewHull(convertVecs[Vec](part.Points)); err == nil {
			d.Parts, d.Volume = append(d.Parts, ConvexPart{hull, part.Fill}), d.Volume+part.Volume
		}
	}
	if d.Parts == nil {
		return Decomposition{}, errors.New("decompose: the mesh is too small for its distance from the origin")
	}
	return d, nil
}
