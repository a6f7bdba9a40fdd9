//carom:derive

package phys3

import (
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

// must panics on a programmer's mistake, naming the call that was given it.
func must(call string, err error) {
	if err != nil {
		panic(fmt.Errorf("phys3: %s: %w", call, err))
	}
}

// maxCoefficient bounds friction, rolling resistance and damping ratios.
const maxCoefficient = 1e6

func checkAxis(name string, axis geom3.Vec) error {
	if axis == (geom3.Vec{}) {
		return invalid.Errorf(name, "must not be zero")
	}
	return check.Vec(name, axis, check.Unlimited)
}

func checkLife(life float64) error {
	if life > 0 {
		return check.Range("Life", life, tuning.MinStep, 1/tuning.MinStep)
	}
	return check.Range("Life", life, 0, 0)
}

// nameOf is the String method of an enumeration whose values count from zero.
func nameOf[E ~uint8](value E, enumeration string, names ...string) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%s(%d)", enumeration, uint8(value))
	}
	return names[value]
}
