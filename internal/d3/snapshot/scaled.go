//carom:derive

package snapshot

import "github.com/carom-physics/carom/geom3"

// unscaled returns the geometry that a scaled one shares, with its scale. Any other is its own.
func unscaled(geometry geom3.Geometry) (geom3.Geometry, geom3.Vec) {
	if s, ok := geometry.(*surface); ok {
		return s.Unscaled()
	}
	return geometry, geom3.Vec{}
}

// recordOf returns the record of a geometry that is not scaled.
func recordOf(geometry geom3.Geometry) Geometry {
	record := geometryOf(geometry)
	record.Materials = materialsOf(geometry)
	return record
}

// mustGeometries builds some records. The library has all that are only named.
func mustGeometries(records []Geometry, known *Library) []geom3.Geometry {
	geometries := make([]geom3.Geometry, len(records))
	for i := range records {
		if hash := records[i].Hash; len(hash) > 0 {
			geometries[i] = known.Geometry(Hash(hash))
			continue
		}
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
