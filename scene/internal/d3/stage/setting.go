//carom:derive

package stage

import (
	"math"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene/internal/doc"
)

const lastLayer = 63

func readOptional(v doc.Value) phys3.Optional {
	if !v.Given() {
		return phys3.Optional{}
	}
	return phys3.Some(v.Number())
}

func readOptionalVec(v doc.Value) phys3.OptionalVec {
	if !v.Given() {
		return phys3.OptionalVec{}
	}
	return phys3.SomeVec(readVec(v))
}

// readPositive refuses zero, which a def would take to mean unset.
func readPositive(v doc.Value) float64 {
	number := v.Number()
	if number <= 0 {
		v.Want("positive")
	}
	return number
}

func readNot(v doc.Value) bool { return v.Given() && !v.Bool() }

// readOff reports whether a switch that is on by default is off. A def names such a switch for
// its opposite, so that zero is the default, and a file may use either name.
func readOff(o *doc.Object, on, off string) bool {
	opposite := insteadOf(o, on, off).Bool()
	return readNot(o.Get(on)) || opposite
}

func readDisabled(o *doc.Object) bool { return readOff(o, "enabled", "disabled") }

// insteadOf returns the value of a key that takes the place of another.
func insteadOf(o *doc.Object, other, key string) doc.Value {
	if o.Get(other).Given() {
		o.Get(key).Failf("cannot be given together with %q", other)
	}
	return o.Get(key)
}

func readFilter(o *doc.Object) phys3.Filter {
	layers := o.Get("layers")
	if layers.IsList() && layers.Len() == 0 {
		layers.Failf("must name at least one layer")
	}
	return phys3.Filter{
		Layers:  readLayers(layers),
		Ignores: readLayers(o.Get("ignores")),
		Group:   int32(o.Get("group").Int(math.MinInt32, math.MaxInt32)),
	}
}

func readLayers(list doc.Value) (layers phys3.Layers) {
	for _, item := range list.Items() {
		layers |= phys3.Layer(item.Int(0, lastLayer))
	}
	return layers
}
