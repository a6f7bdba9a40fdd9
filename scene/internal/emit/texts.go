package emit

import (
	"maps"
	"slices"
)

// Texts adds an object of strings, in the order of their keys.
func (o *Object) Texts(key string, texts map[string]string) {
	var members Object
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		members.Set(name, Text(texts[name]))
	}
	o.SetIf(members != nil, key, members.Value())
}
