package tiled

import (
	"maps"

	"github.com/carom-physics/carom/scene/internal/doc"
)

// Up to version 1.1, Tiled saved properties and tiles in objects, by name and by ID, and their types in others beside them.

// isOldMember reports whether a member is one that [element.oldMembersFromJSON] reads.
func isOldMember(key string, v doc.Value) bool {
	switch key {
	case "properties", "propertytypes", "tiles", "tileproperties", "tilepropertytypes":
		return v.IsObject()
	}
	return false
}

func (e *element) oldMembersFromJSON(old map[string]doc.Value) {
	if properties, given := old["properties"]; given {
		e.oldPropertiesFromJSON(properties, old["propertytypes"])
	}
	tiles := map[string]*element{}
	adopt := func(id string, tile *element) {
		tile.attrs["id"], tiles[id] = id, e.adopt("tile", tile)
	}
	for id, tile := range old["tiles"].Members() {
		if e.im.err == nil {
			adopt(id, e.fromJSON("tile", tile))
		}
	}
	types := maps.Collect(old["tilepropertytypes"].Members())
	for id, properties := range old["tileproperties"].Members() {
		if e.im.err != nil {
			return
		}
		if tiles[id] == nil {
			adopt(id, e.element("tile", properties.Offset()))
		}
		tiles[id].oldPropertiesFromJSON(properties, types[id])
	}
}

func (e *element) oldPropertiesFromJSON(properties, types doc.Value) {
	all, typeOf := e.adopt("properties", e.element("properties", properties.Offset())), maps.Collect(types.Members())
	for name, v := range properties.Members() {
		all.propertyFromJSON(v, name, typeOf[name].Text(), v)
	}
}
