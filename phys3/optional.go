//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/optional"
)

// An Optional is a number that may be unset, for settings whose default is not zero.
// The zero value is unset.
type Optional struct {
	value float64
	set   bool
}

// Some returns an Optional that is set, even to zero.
func Some(value float64) Optional { return Optional{value, true} }

// Get returns the value, and whether it is set.
func (o Optional) Get() (value float64, set bool) { return o.value, o.set }

// Or returns the value, or fallback if it is unset.
func (o Optional) Or(fallback float64) float64 {
	if o.set {
		return o.value
	}
	return fallback
}

func (o Optional) inner() optional.Float { return optional.Float{Value: o.value, Set: o.set} }

func optionalOf(f optional.Float) Optional { return Optional{f.Value, f.Set} }

// An OptionalVec is a vector that may be unset. The zero value is unset.
type OptionalVec struct {
	value geom3.Vec
	set   bool
}

// SomeVec returns an OptionalVec that is set, even to zero.
func SomeVec(value geom3.Vec) OptionalVec { return OptionalVec{value, true} }

// Get returns the value, and whether it is set.
func (o OptionalVec) Get() (value geom3.Vec, set bool) { return o.value, o.set }
