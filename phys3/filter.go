//carom:derive

package phys3

// Layers is a set of up to 64 collision layers. Combine sets with |.
type Layers uint64

// Layer returns the set of just layer n, from 0 to 63. It panics on any other.
func Layer(n int) Layers {
	must("Layer", checkRange("n", float64(n), 0, 63))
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

func (f *Filter) layers() Layers { return max(f.Layers, 1) }

func (f *Filter) meets(o *Filter) bool {
	if f.Group != 0 && f.Group == o.Group {
		return f.Group > 0
	}
	return f.layers()&o.Ignores == 0 && o.layers()&f.Ignores == 0
}
