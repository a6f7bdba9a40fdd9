package doc

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// decode sets the document's text from a file's bytes, and reports whether they were text.
func (d *Document) decode(data []byte) bool {
	if len(data) > MaxBytes {
		d.failAt(0, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxBytes>>20))
		return false
	}
	text, err := encodingOf(data).NewDecoder().Bytes(data)
	if err != nil {
		d.failAt(0, err.Error())
		return false
	}
	text = bytes.TrimPrefix(text, []byte("\uFEFF"))
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	text = append(text, '\n') // ends a comment on the last line
	d.text = text
	if offset := firstNonText(text); offset >= 0 {
		d.failAt(offset, "this is not UTF-8 or UTF-16 text: save the file as UTF-8")
	}
	return d.err == nil
}

// encodingOf tells UTF-16 by its byte order mark, or by the zero byte in the file's first
// character, which is ASCII in any JSON. UTF-8 passes unchanged, so that its faults can be placed.
func encodingOf(data []byte) encoding.Encoding {
	switch {
	case len(data) < 2:
		return encoding.Nop
	case data[0] == 0xFF && data[1] == 0xFE, data[1] == 0:
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case data[0] == 0xFE && data[1] == 0xFF, data[0] == 0:
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	default:
		return encoding.Nop
	}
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
