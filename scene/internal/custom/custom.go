// Package custom turns the custom properties of a level editor into keys of a scene file.
//
// A game has properties of its own, and one may share a name with a key, as tag="Player" does. So a property sets
// its key only if the scene's reader takes the value there, and never refuses a file.
package custom

import (
	"crypto/sha256"
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/carom-physics/carom/scene/internal/doc"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// The properties that become keys of the scene, under the same name. A key comes after those that it depends on.
var (
	SceneKeys     = strings.Fields("title description gravity hertz substeps substepLimit sleep minImpactSpeed")
	BodyKeys      = strings.Fields("velocity angularVelocity mass linearDamping angularDamping gravityScale fixedRotation locks asleep sleep enabled tag")
	CharacterKeys = strings.Fields("maxSlope stepHeight mass maxPush maxLoad layers ignores group enabled tag")
	ShapeKeys     = strings.Fields("density friction restitution frictionMix restitutionMix rollingResistance conveyor oneWay sensor seesSensors layers ignores group color tag")
	MaterialKeys  = strings.Fields("friction restitution frictionMix restitutionMix rollingResistance conveyor tag")

	listKeys   = strings.Fields("gravity velocity locks conveyor oneWay layers ignores flow")
	switchKeys = strings.Fields("sleep fixedRotation asleep enabled sensor seesSensors")
)

// Switch reads true or false, or 1 or 0, as tools without booleans write them.
func Switch(text string) (on, is bool) {
	switch strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".0") {
	case "true", "1":
		return true, true
	case "false", "0":
		return false, true
	}
	return false, false
}

// Solid returns what some properties say of being solid, and whether they say anything. The functions are as for [Sieve.Keys].
func Solid(text func(name string) string, warn func(name, cause string)) (solid, said bool) {
	for _, name := range []string{"solid", "collides"} {
		if solid, said := Switch(text(name)); said {
			return solid, true
		}
		if strings.TrimSpace(text(name)) != "" {
			warn(name, OnlyText("must be true or false, got "+doc.Quote(text(name))))
		}
	}
	return false, false
}

// A Place is where keys go in a scene. It returns the keys of a small scene that has them there.
type Place func(keys emit.Object) emit.Object

// OnScene is the place of a scene's own keys.
func OnScene(keys emit.Object) emit.Object { return keys }

// In is the place of an item in one of a scene's lists, beside some other keys.
func In(list string, beside emit.Object) Place {
	return func(keys emit.Object) emit.Object {
		return emit.Object{{Key: list, Value: "[" + slices.Concat(beside, keys).Value() + "]"}}
	}
}

// OnShape is the place of a shape's keys.
func OnShape(keys emit.Object) emit.Object {
	shape := slices.Concat(emit.Object{{Key: "type", Value: `"capsule"`}, {Key: "radius", Value: "1"}, {Key: "length", Value: "1"}}, keys)
	return In("bodies", nil)(emit.Object{{Key: "shapes", Value: "[" + shape.Value() + "]"}})
}

// A Sieve parts the properties that set keys from those that are only the game's.
type Sieve struct {
	Dimensions int
	// Read returns the mistake in the keys of a scene, if they have one.
	Read func(scene emit.Object) error

	tried map[[sha256.Size]byte]error // by a digest, as an inherited value may be long
}

// Keys returns the keys that some properties set at a place. Text returns a property, or "" if there is none, and
// warn hears of each that does not fit its key.
func (s *Sieve) Keys(at Place, names []string, text func(name string) string, warn func(name, cause string)) (keys emit.Object) {
	var all emit.Object
	for _, name := range names {
		value := s.value(name, text(name))
		all.SetIf(value != "", name, value)
	}
	if all == nil || s.Misfit(at, all) == "" {
		return all
	}
	for _, m := range all {
		if cause := s.Misfit(at, append(keys, m)); cause != "" {
			warn(m.Key, cause)
		} else {
			keys = append(keys, m)
		}
	}
	return keys
}

// Misfit returns the warning for keys that cannot be at a place, or else "".
func (s *Sieve) Misfit(at Place, keys emit.Object) string {
	scene := at(keys)
	digest := sha256.Sum256([]byte(scene.Value()))
	err, known := s.tried[digest]
	if !known {
		if s.tried == nil {
			s.tried = map[[sha256.Size]byte]error{}
		}
		err = s.Read(scene)
		s.tried[digest] = err
	}
	if mistake, ok := errors.AsType[*doc.Mistake](err); ok {
		return OnlyText(mistake.Cause)
	}
	return ""
}

// OnlyText returns the warning for a property that does not fit its key.
func OnlyText(cause string) string { return "is kept only as text: " + cause }

// value returns a property as its key's value, or "". All are text, which the scene's reader takes for numbers too.
func (s *Sieve) value(name, text string) emit.Value {
	if strings.TrimSpace(text) == "" { // as editors save one that is not set
		return ""
	}
	switch on, isSwitch := Switch(text); {
	case isSwitch && name == "oneWay" && on:
		return emit.Numbers([]float64{0, 1, 0}[:s.Dimensions]...)
	case isSwitch && name == "oneWay":
		return ""
	case isSwitch && slices.Contains(switchKeys, name):
		return emit.Value(strconv.FormatBool(on))
	case slices.Contains(listKeys, name), name == "angularVelocity" && s.Dimensions == 3:
		return emit.Each(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(`[],"`, r) || unicode.IsSpace(r) }), emit.Text)
	}
	return emit.Text(text)
}

// BodyType returns the type that the property bodyType gives a body with some other keys: static, unless it fits.
func (s *Sieve) BodyType(text string, beside emit.Object, warn func(name, cause string)) string {
	word := strings.ToLower(strings.TrimSpace(text))
	if word == "" {
		return "static"
	}
	if cause := s.Misfit(In("bodies", beside), emit.Object{{Key: "type", Value: emit.Text(word)}}); cause != "" {
		warn("bodyType", cause)
		return "static"
	}
	return word
}
