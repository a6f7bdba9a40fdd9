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
