package doc

import (
	"bytes"
	"fmt"
)

// Limits on a file. Each is checked before the tree is built.
const (
	MaxBytes  = 64 << 20
	MaxDepth  = 32        // of lists and objects; the parser recurses
	MaxValues = 4_000_000 // the tree takes 100 to 200 bytes for each
)

// A Limit bounds how many of something a whole file may ask for.
type Limit struct {
	What string // a plural
	Most int
}

// The limits on what a scene holds.
var (
	Bodies       = Limit{"bodies, characters and fragments", 1_000_000}
	Joints       = Limit{"joints", 1_000_000}
	IgnoredPairs = Limit{"ignored pairs", 100_000}
	Cells        = Limit{"solid cells", 4_000_000}
	Parts        = Limit{"convex parts", 1_000_000}
	Particles    = Limit{"particles", 1 << 24} // half a gigabyte
	Fields       = Limit{"fields", 10_000}
	Systems      = Limit{"particle systems", 1_000} // each one's step looks at every field and emitter
	Emitters     = Limit{"emitters", 100_000}
)

// Spend counts n things against a limit, before their memory is taken. It reports whether the
// document is still without mistake.
func (v Value) Spend(limit Limit, n int) bool {
	if v.doc.spent == nil {
		v.doc.spent = map[Limit]int{}
	}
	v.doc.spent[limit] += n
	if v.doc.spent[limit] > limit.Most {
		v.Failf("the file needs more than the limit of %d %s", limit.Most, limit.What)
	}
	return !v.Failed()
}

// checkLimits reports whether the text is within MaxDepth and MaxValues. It counts a value for
// each comma and opening bracket, and leaves the syntax to the parser.
func (d *Document) checkLimits() bool {
	depth, values := 0, 0
	for i := 0; i < len(d.text) && d.err == nil; i += tokenLength(d.text[i:]) {
		switch d.text[i] {
		case '[', '{':
			depth++
			values++
		case ']', '}':
			depth--
		case ',':
			values++
		}
		if depth > MaxDepth {
			d.failAt(i, fmt.Sprintf("lists and objects nest deeper than the limit of %d", MaxDepth))
		}
		if values > MaxValues {
			d.failAt(i, fmt.Sprintf("the file holds more than the limit of %d values", MaxValues))
		}
	}
	return d.err == nil
}

// tokenLength returns the length of the string or comment that text begins with, or else 1.
func tokenLength(text []byte) int {
	switch {
	case text[0] == '"':
		return stringLength(text)
	case bytes.HasPrefix(text, []byte("//")):
		return commentLength(text, "\n")
	case bytes.HasPrefix(text, []byte("/*")):
		return commentLength(text, "*/")
	default:
		return 1
	}
}

func stringLength(text []byte) int {
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return len(text)
}

func commentLength(text []byte, end string) int {
	_, rest, _ := bytes.Cut(text[len("//"):], []byte(end))
	return len(text) - len(rest)
}
