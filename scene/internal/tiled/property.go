package tiled

import (
	"maps"
	"slices"
	"strings"

	"github.com/carom-physics/carom/scene/internal/emit"
)

// The properties that become keys of the scene, under the same name.
var (
	sceneKeys     = strings.Fields("title description gravity hertz substeps substepLimit sleep minImpactSpeed")
	bodyKeys      = strings.Fields("velocity angularVelocity mass linearDamping angularDamping gravityScale fixedRotation locks asleep sleep enabled tag")
	characterKeys = strings.Fields("maxSlope stepHeight mass maxPush maxLoad layers ignores group enabled tag")
	shapeKeys     = strings.Fields("density friction restitution frictionMix restitutionMix rollingResistance conveyor oneWay sensor seesSensors layers ignores group color tag")
	listKeys      = strings.Fields("gravity velocity locks conveyor oneWay layers ignores")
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

// solid returns what the properties say of being solid, and whether they say anything.
func (all properties) solid() (solid, said bool) {
	for _, name := range []string{"solid", "collides"} {
		if p, given := all.get(name); given {
			if word := all.word(name); word != "true" && word != "false" {
				p.element.failf("must be true or false")
			}
			return all.word(name) == "true", true
		}
	}
	return false, false
}

// keys returns some properties as keys. All values are text, which the scene's reader takes for numbers too.
func (all properties) keys(names []string) (o emit.Object) {
	for _, name := range names {
		p, given := all.get(name)
		switch word := all.word(name); {
		case !given, name == "oneWay" && word == "false":
		case name == "oneWay" && word == "true":
			o.Set(name, emit.Numbers(0, 1))
		case slices.Contains(listKeys, name):
			o.Set(name, emit.Each(strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune(`[], "`, r) }), emit.Text))
		default:
			o.Text(name, p.text)
		}
	}
	return o
}

// forGame returns the "properties" key of a body: all of them, and its class.
func (all properties) forGame(class string) (key emit.Object) {
	var o emit.Object
	for _, name := range slices.Sorted(maps.Keys(all)) {
		o.Set(all[name].name, emit.Text(all[name].text))
	}
	if _, taken := all["class"]; !taken {
		o.Text("class", class)
	}
	key.SetIf(o != nil, "properties", o.Value())
	return key
}
