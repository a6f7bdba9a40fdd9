package tiled

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// A template is an object that others are made from.
type template struct {
	object     *element
	tilesets   []numberedTileset // its own numbering
	properties properties
}

// templateOf returns that of an object, which is empty if it has none.
func (im *importer) templateOf(object *element) *template {
	if object.attrs["template"] == "" {
		return &template{}
	}
	root := object.follow("template", "template")
	if root == nil {
		return &template{}
	}
	if root.child("object") == nil {
		root.failf("it has no object")
		return &template{}
	}
	if im.known.templates[root] == nil {
		im.known.templates[root] = &template{root.child("object"), im.readTilesets(root), im.properties(root.child("object"))}
	}
	return im.known.templates[root]
}

// tileOf returns the tile that an object shows, or nil.
func (im *importer) tileOf(object *element, from *template) (*tile, gid) {
	text, given := object.attr("gid")
	if !given {
		return nil, 0
	}
	id, err := parseGID(text)
	if err != nil {
		object.failf("gid: %v", err)
		return nil, 0
	}
	if _, own := object.attrs["gid"]; own {
		return findTile(object, im.tilesets, id), id
	}
	return findTile(object, from.tilesets, id), id
}

// A thing is an object, in its own pixels.
type thing struct {
	corner, size geom2.Vec // of its box, whose middle becomes the origin of its body
	outlines     []outline
	class        string
	properties   properties
}

func (im *importer) readThing(object *element, inherited properties) thing {
	from := im.templateOf(object)
	object.template = from.object
	own := from.properties.with(object, im.properties(object))
	t, id := im.tileOf(object, from)
	if t == nil {
		f := readFigure(object)
		th := thing{size: f.size, class: object.class(), properties: inherited.with(object, own)}
		if solid, said := th.properties.solid(); solid || !said {
			th.outlines = []outline{{figure: f, place: shift(geom2.Vec{})}}
		}
		return th
	}
	th := thing{class: cmp.Or(object.class(), t.class), properties: inherited.with(object, t.properties).with(object, own)}
	drawn, size := t.draw(id, sizeOr(object.vec("width", "height"), t.size))
	th.corner, th.size = size.Mul(t.set.anchor).Neg(), size

	// A layer that is not solid overrules its tiles, and an object overrules both.
	said := th.properties
	if solid, says := inherited.solid(); says && !solid {
		said = inherited.with(object, own)
	}
	meant := slices.Contains([]string{"static", "dynamic", "kinematic"}, th.properties.word("bodyType")) || im.water(th.properties) != nil
	if _, says := said.solid(); !says && t.outlines == nil && meant {
		said = properties{"solid": {text: "true"}} // it is meant to be a body
	}
	for _, o := range im.solidOutlines(t, said) {
		o.place = o.place.then(drawn).then(shift(th.corner))
		th.outlines = append(th.outlines, o)
	}
	im.spend(object, len(th.outlines))
	return th
}

func (im *importer) addObject(object *element, s setting) {
	if im.err != nil {
		return
	}
	th := im.readThing(object, s.properties)
	toWorld := placeOf(object).then(shift(s.offset)).then(im.toWorld)
	middle := th.corner.AddScaled(th.size, 0.5)
	list, keys := "bodies", emit.Object(nil)
	if th.properties.word("bodyType") == "character" {
		list, keys = "characters", im.character(object, th, toWorld.apply(middle.AddScaled(geom2.V(0, th.size.Y), 0.5)))
		th.outlines = nil
	} else {
		keys = im.body(im.name(object), th.properties, toWorld.apply(middle), nil)
		keys.Number("rotation", -turnOf(object))
	}
	if id, ok := parseID(object.attrs["id"]); ok && !slices.ContainsFunc(keys, func(m emit.Member) bool { return m.Key == "tag" }) {
		keys.Uint64("tag", uint64(id))
	}
	keys = append(keys, th.properties.forGame(th.class)...)
	im.spend(object, len(th.class))

	var shapes []emit.Value
	for i := 0; i < len(th.outlines) && im.err == nil; i++ {
		o := th.outlines[i]
		parts := o.shapes(o.place.then(shift(middle.Neg())).then(im.toWorld), th.properties.word("bodyType") == "dynamic")
		all := th.properties.with(object, o.properties)
		water := im.water(all)
		shapes = append(shapes, im.write(object, filled(object, parts, water), geom2.Vec{}, append(im.keys(all, custom.OnShape, custom.ShapeKeys), water...))...)
	}
	keys.List("shapes", shapes)
	im.add(list, object, keys)
}

// body returns the keys of a body. Its type must suit the keys in like.
func (im *importer) body(name string, p properties, at geom2.Vec, like emit.Object) (keys emit.Object) {
	kind := emit.Object{{Key: "type", Value: emit.Text(im.sieve.BodyType(p.text("bodyType"), like, p.misfit))}}
	keys.Text("name", name)
	keys.Set("position", vec(at))
	return slices.Concat(keys, kind, im.keys(p, custom.In("bodies", kind), custom.BodyKeys))
}

func (im *importer) character(e *element, th thing, feet geom2.Vec) (keys emit.Object) {
	size := im.toWorld.turn(th.size).Abs()
	keys.Number("height", size.Y)
	// A map may have a property of this name for its game, so only these two values count.
	if shape := th.properties.word("shape"); shape == "box" || shape == "cylinder" {
		keys.Text("shape", shape)
	} else {
		size.X = min(size.X, size.Y)
	}
	keys.Number("radius", size.X/2)
	keys = slices.Concat(keys, im.keys(th.properties, custom.In("characters", keys), custom.CharacterKeys))
	keys.Text("name", im.name(e))
	keys.Set("position", vec(feet))
	return keys
}
