package tiled

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// A setting is what a layer has from itself and its groups.
type setting struct {
	offset     geom2.Vec // px
	parallax   geom2.Vec // how fast it scrolls, as a share of the map's rate
	scrolls    bool      // some factor is not 1, though they may cancel
	properties properties
}

func (s setting) within(layer *element) setting {
	factors := geom2.V(layer.number("parallaxx", 1), layer.number("parallaxy", 1))
	return setting{
		offset:     s.offset.Add(layer.vec("offsetx", "offsety")),
		parallax:   s.parallax.Mul(factors),
		scrolls:    s.scrolls || factors != geom2.V(1, 1),
		properties: s.properties.with(layer, layer.im.properties(layer)),
	}
}

// distant reports whether a layer scrolls at another rate than the map.
func (s setting) distant(rules Rules) bool {
	if rules == Unlabelled {
		return s.scrolls
	}
	const rounding = 1e-4 // Tiled saves six digits, so 3 and a third do not quite cancel
	return !(s.parallax.Dist(geom2.V(1, 1)) <= rounding)
}

// namesSolidTiles reports whether any tileset, or any layer that may hold tiles, says that some are solid.
func (im *importer) namesSolidTiles(parent *element) bool {
	if parent == im.root && slices.ContainsFunc(im.tilesets, func(set numberedTileset) bool { return set.selective }) {
		return true
	}
	return slices.ContainsFunc(parent.children["layer"], func(layer *element) bool {
		warnings, warned := im.Warnings, im.warned // its properties are read again, and are to warn once
		own := im.properties(layer)
		im.Warnings, im.warned = warnings, warned
		solid, _ := own.solid()
		return solid && layer.tag != "objectgroup" || im.namesSolidTiles(layer)
	})
}

func (im *importer) addLayers(parent *element, outer setting) {
	for _, layer := range parent.children["layer"] {
		s := outer.within(layer)
		switch solid, said := s.properties.solid(); {
		case im.err != nil:
			return
		case layer.tag == "group":
			im.addLayers(layer, s)
		case layer.tag == "imagelayer":
			layer.warnf("an image is left out")
		case layer.tag != "layer" && layer.tag != "objectgroup":
			layer.warnf("this kind of layer is unknown, and is left out")
		case s.distant(im.rules) && !said:
			layer.warnf(`a layer with parallax is left out, unless it has the property "solid"`)
		case layer.tag == "objectgroup":
			for _, object := range layer.children["object"] {
				im.addObject(object, s)
			}
		case solid || !said:
			im.addTiles(layer, s)
		case im.rules == Latest && slices.ContainsFunc(im.tilesets, func(set numberedTileset) bool { return set.annotated }):
			im.eachTile(layer, s, func(int, int, gid) {})
		}
	}
}

// A stamp is what one tile adds to a layer, as if at the first column and row.
type stamp struct {
	blocks []block
	pieces []piece
}

// A block is a box that fills whole cells, from low up to but not including high.
type block struct {
	low, high geom2.Cell
	grid      *grid
}

type piece struct {
	shapes   []shape
	material emit.Object
}

// A grid is the full cells of one material.
type grid struct {
	material emit.Object
	cells    []geom2.Cell
}

// A tileLayer is a layer on its way to being a body.
type tileLayer struct {
	*element
	setting
	stamps map[gid]*stamp
	grids  []*grid
	gridOf map[emit.Value]*grid // by material
	shapes []emit.Value
	chains bool // are among its shapes
}

func (im *importer) addTiles(layer *element, s setting) {
	l := tileLayer{element: layer, setting: s, stamps: map[gid]*stamp{}, gridOf: map[emit.Value]*grid{}}
	sheet := im.eachTile(layer, s, l.put)
	var shapes []emit.Value
	for _, g := range l.grids {
		whole := newShape("grid", geom2.Vec{}, 0, emit.Member{Key: "cell", Value: vec(im.toWorld.turn(im.tileSize).Abs())})
		if im.err == nil {
			whole.keys.Cells(g.cells)
		}
		shapes = append(shapes, im.write(layer, []shape{whole}, geom2.Vec{}, g.material)...)
	}
	shapes = append(shapes, l.shapes...)
	if shapes != nil {
		var like emit.Object
		like.SetIf(l.grids != nil || l.chains, "shapes", `[{"type": "grid", "cell": 1, "cells": []}]`) // which no dynamic body may have
		sheet.name = im.name(layer)
		keys := im.body(sheet.name, s.properties, im.toWorld.apply(s.offset), like)
		keys = append(keys, s.properties.forGame(layer.attrs["class"])...)
		keys.Lines("shapes", shapes)
		im.add("bodies", layer, keys)
	}
}

func (l *tileLayer) put(column, row int, id gid) {
	im, s := l.im, l.stamps[id]
	if s == nil {
		s = l.stampOf(id)
		l.stamps[id] = s
	}
	for _, b := range s.blocks {
		if int64(b.high.X-b.low.X)*int64(b.high.Y-b.low.Y) > int64(doc.Cells.Most-im.cells) {
			l.failf("the map needs more than the limit of %d %s", doc.Cells.Most, doc.Cells.What)
			return
		}
		for y := b.low.Y; y < b.high.Y; y++ {
			for x := b.low.X; x < b.high.X; x++ {
				b.grid.cells = append(b.grid.cells, geom2.Cell{X: column + x, Y: -1 - (row + y)})
				im.cells++
			}
		}
	}
	for _, p := range s.pieces {
		corner := im.toWorld.apply(im.tileSize.Mul(geom2.V(float64(column), float64(row))))
		l.shapes = append(l.shapes, im.write(l.element, p.shapes, corner, p.material)...)
	}
}

func (l *tileLayer) stampOf(id gid) *stamp {
	const worth = 64 // bytes
	im, s := l.im, &stamp{}
	t := findTile(l.element, im.tilesets, id)
	im.spend(l.element, worth)
	if im.err != nil {
		return s
	}
	box := t.size
	if t.set.fitsGrid {
		box = im.tileSize
	}
	drawn, box := t.draw(id, box)
	drawn = drawn.then(shift(geom2.V(0, im.tileSize.Y-box.Y))) // a large tile grows up and to the right
	inherited := l.properties.with(l.element, t.properties)
	said := inherited
	if im.water(inherited) != nil {
		said = properties{"solid": {text: "true"}} // it has a shape, though its layer may be scenery
	}
	for _, o := range im.solidOutlines(t, said) {
		im.spend(l.element, worth)
		if im.err != nil {
			break
		}
		all := inherited.with(l.element, o.properties)
		place, water := o.place.then(drawn), im.water(all)
		material := append(im.keys(all, custom.OnShape, custom.ShapeKeys), water...)
		if b, fills := im.blockOf(o.figure, place); fills && water == nil { // a grid holds no water
			b.grid = l.gridFor(material)
			s.blocks = append(s.blocks, b)
		} else if shapes := filled(l.element, o.shapes(place.then(im.toWorld), false), water); shapes != nil {
			s.pieces = append(s.pieces, piece{shapes, material})
			l.chains = l.chains || shapes[0].keys[0].Value == `"chain"`
		}
	}
	return s
}

func (l *tileLayer) gridFor(material emit.Object) *grid {
	key := material.Value()
	if l.gridOf[key] == nil {
		l.gridOf[key] = &grid{material: material}
		l.grids = append(l.grids, l.gridOf[key])
	}
	return l.gridOf[key]
}

// blockOf reports whether a figure is a rectangle whose sides lie between cells. One that was drawn by hand
// seldom does so exactly, and would leave a step.
func (im *importer) blockOf(f figure, place affine) (b block, fills bool) {
	const slack = 0.01 // of a cell
	if f.kind != rectangle && (f.kind != polygon || len(f.points) != 4) {
		return b, false
	}
	var corners [4]geom2.Cell
	for i, p := range f.corners() {
		p = place.apply(p)
		p = geom2.V(p.X/im.tileSize.X, p.Y/im.tileSize.Y)
		nearest := geom2.V(math.Round(p.X), math.Round(p.Y))
		if off := p.Sub(nearest).Abs(); !(max(off.X, off.Y) <= slack && nearest.Len() < geom2.CellRange) {
			return b, false
		}
		corners[i] = geom2.Cell{X: int(nearest.X), Y: int(nearest.Y)}
	}
	from, to := corners[0], corners[2]
	others := [2]geom2.Cell{{X: from.X, Y: to.Y}, {X: to.X, Y: from.Y}}
	b.low, b.high = geom2.Cell{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, geom2.Cell{X: max(from.X, to.X), Y: max(from.Y, to.Y)}
	return b, from.X != to.X && from.Y != to.Y &&
		(others == [2]geom2.Cell{corners[1], corners[3]} || others == [2]geom2.Cell{corners[3], corners[1]})
}

// name returns an element's name, made unique, since Tiled lets many share one.
func (im *importer) name(e *element) string {
	name := im.known.names.Unique(e.string("name"))
	im.spend(e, len(name))
	return name
}
