//carom:derive

package stage

import "github.com/carom-physics/carom/scene/internal/doc"

// changes are what some keys do to a def, as those of a "set" action do.
type changes[Def any] []func(def *Def)

// readChange reads a value, if it is given, that is to be put in one place of a def.
func readChange[Def, T any](c *changes[Def], v doc.Value, read func(doc.Value) T, place func(def *Def) *T) {
	if v.Given() {
		value := read(v)
		*c = append(*c, func(def *Def) { *place(def) = value })
	}
}

// to returns a def with the changes made.
func (c changes[Def]) to(def Def) Def {
	for _, change := range c {
		change(&def)
	}
	return def
}
