//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
)

// Layers is a set of up to 64 collision layers. Combine sets with |.
type Layers uint64

// Layer returns the set of just layer n, from 0 to 63. It panics on any other.
func Layer(n int) Layers {
	must("Layer", check.Range("n", float64(n), 0, 63))
	return 1 << n
}

// A Filter says which shapes meet. The zero value meets everything.
type Filter struct {
	// Layers are those that the shape is in; zero means Layer(0).
	Layers Layers
	// Ignores are layers that it passes through. It is enough that one of two shapes ignores the other.
	Ignores Layers
	// Group overrides the layers between shapes that share it: they always meet if it is
	// positive, and never if it is negative. Zero is no group.
	Group int32
}

func (f Filter) inner() store.Filter {
	return store.Filter{Layers: uint64(f.Layers), Ignores: uint64(f.Ignores), Group: f.Group}
}

func filterOf(f store.Filter) Filter { return Filter{Layers(f.Layers), Layers(f.Ignores), f.Group} }

func maskOf(layers, ignores Layers) store.Mask {
	return store.Mask{Layers: uint64(layers), Ignores: uint64(ignores)}
}
