//carom:derive

package snapshot

import "github.com/carom-physics/carom/geom3"

// A catalog collects the geometry of a state. It holds each of the shared kinds once, and only names those of a library.
type catalog struct {
	records []Geometry
	known   *Library
	merges  bool        // equal geometries count as one, though they are not shared
	places  map[any]int // of geometries, and of hashes
}

// add returns a geometry's place among the records.
func (c *catalog) add(geometry geom3.Geometry) int {
	if place, listed := c.places[geometry]; listed {
		return place
	}
	record := c.recordOf(geometry)
	place := len(c.records)
	if record.Hash != nil || record.Kind >= firstSharedKind {
		if c.places == nil {
			c.places = map[any]int{}
		}
		if record.Hash != nil || c.merges { // the reader's library has one geometry for each hash
			hash := record.hash()
			if first, listed := c.places[hash]; listed {
				place = first
			}
			c.places[hash] = place
		}
		c.places[geometry] = place
	}
	if place == len(c.records) {
		c.records = append(c.records, record)
	}
	return place
}

func (c *catalog) recordOf(geometry geom3.Geometry) Geometry {
	if base, scale := unscaled(geometry); base != geometry {
		return Geometry{Kind: scaledKind, Vectors: []Vec{Vec(scale)}, Indices: []int{c.add(base)}}
	}
	if c.known == nil || c.known.hashes == nil {
		return recordOf(geometry)
	}
	hash, known := c.known.hashes[geometry]
	if !known {
		record := recordOf(geometry)
		if record.Kind < firstSharedKind {
			return record
		}
		hash = record.hash()
		if c.known.geometries[hash] == nil {
			return record
		}
	}
	return Geometry{Hash: hash[:]}
}
