//carom:derive

package geom3

import (
	"math"

	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/tuning"
)

func checkFinite(field string, value float64) error {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return invalid.Errorf(field, "must be finite, got %v", value)
	}
	return nil
}

func checkLength(field string, value float64) error {
	if value > tuning.MaxLength && !math.IsInf(value, 1) {
		return invalid.Errorf(field, "must be at most %g, got %v", float64(tuning.MaxLength), value)
	}
	return checkFinite(field, value)
}

func checkPositive(field string, value float64) error {
	if value <= 0 {
		return invalid.Errorf(field, "must be positive, got %v", value)
	}
	return checkLength(field, value)
}

func checkNotNegative(field string, value float64) error {
	if value < 0 {
		return invalid.Errorf(field, "must not be negative, got %v", value)
	}
	return checkLength(field, value)
}

func checkDirection(field string, value Vec) error {
	if !value.IsFinite() {
		return invalid.Errorf(field, "must be finite, got %v", value)
	}
	if value == (Vec{}) {
		return invalid.Errorf(field, "must not be zero")
	}
	return nil
}
