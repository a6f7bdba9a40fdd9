package doc

import (
	"bytes"
	"fmt"
	"iter"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/carom-physics/carom/internal/suggest"
)

// Value is a place in a document. It is absent if its key was not given. An absent value, or one
// of the wrong kind, reads as zero or empty, and only the second is a mistake.
type Value struct {
	doc  *Document
	node *hujson.Value // nil if absent
}

// Given reports whether the value is in the file.
func (v Value) Given() bool { return v.node != nil }

// Failed reports whether the document has a mistake, here or elsewhere.
func (v Value) Failed() bool { return v.doc.err != nil }

// Failf reports a mistake in this value. An absent value has none: see [Object.Need].
func (v Value) Failf(format string, args ...any) {
	if !v.Given() || v.Failed() {
		return
	}
	v.doc.err = &Mistake{Place: v.doc.Place(v.Offset()), Path: v.Path(), Cause: fmt.Sprintf(format, args...)}
}

// Offset returns where a given value starts in [Document.Text].
func (v Value) Offset() int { return v.node.StartOffset }

// Path spells out where a given value is, as in "bodies[3].name". It searches the document, so
// it is for messages only.
func (v Value) Path() string { return v.doc.pathTo(v.node.StartOffset) }

// Want reports that the value is not what it must be, such as "a positive number".
func (v Value) Want(what string) { v.Failf("must be %s, got %v", what, v) }

// String describes the value for a message.
func (v Value) String() string {
	switch {
	case !v.Given():
		return "nothing"
	case v.IsObject():
		return "an object"
	case v.IsList():
		return fmt.Sprintf("a list of %d", v.Len())
	case v.isString():
		return Quote(unquote(v.node))
	default:
		return shorten(unquote(v.node))
	}
}

// IsList reports whether the value is a list.
func (v Value) IsList() bool { return v.is('[') }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.is('{') }

func (v Value) isString() bool { return v.is('"') }

func (v Value) is(kind hujson.Kind) bool { return v.Given() && v.node.Value.Kind() == kind }

// Len returns the length of a list, and 0 for anything else.
func (v Value) Len() int { return len(v.elements()) }

func (v Value) elements() []hujson.Value {
	if !v.IsList() {
		return nil
	}
	return v.node.Value.(*hujson.Array).Elements
}

// Items walks a list, and stops at the document's first mistake.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if !v.IsList() {
			v.Want("a list")
		}
		elements := v.elements()
		for i := range elements {
			if v.Failed() || !yield(i, Value{v.doc, &elements[i]}) {
				return
			}
		}
	}
}

// Members walks an object whose keys are not known beforehand, and stops at the document's first mistake.
// It leaves out those that are null.
func (v Value) Members() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, m := range v.Object().members {
			if v.Failed() || m.Value.Value.Kind() != 'n' && !yield(m.key, Value{v.doc, &m.Value}) {
				return
			}
		}
	}
}

// JSON returns a given value as plain JSON on one line.
func (v Value) JSON() string {
	plain := v.node.Clone()
	plain.Minimize()
	return plain.String()
}

// Literal returns a string, number or boolean as it is written, without quotes.
func (v Value) Literal() string {
	if v.IsList() || v.IsObject() || !v.Given() {
		v.Want("a string, a number, true or false")
		return ""
	}
	return unquote(v.node)
}

// Text reads a string.
func (v Value) Text() string {
	if !v.isString() {
		v.Want("a string")
		return ""
	}
	return unquote(v.node)
}

// Bool reads true or false, which may be in quotes.
func (v Value) Bool() bool {
	word := v.word()
	if word != "true" && word != "false" {
		v.Want("true or false")
	}
	return word == "true"
}

// Choice is a word that a file may use, and what it stands for.
type Choice[T any] struct {
	Word    string
	Meaning T
}

// Choose reads one of the choices, in any letter case. What names them in a message.
func Choose[T any](v Value, what string, choices []Choice[T]) (meaning T, ok bool) {
	word := strings.TrimSpace(v.Text())
	for _, choice := range choices {
		if strings.EqualFold(choice.Word, word) {
			return choice.Meaning, true
		}
	}
	if v.Given() {
		v.Failf("unknown %s %v%s", what, v, suggest.Hint(word, Words(choices)))
	}
	return meaning, false
}

// Words lists the choices' words.
func Words[T any](choices []Choice[T]) []string {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = choice.Word
	}
	return words
}

// word returns a string, number or boolean in lower case, without quotes or spaces round it.
func (v Value) word() string {
	if !v.Given() {
		return ""
	}
	return strings.ToLower(strings.TrimSpace(unquote(v.node)))
}

// unquote returns the text of a literal, and nothing for a list or an object.
func unquote(node *hujson.Value) string {
	literal, _ := node.Value.(hujson.Literal)
	if literal.Kind() == '"' && bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1]) // many times quicker than unescaping
	}
	return literal.String()
}
