//carom:derive

package store

// A Filter says which shapes meet. The public type documents its fields.
type Filter struct {
	Layers, Ignores uint64
	Group           int32
}

// In returns the layers that the filter's owner is in. Without any it is in layer 0.
func (f *Filter) In() uint64 { return max(f.Layers, 1) }

// Meets reports whether the owners of two filters collide.
func (f *Filter) Meets(o *Filter) bool {
	if f.Group != 0 && f.Group == o.Group {
		return f.Group > 0
	}
	return f.In()&o.Ignores == 0 && o.In()&f.Ignores == 0
}

// A Mask selects things by their layers. The zero value selects all.
type Mask struct{ Layers, Ignores uint64 }

// Admits reports whether the mask selects the owner of a filter.
func (m Mask) Admits(f *Filter) bool {
	return (m.Layers == 0 || f.In()&m.Layers != 0) && f.In()&m.Ignores == 0
}
