package doc

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"strings"
)

// failSyntax places and words a syntax error. That of hujson has no field for its place, and that of encoding/json has.
func (d *Document) failSyntax(err error) {
	offset, cause := 0, cmp.Or(errors.Unwrap(err), err).Error()
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(plainJSON(d.text), &struct{}{})); ok {
		offset = max(0, int(syntax.Offset)-1)
	}
	token := 0
	for token+tokenLength(d.text[token:]) <= offset {
		token += tokenLength(d.text[token:])
	}
	start := len(bytes.TrimRightFunc(d.text[:offset], inWord))
	word := d.text[start : len(d.text)-len(bytes.TrimLeftFunc(d.text[offset:], inWord))]
	switch {
	case token < offset && d.text[token] == '"':
		d.failAt(token, "this string is left open, or holds a tab or a lone backslash")
	case len(word) > 0 && !json.Valid(word):
		d.failAt(start, shorten(string(word))+" is not a number, true, false or a string in double quotes")
	default:
		d.failAt(offset, cause)
	}
}

func inWord(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || strings.ContainsRune("0123456789+-.", r)
}

// plainJSON returns a text with spaces in the place of its comments and trailing commas.
func plainJSON(text []byte) []byte {
	plain := bytes.Clone(text)
	last, comma := byte('['), -1 // the latest token, and its offset if it is a comma after a value
	for i := 0; i < len(text); {
		n := tokenLength(text[i:])
		switch c := text[i]; {
		case c == '/' && n > 1:
			copy(plain[i:], bytes.Repeat([]byte(" "), n))
		case c == ',' && !strings.ContainsRune("[{,:", rune(last)):
			last, comma = c, i
		case c > ' ':
			if comma >= 0 && (c == ']' || c == '}') {
				plain[comma] = ' '
			}
			last, comma = c, -1
		}
		i += n
	}
	return plain
}
