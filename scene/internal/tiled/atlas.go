package tiled

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom2"
)

// An Atlas finds the properties of the tile at a place. It has those layers, solid or not, in which any tile has some.
type Atlas []*sheet

// A sheet is the tiles of one layer.
type sheet struct {
	name       string
	corner     geom2.Vec // of the tile at column 0 and row 0, in the world
	step       geom2.Vec // from a tile to the next column and row
	chunks     []chunk
	properties map[gid]map[string]string // of tiles without their flips
}

// A chunk is a rectangle of tiles.
type chunk struct {
	left, top, width int
	tiles            []gid // by rows, up to the last that has properties
}

// Property returns one of the topmost tile that has it, at a point in the layers of some name.
func (a Atlas) Property(layer string, point geom2.Vec, name string) (string, bool) {
	for _, s := range slices.Backward(a) {
		if s.name != layer {
			continue
		}
		if text, given := s.properties[s.tileAt(point)][name]; given {
			return text, true
		}
	}
	return "", false
}

func (s *sheet) tileAt(point geom2.Vec) gid {
	column, row := math.Floor((point.X-s.corner.X)/s.step.X), math.Floor((point.Y-s.corner.Y)/s.step.Y)
	for _, c := range s.chunks {
		x, y := column-float64(c.left), row-float64(c.top)
		if at := float64(y*float64(c.width)) + x; x >= 0 && x < float64(c.width) && y >= 0 && at < float64(len(c.tiles)) {
			return c.tiles[int(at)]
		}
	}
	return 0
}

// note enters the tile at an index of a chunk, if it has properties.
func (s *sheet) note(layer *element, in *chunk, index int, id gid) {
	id &^= flags
	properties, known := s.properties[id]
	if !known {
		properties = layer.im.tileProperties(layer, id)
		s.properties[id] = properties
	}
	if properties != nil {
		in.tiles = append(append(in.tiles, make([]gid, index-len(in.tiles))...), id)
	}
}

// tileProperties returns those of a tile and its tileset, with its class, or nil.
func (im *importer) tileProperties(layer *element, id gid) map[string]string {
	const worth = 64 // bytes
	im.spend(layer, worth)
	if len(im.tilesets) == 0 || id < im.tilesets[0].first { // a mistake only in a solid layer
		return nil
	}
	t := findTile(layer, im.tilesets, id)
	if t.texts == nil {
		t.texts = t.properties.texts(t.class)
	}
	return t.texts
}
