package tiled

import (
	"slices"

	"github.com/carom-physics/carom/scene/internal/custom"
	"github.com/carom-physics/carom/scene/internal/emit"
)

// water returns the key that makes a shape water, if the property waterDensity asks for that. The plain name "water"
// is left to the game, as many maps have it on solid tiles.
func (im *importer) water(all properties) (key emit.Object) {
	if im.rules == Unlabelled {
		return nil
	}
	names := map[string]string{"density": "waterDensity", "drag": "waterDrag", "flow": "waterFlow"}
	onWater := func(keys emit.Object) emit.Object {
		return custom.OnShape(emit.Object{{Key: "water", Value: keys.Value()}})
	}
	keys := im.sieve.Keys(onWater, []string{"density", "drag", "flow"},
		func(name string) string { return all.text(names[name]) }, func(name, cause string) { all.misfit(names[name], cause) })
	key.SetIf(len(keys) > 0 && keys[0].Key == "density", "water", keys.Value())
	return key
}

// filled returns the shapes of a figure that can hold water, if there is any: a line has no inside.
func filled(from *element, shapes []shape, water emit.Object) []shape {
	isLine := func(s shape) bool { return s.keys[0].Value == `"chain"` || s.keys[0].Value == `"segment"` }
	if water != nil && slices.ContainsFunc(shapes, isLine) {
		from.warnf("a line holds no water, and is left out")
		return nil
	}
	return shapes
}
