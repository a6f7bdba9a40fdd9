package geom3

import (
	"fmt"

	"github.com/carom-physics/carom/internal/d3/hull"
	"github.com/carom-physics/carom/internal/invalid"
)

// Hull is a convex solid with flat faces, made by [NewHull]. It never changes, so any number of shapes, worlds and
// goroutines can share one.
type Hull hull.Sealed

// NewHull returns the smallest convex solid that holds points, of which there may be any number, in any order.
// Repeated and inner points are dropped, and so are bumps of less than about 1e-5 of the size, so that a face stays
// one polygon even when its corners were rounded. It fails if the points are not finite or enclose no volume.
func NewHull(points []Vec) (*Hull, error) {
	converted := make([]hull.Vec, len(points))
	for i, p := range points {
		converted[i] = hull.Vec(p)
	}
	polytope, err := hull.New(converted)
	if err != nil {
		return nil, fmt.Errorf("hull: %w", err)
	}
	return (*Hull)(polytope.Seal()), nil
}

// Vertices returns a copy of the corners of h: those points given to [NewHull] that it kept, in the same order.
func (h *Hull) Vertices() []Vec {
	polytope := h.polytope()
	if polytope == nil {
		return nil
	}
	vertices := make([]Vec, len(polytope.Vertices))
	for i, v := range polytope.Vertices {
		vertices[i] = Vec(v)
	}
	return vertices
}

// Faces returns a copy of the faces of h. Each is a convex polygon of indices into [Hull.Vertices], anticlockwise when
// seen from outside.
func (h *Hull) Faces() [][]int {
	polytope := h.polytope()
	if polytope == nil {
		return nil
	}
	faces := make([][]int, len(polytope.Faces))
	for _, edge := range polytope.Edges {
		faces[edge.Face] = append(faces[edge.Face], int(edge.From))
	}
	return faces
}

// Validate requires that h came from [NewHull].
func (h *Hull) Validate() error {
	if h.polytope() == nil {
		return invalid.Errorf("Hull", "must be made by NewHull")
	}
	return nil
}

func (h *Hull) polytope() *hull.Polytope { return hull.Open((*hull.Sealed)(h)) }

func (*Hull) isGeometry() {}
