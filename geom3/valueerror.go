//carom:derive

package geom3

import "github.com/carom-physics/carom/internal/invalid"

// ValueError is what [errors.As] finds in the error from the Validate method of a geometry or a def.
type ValueError struct {
	Name string // of the field at fault, such as "Size.Y"
	Err  error  // the cause
}

// Error returns the name and the cause.
func (e *ValueError) Error() string { return (*invalid.Error)(e).Error() }

// Unwrap returns the cause.
func (e *ValueError) Unwrap() error { return e.Err }

// As lets [errors.As] find e as the ValueError of either dimension, for code that serves both.
func (e *ValueError) As(target any) bool { return (*invalid.Error)(e).As(target) }
