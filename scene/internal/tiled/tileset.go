package tiled

import (
	"math"
	"slices"
	"sort"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/doc"
)

// A gid names a tile among all of a map's tilesets. Its top bits are flips.
type gid uint32

const (
	flipX gid = 1 << (31 - iota)
	flipY
	flipDiagonal
	turnHexagon // means nothing on an orthogonal map, but may be left over
	flags       = flipX | flipY | flipDiagonal | turnHexagon
)

type tileset struct {
	plain     tile // for those that it says nothing of
	tiles     map[gid]*tile
	offset    geom2.Vec // px, at which its tiles are drawn
	anchor    geom2.Vec // of a tile object, as a share of its size
	fitsGrid  bool      // its tiles are drawn as large as the map's cells
	keepsForm bool      // they are never stretched
	selective bool      // it says which are solid
	annotated bool      // some have a class or properties
}

type numberedTileset struct {
	*tileset
	first gid
}

type tile struct {
	set        *tileset
	size       geom2.Vec // px
	class      string
	properties properties        // with those of its tileset
	outlines   []outline         // the solid ones from the collision editor; nil only if it has none at all
	texts      map[string]string // its properties and class, once an atlas needs them
}

// An outline is a figure in a tile.
type outline struct {
	figure
	place      affine
	properties properties
}

var anchors = map[string]geom2.Vec{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
	"": {Y: 1}, "unspecified": {Y: 1},
}

// readTilesets returns those of a map or a template, in order of their first tiles.
func (im *importer) readTilesets(parent *element) (all []numberedTileset) {
	for _, e := range parent.children["tileset"] {
		first := gid(e.need("firstgid", 1, int(^flags)))
		if _, external := e.attrs["source"]; external {
			e = e.follow("source", "tileset")
		}
		if im.err != nil {
			return nil
		}
		if im.known.tilesets[e] == nil {
			im.known.tilesets[e] = im.readTileset(e)
		}
		all = append(all, numberedTileset{im.known.tilesets[e], first})
	}
	slices.SortStableFunc(all, func(a, b numberedTileset) int { return int(a.first) - int(b.first) })
	return all
}

func (im *importer) readTileset(e *element) *tileset {
	set := &tileset{tiles: map[gid]*tile{}, fitsGrid: e.word("tilerendersize") == "grid", keepsForm: e.word("fillmode") == "preserve-aspect-fit"}
	var known bool
	set.anchor, known = anchors[e.word("objectalignment")]
	if !known {
		e.failf("unknown objectalignment %s", doc.Quote(e.word("objectalignment")))
	}
	if offset := e.child("tileoffset"); offset != nil {
		set.offset = offset.vec("x", "y")
	}
	set.plain = tile{set: set, size: sizeOr(e.vec("tilewidth", "tileheight"), im.tileSize), properties: im.properties(e)}
	set.selective, _ = set.plain.properties.solid()
	set.annotated = len(set.plain.properties) > 0
	for _, child := range e.children["tile"] {
		t := im.readTile(child, set.plain)
		solid, _ := t.properties.solid()
		set.selective = set.selective || solid || t.outlines != nil
		set.annotated = set.annotated || len(t.properties) > 0 || t.class != ""
		set.tiles[gid(child.need("id", 0, math.MaxInt32))] = t
	}
	return set
}

func (im *importer) readTile(e *element, t tile) *tile {
	t.class, t.properties = e.class(), t.properties.with(e, im.properties(e))
	if image := e.child("image"); image != nil {
		t.size = sizeOr(image.vec("width", "height"), t.size)
	}
	t.size = sizeOr(e.vec("width", "height"), sizeOr(e.vec("imagewidth", "imageheight"), t.size))
	if group := e.child("objectgroup"); group != nil {
		for _, object := range group.children["object"] {
			if f := readFigure(object); f.kind != point {
				t.outlines = append(t.outlines, outline{f, placeOf(object), im.properties(object)})
			}
		}
	}
	t.outlines = slices.DeleteFunc(t.outlines, func(o outline) bool {
		solid, said := o.properties.solid()
		return said && !solid && im.rules == Latest
	})
	return &t
}

func sizeOr(size, fallback geom2.Vec) geom2.Vec {
	if size.X > 0 && size.Y > 0 {
		return size
	}
	return fallback
}

// findTile returns the tile that an element names, or nil after a mistake.
func findTile(e *element, sets []numberedTileset, id gid) *tile {
	id &^= flags
	after := sort.Search(len(sets), func(i int) bool { return sets[i].first > id })
	if after == 0 {
		e.failf("no tileset has the tile %d", id)
		return nil
	}
	set := sets[after-1]
	if t := set.tiles[id-set.first]; t != nil {
		return t
	}
	return &set.plain
}

// draw returns the way from the tile's pixels to a box of some size at the origin, and the size that it
// then has: a diagonal flip swaps width and height.
func (t *tile) draw(id gid, box geom2.Vec) (affine, geom2.Vec) {
	scale := geom2.V(box.X/t.size.X, box.Y/t.size.Y)
	if t.set.keepsForm {
		scale = geom2.V(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	a := shift(t.size.Scale(-0.5)).then(stretch(scale))
	if id&flipDiagonal != 0 {
		a, box = a.then(affine{x: geom2.V(0, 1), y: geom2.V(1, 0)}), geom2.V(box.Y, box.X)
	}
	if id&flipX != 0 {
		a = a.then(stretch(geom2.V(-1, 1)))
	}
	if id&flipY != 0 {
		a = a.then(stretch(geom2.V(1, -1)))
	}
	return a.then(shift(box.Scale(0.5).Add(t.set.offset.Mul(scale)))), box
}

// solidOutlines returns what of a tile is solid: its outlines, or all of it if it has none.
// Said is what the properties that apply to it say.
func (im *importer) solidOutlines(t *tile, said properties) []outline {
	switch solid, says := said.solid(); {
	case says && !solid, !says && im.selective && t.outlines == nil:
		return nil
	case t.outlines == nil:
		return []outline{{figure: figure{kind: rectangle, size: t.size}, place: shift(geom2.Vec{})}}
	}
	return t.outlines
}
