package tiled

import (
	"cmp"
	"strings"

	"github.com/carom-physics/carom/scene/internal/doc"
)

// singular gives the tag of a list's items.
var singular = map[string]string{"layers": "layer", "tilesets": "tileset", "objects": "object", "tiles": "tile", "chunks": "chunk"}

// fromJSON returns an object as the element that TMX has for it.
func (s *source) fromJSON(tag string, object doc.Value) *element {
	e := s.element(tag, object.Offset())
	seen, old := map[string]bool{}, map[string]doc.Value{}
	for key, v := range object.Members() {
		key = strings.ToLower(key)
		if seen[key] {
			v.Failf("is given twice")
		}
		seen[key] = true
		if s.im.rules == Latest && isOldMember(key, v) {
			old[key] = v
		} else if s.im.err == nil {
			e.memberFromJSON(key, v)
		}
	}
	e.oldMembersFromJSON(old)
	if tag == "layer" {
		e.layerFromJSON()
	}
	return e
}

func (e *element) memberFromJSON(key string, v doc.Value) {
	child := func() *element { return e.adopt(key, e.element(key, v.Offset())) }
	switch {
	case singular[key] != "":
		for _, item := range v.Items() {
			if e.im.err == nil {
				e.adopt(singular[key], e.fromJSON(singular[key], item))
			}
		}
	case key == "properties":
		all := child()
		for _, item := range v.Items() {
			o := item.Object()
			all.propertyFromJSON(item, o.Get("name").Text(), o.Get("type").Text(), o.Get("value"))
		}
	case key == "polygon" || key == "polyline":
		var points []string
		for _, item := range v.Items() {
			o := item.Object()
			points = append(points, o.Get("x").Literal()+","+o.Get("y").Literal())
		}
		child().attrs["points"] = strings.Join(points, " ")
	case key == "ellipse" || key == "capsule" || key == "point":
		if v.Bool() {
			child()
		}
	case key == "data" && v.IsList():
		for _, item := range v.Items() {
			e.text = append(append(e.text, item.Literal()...), ',')
		}
	case key == "data":
		e.text = []byte(v.Text())
	case v.IsObject():
		e.adopt(key, e.fromJSON(key, v))
	case !v.IsList():
		e.attrs[key] = v.Literal()
	}
}

func (e *element) layerFromJSON() {
	e.tag = cmp.Or(e.word("type"), "tilelayer")
	if e.tag != "tilelayer" {
		return
	}
	e.tag = "layer"
	data := e.adopt("data", e.element("data", e.offset))
	data.attrs["encoding"], data.attrs["compression"], data.text = e.word("encoding"), e.word("compression"), e.text
	for _, chunk := range e.children["chunk"] {
		data.adopt("chunk", chunk)
	}
}

func (e *element) propertyFromJSON(at doc.Value, name, kind string, value doc.Value) {
	if e.im.err != nil {
		return
	}
	p := e.adopt("property", e.element("property", at.Offset()))
	p.attrs["name"], p.attrs["type"] = name, kind
	switch {
	case value.IsObject():
		members := p.adopt("properties", e.element("properties", at.Offset()))
		for name, member := range value.Members() {
			members.propertyFromJSON(member, name, "", member)
		}
	case value.IsList():
		p.attrs["type"] = "list"
	default:
		p.attrs["value"] = value.Literal()
	}
}
