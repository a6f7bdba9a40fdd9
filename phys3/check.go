//carom:derive

package phys3

import (
	"errors"
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

const unlimited = math.MaxFloat64

var (
	errStaleBody  = errors.New("the body is not in a world: it was removed, or never added")
	errStaleShape = errors.New("the shape is not in a world: it was removed, or never added")
)

// must panics on a programmer's mistake, naming the call that was given it.
func must(call string, err error) {
	if err != nil {
		panic(fmt.Errorf("phys3: %s: %w", call, err))
	}
}

func checkRange(name string, value, least, most float64) error {
	switch {
	case value >= least && value <= most:
		return nil
	case math.IsNaN(value) || math.IsInf(value, 0):
		return fmt.Errorf("%s: must be finite, got %v", name, value)
	case value > most:
		return fmt.Errorf("%s: must be at most %v, got %v", name, most, value)
	case least == 0:
		return fmt.Errorf("%s: must not be negative, got %v", name, value)
	}
	return fmt.Errorf("%s: must be at least %v, got %v", name, least, value)
}

func checkVec(name string, v geom3.Vec, most float64) error {
	if v.IsFinite() && space.Least(v.Abs().Neg()) >= -most {
		return nil
	}
	return badMagnitude(name, v, most)
}

func checkAngular(name string, a geom3.Angular, most float64) error {
	if space.Len(a) <= most {
		return nil
	}
	return badMagnitude(name, a, most)
}

func badMagnitude(name string, value any, most float64) error {
	if most == unlimited {
		return fmt.Errorf("%s: must be finite, got %v", name, value)
	}
	return fmt.Errorf("%s: must be finite and at most %v in magnitude, got %v", name, most, value)
}

func checkRot(name string, r geom3.Rot) error {
	if r.IsFinite() {
		return nil
	}
	return fmt.Errorf("%s: must be finite", name)
}
