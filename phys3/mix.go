//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/internal/invalid"
)

// A MixRule says how the frictions, or the restitutions, of two shapes make that of their pair. A shape that names
// a rule overrides one that does not. Of two rules, the earlier in this list wins.
type MixRule uint8

const (
	// MixDefault names no rule. If neither shape does, friction is by MixGeometric and restitution by MixMax.
	MixDefault MixRule = iota
	// MixMin takes the smaller: mud deadens any ball, and ice is slippery for all.
	MixMin
	// MixProduct multiplies the two.
	MixProduct
	// MixGeometric takes the square root of their product.
	MixGeometric
	// MixMean takes half their sum.
	MixMean
	// MixMax takes the larger.
	MixMax
)

// String returns the rule's name as scene files spell it.
func (r MixRule) String() string {
	return nameOf(r, "MixRule", "default", "min", "product", "geometric", "mean", "max")
}

func (r MixRule) check(name string) error {
	if r > MixMax {
		return invalid.Errorf(name, "must be one of the MixRule constants, got %d", r)
	}
	return nil
}
