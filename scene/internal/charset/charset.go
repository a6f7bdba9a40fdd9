// Package charset turns the bytes of a file into UTF-8, by what the file says of itself. It guesses nothing.
package charset

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ErrNotText is for the caller that finds a zero byte, or a broken character, in what [Decode] returned.
var ErrNotText = errors.New("this is not text in a known encoding: save the file as UTF-8, or as UTF-16 with a byte order mark")

// Decode follows a byte order mark, or else an XML declaration. Other data passes unchanged, so that its faults can be placed.
func Decode(data []byte) ([]byte, error) {
	unmarked, err := declared(data)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unmarked), data)
	return text, err
}

// Mark migrates a scene, map, tileset or template in a run of release 4d207fb, by giving it the byte order mark of the encoding
// that it was read in. That release passed over an XML declaration, and told UTF-16 by the zero byte of the first character.
func Mark(data []byte) []byte {
	switch zero := bytes.IndexByte(data[:min(len(data), 2)], 0); {
	case zero == 0:
		return slices.Concat([]byte{0xFE, 0xFF}, data)
	case zero == 1:
		return slices.Concat([]byte{0xFF, 0xFE}, data)
	case bytes.HasPrefix(data, []byte("<?xml")):
		return slices.Concat([]byte("\uFEFF"), data)
	}
	return data
}

func declared(data []byte) (transform.Transformer, error) {
	var label string
	if bytes.HasPrefix(data, []byte("<?xml")) {
		decoder := xml.NewDecoder(bytes.NewReader(data))
		decoder.CharsetReader = func(charset string, r io.Reader) (io.Reader, error) {
			label = charset
			return r, nil
		}
		_, _ = decoder.RawToken() // the reader of the whole file reports a mistake, with its place
	}
	// A declaration that can be read byte by byte is not in UTF-16, whatever it says. .NET writes such files.
	if label == "" || strings.HasPrefix(strings.ToLower(label), "utf") {
		return transform.Nop, nil
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, fmt.Errorf("the encoding %.40q is unknown: save the file as UTF-8", label)
	}
	return encoding.NewDecoder(), nil
}
