package geom3

import (
	"fmt"

	"github.com/carom-physics/carom/internal/d3/hull"
	"github.com/carom-physics/carom/internal/d3/hull/decompose"
	"github.com/carom-physics/carom/internal/invalid"
)

// Hull is a convex solid with flat faces, made by [NewHull]. It never changes, so any number of shapes, worlds and
// goroutines can share one.
type Hull hull.Sealed

// NewHull returns the smallest convex solid that holds points, of which there may be any number, in any order.
// Repeated and inner points are dropped, and so are bumps of less than about 1e-5 of the size, so that a face stays
// one polygon even when its corners were rounded. It fails if the points are not finite or enclose no volume.
func NewHull(points []Vec) (*Hull, error) {
	polytope, err := hull.New(convertVecs[hull.Vec](points))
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
	return convertVecs[Vec](polytope.Vertices)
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

// Scaled returns a new hull with h's coordinates times a scale, which mirrors it where negative. It fails unless each factor is
// from 1e-6 to 1e6 in magnitude, and the result has a volume. Make each size once, and share that.
func (h *Hull) Scaled(scale Vec) (*Hull, error) {
	if err := checkScale(scale); err != nil {
		return nil, err
	}
	return NewHull(scaledPoints(h.Vertices(), scale))
}

// Simplified returns a hull of at most that many of h's vertices, which lies within h and is close to it. Broad faces stay in
// their planes, as far as half of the vertices can hold them. It fails if vertices is less than 4.
func (h *Hull) Simplified(vertices int) (*Hull, error) {
	if vertices < 4 {
		return nil, fmt.Errorf("hull: needs at least 4 vertices, got %d", vertices)
	}
	all := h.Vertices()
	if len(all) <= vertices {
		return h, h.Validate()
	}
	return NewHull(convertVecs[Vec](decompose.Simplify(convertVecs[decompose.Vec](all), vertices)))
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

func convertVecs[To, From ~struct{ X, Y, Z float64 }](from []From) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = To(v)
	}
	return to
}
