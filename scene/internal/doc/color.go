package doc

import (
	"encoding/hex"
	"image/color"
	"strings"

	"golang.org/x/image/colornames"
)

// Color reads "#rgb", "#rrggbb", either with alpha, or a colour's name as in SVG.
func (v Value) Color() color.NRGBA {
	word := v.word()
	if named, found := colornames.Map[word]; found {
		return color.NRGBA(named) // all are opaque, so premultiplying changes nothing
	}
	digits, marked := strings.CutPrefix(word, "#")
	if len(digits) <= len("rgba") {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	if len(digits) == len("rrggbb") {
		digits += "ff"
	}
	c, err := hex.DecodeString(digits)
	if !marked || err != nil || len(c) != len("rgba") {
		v.Want(`a colour such as "#ff8800" or "orange"`)
		return color.NRGBA{}
	}
	return color.NRGBA{R: c[0], G: c[1], B: c[2], A: c[3]}
}
