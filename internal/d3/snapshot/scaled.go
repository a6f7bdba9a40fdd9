//carom:derive

package snapshot

import "github.com/carom-physics/carom/geom3"

// recordOf returns the record of a geometry. If that is scaled, it adds to the state the one that it shares.
func (state *State) recordOf(geometry geom3.Geometry, shared map[geom3.Geometry]int) Geometry {
	if s, ok := geometry.(*surface); ok {
		if base, scale := s.Unscaled(); base != s {
			return Geometry{Kind: scaledKind, Vectors: []Vec{Vec(scale)}, Indices: []int{state.addGeometry(base, shared)}}
		}
	}
	record := geometryOf(geometry)
	record.Materials = materialsOf(geometry)
	return record
}

func mustGeometries(records []Geometry) []geom3.Geometry {
	geometries := make([]geom3.Geometry, len(records))
	for i := range records {
		geometry, err := records[i].after(geometries[:i])
		must("Geometries", err)
		geometries[i] = geometry
	}
	return geometries
}

// after returns the geometry of a record, given those before it.
func (g *Geometry) after(earlier []geom3.Geometry) (geom3.Geometry, error) {
	if g.is(scaledKind, 0, 1) && len(g.Indices) == 1 && uint(g.Indices[0]) < uint(len(earlier)) {
		if base, ok := earlier[g.Indices[0]].(*surface); ok {
			return base.Scaled(g.Vectors[0].get())
		}
	}
	geometry, err := g.geometry()
	if err != nil {
		return nil, err
	}
	return withMaterials(geometry, g.Materials)
}
