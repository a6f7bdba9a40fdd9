// Package doc reads JSON as people write it, and says where it is wrong.
//
// A document keeps the first mistake that anyone reports, and its values go on answering with
// defaults afterwards. So a reader is straight-line code that asks [Document.Err] once, at its end.
package doc

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"github.com/carom-physics/carom/scene/internal/meshfile"
)

// Document is a parsed file, and the first mistake found in it.
type Document struct {
	// Meshes has the files that the document may name.
	Meshes meshfile.Library

	// Ended, if it is set, hears of the keys that each object was asked for. Tests hold the schema against them.
	Ended func(o Value, keys []string)

	name  string
	text  []byte
	root  hujson.Value
	err   error
	spent map[Limit]int
}

// A Mistake is what is wrong with a file, and where.
type Mistake struct {
	Place string // "FILE:LINE:COLUMN"
	Path  string // such as "bodies[3].mass"; may be empty
	Cause string
}

// Error is one line that is safe on a terminal, whatever names the file had in it.
func (m *Mistake) Error() string {
	text := m.Place + ": " + strings.TrimPrefix(m.Path+": ", ": ") + m.Cause
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return utf8.RuneError
		}
		return r
	}, text)
}

// Parse parses data, and uses name in messages. A syntax error is left in [Document.Err].
func Parse(name string, data []byte) *Document {
	d := &Document{name: name}
	if d.decode(data) && !d.IsXML() && d.checkLimits() {
		d.parse()
	}
	return d
}

// Name returns the name that messages use.
func (d *Document) Name() string { return d.name }

// IsXML reports whether the file is XML. It is then only decoded: see [Document.Text].
func (d *Document) IsXML() bool { return bytes.HasPrefix(bytes.TrimLeft(d.text, " \t\n"), []byte("<")) }

// Text returns the file as UTF-8 with "\n" line ends. Offsets count its bytes.
func (d *Document) Text() []byte { return d.text }

// Err returns the first [Mistake], or nil.
func (d *Document) Err() error { return d.err }

// Meshes returns those of the value's document.
func (v Value) Meshes() *meshfile.Library { return &v.doc.Meshes }

// Root returns the outermost value, which is absent after a syntax error.
func (d *Document) Root() Value {
	if d.root.Value == nil {
		return Value{doc: d}
	}
	return Value{d, &d.root}
}

func (d *Document) parse() {
	root, err := hujson.Parse(d.text)
	end := len(bytes.TrimRight(d.text, " \t\n"))
	switch {
	case err == nil:
		d.root = root
	case end == 0:
		d.failAt(0, "the file is empty")
	case errors.Is(err, io.ErrUnexpectedEOF):
		d.failAt(end, "the file ends too soon: is a bracket, quote or comment left open?")
	default:
		d.failSyntax(err)
	}
}

// failAt keeps a mistake, unless there is an earlier one.
func (d *Document) failAt(offset int, message string) {
	if d.err == nil {
		d.err = &Mistake{Place: d.Place(offset), Cause: message}
	}
}

// Place returns an offset as "FILE:LINE:COLUMN". Columns count characters, from 1.
func (d *Document) Place(offset int) string {
	before := d.text[:offset]
	line := 1 + bytes.Count(before, []byte{'\n'})
	column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return fmt.Sprintf("%s:%d:%d", d.name, line, column)
}

// pathTo spells out the way from the root to the innermost value around offset. Finding it only
// when it is needed spares every value a link to its parent.
func (d *Document) pathTo(offset int) string {
	var path strings.Builder
	for node := &d.root; node != nil; {
		var step string
		node, step = childAround(node, offset)
		path.WriteString(step)
	}
	return strings.TrimPrefix(path.String(), ".")
}

func childAround(node *hujson.Value, offset int) (child *hujson.Value, step string) {
	around := func(v *hujson.Value) bool { return v.StartOffset <= offset && offset < v.EndOffset }
	switch parent := node.Value.(type) {
	case *hujson.Array:
		for i := range parent.Elements {
			child = &parent.Elements[i]
			if around(child) {
				return child, fmt.Sprintf("[%d]", i)
			}
		}
	case *hujson.Object:
		for i := range parent.Members {
			child = &parent.Members[i].Value
			if around(child) {
				return child, "." + shorten(unquote(&parent.Members[i].Name))
			}
		}
	}
	return nil, ""
}

// shorten cuts text from the file down to a length that suits a message.
func shorten(text string) string {
	if short := fmt.Sprintf("%.60s", text); len(short) < len(text) {
		return short + "..."
	}
	return text
}

// Quote returns text from the file in a form that is safe to put in a message.
func Quote(text string) string { return fmt.Sprintf("%q", shorten(text)) }
