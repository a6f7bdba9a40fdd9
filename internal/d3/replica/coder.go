//carom:derive

package replica

import (
	"math"
	"unsafe"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
)

// A coder turns numbers into words, or words into numbers, so that one description serves both ways.
type coder struct {
	words    []int64
	reading  bool // it takes words off the front, and zeros once they run out
	compares bool // its words are only to be compared, so whole numbers that differ must differ by more than one
	exact    bool // a float's word is its bits. Otherwise it counts steps
}

func (c *coder) word(x int64) int64 {
	switch {
	case !c.reading:
		c.words = append(c.words, x)
	case len(c.words) == 0:
		x = 0
	default:
		x, c.words = c.words[0], c.words[1:]
	}
	return x
}

func (c *coder) integer(x int64) int64 {
	if c.compares {
		c.word(2 * x)
		return x
	}
	return c.word(x)
}

func (c *coder) flags(flags ...*bool) {
	var bits int64
	for n, flag := range flags {
		if *flag {
			bits |= 1 << n
		}
	}
	bits = c.integer(bits)
	for n, flag := range flags {
		*flag = bits&(1<<n) != 0
	}
}

// whole codes a whole number, and keeps one that it reads within a range.
func whole[T int | int32 | int64 | uint32](c *coder, x *T, least, most int64) {
	*x = T(min(max(c.integer(int64(*x)), least), most))
}

// floats is a value that is made of float64s alone.
type floats interface {
	float64 | geom3.Vec | geom3.Rot
}

func viewOf[T floats](value *T) []float64 {
	return unsafe.Slice((*float64)(unsafe.Pointer(value)), unsafe.Sizeof(*value)/unsafe.Sizeof(0.0))
}

// round codes a value in steps, which are a power of two. It is given from a base that has been coded, or from zero for nil.
func round[T floats](c *coder, value, base *T, step float64) {
	var zero T
	if base == nil {
		base = &zero
	}
	numbers := viewOf(value)
	for n, from := range viewOf(base) {
		origin := c.count(from, step)
		word := c.word(c.count(numbers[n], step)-origin) + origin
		switch {
		case !c.reading:
		case c.exact:
			numbers[n] = math.Float64frombits(uint64(word))
		default:
			numbers[n] = float64(float64(word) * step)
		}
	}
}

func (c *coder) count(x, step float64) int64 {
	const most = 0x1p62
	if c.exact {
		return int64(math.Float64bits(x))
	}
	return int64(fmath.Max(-most, fmath.Min(most, math.Round(x/step))))
}

func (c *coder) rotation(r *geom3.Rot, step float64) {
	if c.exact {
		round(c, r, nil, step)
		return
	}
	turn := r.Angular()
	round(c, &turn, nil, step)
	if c.reading {
		*r = geom3.Turn(turn)
	}
}
