package geom3

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/internal/level"
)

const maxTriangles = 1 << 24

// Mesh is a surface of triangles for a static or kinematic body, made by [NewMesh]. It is solid from both sides,
// whatever the winding, and has no inside. It never changes, so any number of shapes, worlds and goroutines can share one.
type Mesh level.Geometry

// NewMesh returns the mesh whose triangles have these indices into vertices. It keeps neither slice.
//
// The triangles need not be joined or wound alike. They keep their numbers, by which hits name them; one without
// area is never met. It fails if none has an area, an index is out of range, a vertex is not finite,
// or there are more than 2²⁴ triangles.
func NewMesh(vertices []Vec, triangles [][3]int) (*Mesh, error) {
	if len(triangles) > maxTriangles || len(vertices) > 3*maxTriangles {
		return nil, fmt.Errorf("mesh: %d triangles of %d vertices are more than the limit of %d triangles", len(triangles), len(vertices), maxTriangles)
	}
	points, err := levelPoints("vertices", vertices)
	if err != nil {
		return nil, fmt.Errorf("mesh: %w", err)
	}
	facets := make([][3]int32, len(triangles))
	for i, triangle := range triangles {
		for k, index := range triangle {
			if index < 0 || index >= len(vertices) {
				return nil, fmt.Errorf("mesh: triangles[%d]: there is no vertex %d among %d", i, index, len(vertices))
			}
			facets[i][k] = int32(index)
		}
	}
	made := level.NewShell(level.Mesh, level.Weld(points, facets), facets)
	if made == nil {
		return nil, errors.New("mesh: no triangle has an area")
	}
	return (*Mesh)(made), nil
}

// Vertices returns a copy of the corners of m's triangles, each place once.
func (m *Mesh) Vertices() []Vec { return shellVertices((*level.Geometry)(m)) }

// Triangles returns a copy of the triangles in the order given, as indices into [Mesh.Vertices].
func (m *Mesh) Triangles() [][3]int {
	facets := (*level.Geometry)(m).Shell().Facets
	triangles := make([][3]int, len(facets))
	for i, f := range facets {
		triangles[i] = [3]int{int(f[0]), int(f[1]), int(f[2])}
	}
	return triangles
}

// Triangle returns the corners of the triangle that a hit names as its Part. It panics if there is none.
func (m *Mesh) Triangle(part int) (a, b, c Vec) { return cornersOf((*level.Geometry)(m), part) }

// WithMaterials returns the mesh whose triangle i has the material numbers[i]. The shape's SetMaterials says what the
// numbers mean. It shares all else with m, and does not keep the slice. It fails unless each triangle has a number.
func (m *Mesh) WithMaterials(numbers []uint8) (*Mesh, error) {
	with, err := withMaterials((*level.Geometry)(m), numbers, "triangles")
	return (*Mesh)(with), err
}

// Materials returns a copy of the number of each triangle's material, or nil if all are 0.
func (m *Mesh) Materials() []uint8 { return (*level.Geometry)(m).Materials() }

// Scaled returns m with its coordinates times a scale, which mirrors it where negative. It shares all of m's memory, and
// takes no time that grows with its size. It fails unless each factor, with any that m has, is from 1e-6 to 1e6 in magnitude.
func (m *Mesh) Scaled(scale Vec) (*Mesh, error) {
	scaled, err := scaledShell((*level.Geometry)(m), scale)
	return (*Mesh)(scaled), err
}

// Unscaled undoes [Mesh.Scaled]: it returns the original mesh and the scale. A mesh that was not scaled returns
// itself and a scale of 1.
func (m *Mesh) Unscaled() (*Mesh, Vec) {
	base, scale := (*level.Geometry)(m).Unscaled()
	return (*Mesh)(base), vecAt(scale)
}

// Validate requires that m came from [NewMesh].
func (m *Mesh) Validate() error { return checkMade((*level.Geometry)(m), level.Mesh, "Mesh") }

func (*Mesh) isGeometry() {}
