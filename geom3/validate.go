//carom:derive

package geom3

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/internal/tuning"
)

func checkFinite(field string, value float64) error {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%s: must be finite, got %v", field, value)
	}
	return nil
}

func checkLength(field string, value float64) error {
	if value > tuning.MaxLength && !math.IsInf(value, 1) {
		return fmt.Errorf("%s: must be at most %g, got %v", field, float64(tuning.MaxLength), value)
	}
	return checkFinite(field, value)
}

func checkPositive(field string, value float64) error {
	if value <= 0 {
		return fmt.Errorf("%s: must be positive, got %v", field, value)
	}
	return checkLength(field, value)
}

func checkNotNegative(field string, value float64) error {
	if value < 0 {
		return fmt.Errorf("%s: must not be negative, got %v", field, value)
	}
	return checkLength(field, value)
}

func checkDirection(field string, value Vec) error {
	if !value.IsFinite() {
		return fmt.Errorf("%s: must be finite, got %v", field, value)
	}
	if value == (Vec{}) {
		return fmt.Errorf("%s: must not be zero", field)
	}
	return nil
}
