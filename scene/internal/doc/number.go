package doc

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Number reads a finite number, which may be in quotes.
func (v Value) Number() float64 {
	x, ok := parseNumber(v.word())
	if !ok {
		v.Want("a finite number")
	}
	return x
}

// Between reads a number from low to high.
func (v Value) Between(low, high float64) float64 {
	x := v.Number()
	if v.Given() && (x < low || x > high) {
		v.Want(fmt.Sprintf("from %g to %g", low, high))
	}
	return x
}

// Int reads a whole number from low to high. Both must fit in 32 bits.
func (v Value) Int(low, high int) int {
	if !v.Given() {
		return 0
	}
	x, ok := parseNumber(v.word())
	if !ok || x != math.Floor(x) || x < float64(low) || x > float64(high) {
		v.Want(fmt.Sprintf("a whole number from %d to %d", low, high))
		return 0
	}
	return int(x)
}

// Uint64 reads a whole number of up to 64 bits, exactly.
func (v Value) Uint64() uint64 {
	const mostExact = 1 << 53
	if n, err := strconv.ParseUint(v.word(), 10, 64); err == nil {
		return n
	}
	x, ok := parseNumber(v.word())
	if !ok || x != math.Floor(x) || x < 0 || x > mostExact {
		v.Want(fmt.Sprintf("a whole number from 0 to %d", uint64(math.MaxUint64)))
		return 0
	}
	return uint64(x)
}

var angleUnits = []Choice[float64]{
	{"deg", math.Pi / 180}, {"degrees", math.Pi / 180}, {"°", math.Pi / 180}, {"rad", 1}, {"radians", 1},
}

// Angle reads radians from a number, or from a string with a unit such as "30deg".
func (v Value) Angle() float64 {
	word, scale := v.word(), 1.0
	for _, unit := range angleUnits {
		if number, found := strings.CutSuffix(word, unit.Word); found {
			word, scale = strings.TrimSpace(number), unit.Meaning
			break
		}
	}
	x, ok := parseNumber(word)
	if !ok {
		v.Want(`an angle, in radians or such as "30deg"`)
	}
	return float64(x * scale)
}

// Fill reads a list of exactly len(into) numbers, each with read, such as [Value.Number].
func (v Value) Fill(into []float64, read func(Value) float64) {
	if v.Given() && v.Len() != len(into) {
		v.Want(fmt.Sprintf("a list of %d numbers", len(into)))
		return
	}
	for i, item := range v.Items() {
		into[i] = read(item)
	}
}

// parseNumber reads decimal notation. ParseFloat alone would also take "nan" and Go's own forms.
func parseNumber(word string) (float64, bool) {
	if word == "" || strings.TrimLeft(word, "0123456789+-.e") != "" {
		return 0, false
	}
	x, err := strconv.ParseFloat(word, 64)
	if err != nil {
		return 0, false
	}
	return x, true
}
