package gltf

import (
	"maps"
	"slices"
	"strings"

	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

type property struct {
	name, text string
	at         doc.Value
}

// properties are the members of some extras, by their names in lower case.
type properties map[string]property

// inherited are the properties that reach a mesh's shapes from its materials and from the nodes above it.
var inherited = slices.Concat(custom.ShapeKeys, concaveKeys, []string{"shape", "solid", "collides"})

// properties reads extras that are an object. A list is kept as its JSON, and a nested member is named as in "loot.coins".
func (im *importer) properties(extras doc.Value) properties {
	all := properties{}
	var read func(object doc.Value, prefix string)
	read = func(object doc.Value, prefix string) {
		for key, v := range object.Members() {
			name := prefix + key
			im.spendText(v, len(name))
			switch {
			case v.IsObject():
				read(v, name+".")
			case v.IsList():
				all[strings.ToLower(name)] = property{name, v.JSON(), v}
			default:
				all[strings.ToLower(name)] = property{name, v.Literal(), v}
			}
		}
	}
	if extras.IsObject() {
		read(extras, "")
	}
	return all
}

func (all properties) text(name string) string { return all[strings.ToLower(name)].text }

func (all properties) word(name string) string {
	return strings.ToLower(strings.TrimSpace(all.text(name)))
}

// forShapes returns the properties that are inherited.
func (all properties) forShapes() properties {
	some := properties{}
	for _, name := range inherited {
		if all.text(name) != "" {
			some[strings.ToLower(name)] = all[strings.ToLower(name)]
		}
	}
	return some
}

// with returns the properties together with nearer ones, which take their place.
func (all properties) with(nearer properties) properties {
	if len(nearer) == 0 {
		return all
	}
	merged := properties{}
	maps.Copy(merged, all)
	maps.Copy(merged, nearer)
	return merged
}

// forGame returns the "properties" key of a body or a scene.
func (all properties) forGame() (key emit.Object) {
	texts := map[string]string{}
	for _, p := range all {
		texts[p.name] = p.text
	}
	key.Texts("properties", texts)
	return key
}

// warner returns the function that warns of one of some properties.
func (im *importer) warner(all properties) func(name, warning string) {
	return func(name, warning string) { im.warnf(all[strings.ToLower(name)].at, "%s", warning) }
}

// use counts some properties against the limit on the scene's text, and reports whether the file is still without mistake.
func (im *importer) use(all properties, at doc.Value) bool {
	const worth = 16 // bytes, for looking at them
	size := worth
	for _, p := range all {
		size += len(p.text)
	}
	return im.spendText(at, size)
}

// keys returns the keys of some names that properties set at a place.
func (im *importer) keys(all properties, at custom.Place, names []string) emit.Object {
	return im.sieve.Keys(at, names, all.text, im.warner(all))
}
