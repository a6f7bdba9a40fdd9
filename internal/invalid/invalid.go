// Package invalid has the error of a value that the engine refuses.
package invalid

import (
	"errors"
	"fmt"
)

// An Error says which value is wrong, and why.
type Error struct {
	Name string // of a field or an argument, such as "Size.Y"
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [Error] whose cause is made as by [fmt.Errorf].
func Errorf(name, format string, args ...any) error { return &Error{name, fmt.Errorf(format, args...)} }

// Within turns the error of a struct into that of the field which holds it.
func Within(field string, err error) error {
	if inner, ok := errors.AsType[*Error](err); ok {
		return &Error{field + "." + inner.Name, inner.Err}
	}
	return &Error{field, err}
}
