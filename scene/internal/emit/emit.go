// Package emit writes JSON as scene files are laid out: keys in a chosen order, no defaults, and one thing a line.
package emit

import (
	"encoding/json"
	"fmt"
	"image/color"
	"strconv"
	"strings"
)

// A Value is JSON text.
type Value string

// Number returns the shortest text that reads as x again.
func Number(x float64) Value { return Value(strconv.FormatFloat(x, 'g', -1, 64)) }

// Int returns a whole number.
func Int(n int) Value { return Value(strconv.Itoa(n)) }

// Text returns a string.
func Text(text string) Value {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // neither a string nor a Builder fails
	return Value(strings.TrimSpace(quoted.String()))
}

// Color returns "#rrggbb", with alpha unless it is opaque.
func Color(c color.NRGBA) Value {
	if c.A == 0xff {
		return Value(fmt.Sprintf(`"#%02x%02x%02x"`, c.R, c.G, c.B))
	}
	return Value(fmt.Sprintf(`"#%02x%02x%02x%02x"`, c.R, c.G, c.B, c.A))
}

// Numbers returns a list of numbers.
func Numbers(xs ...float64) Value { return Each(xs, Number) }

// Each returns a list on one line.
func Each[T any](items []T, write func(T) Value) Value { return join("[", ", ", "]", items, write) }

// Lines returns a list with a line for each item.
func Lines(items []Value) Value {
	return join("[\n  ", ",\n  ", "\n]", items, indent)
}

func indent(v Value) Value { return Value(strings.ReplaceAll(string(v), "\n", "\n  ")) }

func join[T any](opening, between, closing string, items []T, write func(T) Value) Value {
	var text strings.Builder
	text.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			text.WriteString(between)
		}
		text.WriteString(string(write(item)))
	}
	text.WriteString(closing)
	return Value(text.String())
}

// A Member is a key and its value.
type Member struct {
	Key   string
	Value Value
}

func (m Member) text() Value { return Text(m.Key) + ": " + m.Value }

// An Object is members in order. The methods that are named for a kind of value leave out its zero.
type Object []Member

// Value returns the object, without line breaks of its own.
func (o Object) Value() Value { return join("{", ", ", "}", o, Member.text) }

// File returns the object with a line for each member.
func (o Object) File() []byte {
	return []byte(join("{\n  ", ",\n  ", "\n}\n", o, func(m Member) Value { return indent(m.text()) }))
}

// Set adds a member.
func (o *Object) Set(key string, value Value) { *o = append(*o, Member{key, value}) }

// SetIf adds a member if it is wanted.
func (o *Object) SetIf(wanted bool, key string, value Value) {
	if wanted {
		o.Set(key, value)
	}
}

// Number adds a number.
func (o *Object) Number(key string, x float64) { o.NumberUnless(key, x, 0) }

// NumberUnless adds a number that is not its key's default.
func (o *Object) NumberUnless(key string, x, usual float64) { o.SetIf(x != usual, key, Number(x)) }

// Uint64 adds a whole number, in quotes if a float64 would round it.
func (o *Object) Uint64(key string, n uint64) {
	const mostExact = 1 << 53
	if digits := strconv.FormatUint(n, 10); n > mostExact {
		o.Set(key, Text(digits))
	} else {
		o.SetIf(n != 0, key, Value(digits))
	}
}

// Bool adds a switch that is off by default.
func (o *Object) Bool(key string, on bool) { o.SetIf(on, key, "true") }

// Off adds a switch that is on by default.
func (o *Object) Off(key string, off bool) { o.SetIf(off, key, "false") }

// Text adds a string.
func (o *Object) Text(key, text string) {
	if text != "" {
		o.Set(key, Text(text))
	}
}

// Lines adds a list with a line for each item.
func (o *Object) Lines(key string, items []Value) {
	if len(items) > 0 {
		o.Set(key, Lines(items))
	}
}

// List is Lines that keeps a single item on the line of its key.
func (o *Object) List(key string, items []Value) {
	if len(items) == 1 {
		o.Set(key, "["+items[0]+"]")
	} else {
		o.Lines(key, items)
	}
}
