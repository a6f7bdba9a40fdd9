//carom:derive

package geom3

import (
	"fmt"
	"math"
)

func checkFinite(field string, value float64) error {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%s: must be finite, got %v", field, value)
	}
	return nil
}

func checkPositive(field string, value float64) error {
	if value <= 0 {
		return fmt.Errorf("%s: must be positive, got %v", field, value)
	}
	return checkFinite(field, value)
}

func checkNotNegative(field string, value float64) error {
	if value < 0 {
		return fmt.Errorf("%s: must not be negative, got %v", field, value)
	}
	return checkFinite(field, value)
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
