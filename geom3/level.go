//carom:derive

package geom3

import (
	"fmt"

	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

func checkMade(g *level.Geometry, kind level.Kind, name string) error {
	if g.Kind() != kind {
		return invalid.Errorf(name, "must be made by New%s", name)
	}
	return nil
}

func checkCellSize(field string, size float64) error {
	if size > 0 && (size < tuning.MinCellSize || size > tuning.MaxCellSize) {
		return invalid.Errorf(field, "must be from %v to %v, got %v", tuning.MinCellSize, tuning.MaxCellSize, size)
	}
	return checkPositive(field, size)
}

func levelPoints(field string, vectors []Vec) ([]level.Point, error) {
	points := make([]level.Point, len(vectors))
	for i, v := range vectors {
		if !v.Abs().atMost(splat(tuning.MaxLength)) {
			return nil, fmt.Errorf("%s[%d]: must be finite and at most %v in magnitude, got %v", field, i, tuning.MaxLength, v)
		}
		points[i] = v.point()
	}
	return points, nil
}

func cornersOf(g *level.Geometry, part int) (a, b, c Vec) {
	if part < 0 || part >= g.Facets() {
		panic(fmt.Sprintf("part: must be from 0 to %d, got %d", g.Facets()-1, part))
	}
	p, q, r := g.Corners(level.Part(part))
	return vecAt(p), vecAt(q), vecAt(r)
}

func shellVertices(g *level.Geometry) []Vec {
	vertices := make([]Vec, len(g.Shell().Vertices))
	for i := range vertices {
		vertices[i] = vecAt(g.Shell().Vertex(int32(i)))
	}
	return vertices
}
