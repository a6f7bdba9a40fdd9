package tiled

import (
	"maps"
	"strings"

	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/emit"
)

type property struct {
	name, text string
	element    *element
}

// properties are kept by their names in lower case.
type properties map[string]property

// properties returns an element's own. The members of a class are named as in "loot.coins".
func (im *importer) properties(e *element) properties {
	all := properties{}
	all.read(e, "")
	return all
}

func (all properties) read(e *element, prefix string) {
	list := e.child("properties")
	if list == nil {
		return
	}
	for _, p := range list.children["property"] {
		name := prefix + p.attrs["name"]
		text, given := p.attrs["value"]
		if !given {
			text = string(p.text) // as one with several lines is saved
		}
		e.im.spend(p, len(name)+len(text)+1)
		switch {
		case e.im.err != nil:
			return
		case p.attrs["name"] == "":
			p.warnf("one without a name is left out")
		case p.word("type") == "list":
			p.warnf("a list is left out")
		case p.word("type") == "class" || p.child("properties") != nil:
			all.read(p, name+".")
		case p.word("type") == "color" && len(text) == len("#aarrggbb"):
			text = "#" + text[3:] + text[1:3]
			fallthrough
		default:
			all[strings.ToLower(name)] = property{name, text, p}
		}
	}
}

// with returns the properties together with nearer ones, which take their place.
func (all properties) with(at *element, nearer properties) properties {
	merged := properties{}
	if at.im.err == nil {
		maps.Copy(merged, all)
		maps.Copy(merged, nearer)
	}
	for _, p := range merged {
		at.im.spend(at, len(p.name)+len(p.text)+1)
	}
	return merged
}

// get passes over an empty value, which is how Tiled saves one that is not set.
func (all properties) get(name string) (property, bool) {
	p := all[strings.ToLower(name)]
	return p, strings.TrimSpace(p.text) != ""
}

func (all properties) word(name string) string {
	p, _ := all.get(name)
	return strings.ToLower(strings.TrimSpace(p.text))
}

func (all properties) text(name string) string { return all[strings.ToLower(name)].text }

// misfit warns of a property that does not fit its key, once however many inherit it.
func (all properties) misfit(name, warning string) {
	p, _ := all.get(name)
	if warned := p.element.im.known.misfits; !warned[p.element] {
		warned[p.element] = true
		p.element.warnf("%s", warning)
	}
}

// solid returns what the properties say of being solid, and whether they say anything.
func (all properties) solid() (solid, said bool) { return custom.Solid(all.text, all.misfit) }

// keys returns the keys of some names that properties set at a place.
func (im *importer) keys(all properties, at custom.Place, names []string) emit.Object {
	return im.sieve.Keys(at, names, all.text, all.misfit)
}

// texts returns all the properties and a class, or nil if there are none.
func (all properties) texts(class string) map[string]string {
	if len(all) == 0 && class == "" {
		return nil
	}
	texts := map[string]string{}
	for _, p := range all {
		texts[p.name] = p.text
	}
	if _, taken := all["class"]; !taken && class != "" {
		texts["class"] = class
	}
	return texts
}

// forGame returns the "properties" key of a body or a scene.
func (all properties) forGame(class string) (key emit.Object) {
	key.Texts("properties", all.texts(class))
	return key
}
