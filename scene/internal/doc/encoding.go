package doc

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"github.com/carom-physics/carom/scene/internal/charset"
)

// decode sets the document's text from a file's bytes, and reports whether they were text.
func (d *Document) decode(data []byte) bool {
	if len(data) > MaxBytes {
		d.failAt(0, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxBytes>>20))
		return false
	}
	text, err := charset.Decode(data)
	if err != nil {
		d.failAt(0, err.Error())
		return false
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	text = append(text, '\n') // ends a comment on the last line
	d.text = text
	if offset := firstNonText(text); offset >= 0 {
		d.failAt(offset, charset.ErrNotText.Error())
	}
	return d.err == nil
}

// firstNonText returns the offset of the first zero byte or broken character, or -1.
func firstNonText(text []byte) int {
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRune(text[offset:])
		if r == 0 || r == utf8.RuneError && size == 1 {
			return offset
		}
		offset += size
	}
	return -1
}
