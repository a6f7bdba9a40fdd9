// Package invalid has the error of a value that the engine refuses.
package invalid

import (
	"errors"
	"fmt"
	"reflect"
)

// An Error says which value is wrong, and why.
type Error struct {
	Name string // of a field or an argument, such as "Size.Y"
	Err  error
}

func (e *Error) Error() string { return e.Name + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// As hands e out as the ValueError of geom2 or geom3. Those have the same fields, and cannot be imported from here.
func (e *Error) As(target any) bool {
	to := reflect.ValueOf(target).Elem()
	if !reflect.ValueOf(e).CanConvert(to.Type()) {
		return false
	}
	to.Set(reflect.ValueOf(e).Convert(to.Type()))
	return true
}

// Errorf returns an [Error] whose cause is made as by [fmt.Errorf].
func Errorf(name, format string, args ...any) error { return &Error{name, fmt.Errorf(format, args...)} }

// Within turns the error of a struct into that of the field which holds it. No error stays none.
func Within(field string, err error) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*Error](err); ok {
		return &Error{field + "." + inner.Name, inner.Err}
	}
	return &Error{field, err}
}
