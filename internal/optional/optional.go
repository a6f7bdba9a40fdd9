// Package optional has a number that may be unset, so that a def reads back as it was given.
package optional

// A Float is a setting whose default is not zero. The zero value is unset.
type Float struct {
	Value float64
	Set   bool
}

// Some returns a Float that is set.
func Some(value float64) Float { return Float{value, true} }

// Or returns the value, or fallback if it is unset.
func (f Float) Or(fallback float64) float64 {
	if f.Set {
		return f.Value
	}
	return fallback
}
