package lane

import (
	"math"
	"math/rand/v2"
)

// The parameters of every kernel under test. An Item has more fields than any processor has registers.
const itemFloats, recordFloats, settingFloats = 40, 6, 2

const largestWhole = 1 << 30

type (
	Item struct {
		From, To Index
		Whole    Index // the size of the first value, rounded down
		Values   [itemFloats]Float
	}
	Record  struct{ Values [recordFloats]Float }
	Setting struct{ Values [settingFloats]Float }
)

// An operation is given both in the lane language and as what that must mean.
type operation struct {
	name  string
	lanes func(a, b, c Float) Float
	plain func(a, b, c float32) float32
}

func either(condition bool, yes, no float32) float32 {
	if condition {
		return yes
	}
	return no
}

var operations = []operation{
	{"Add", func(a, b, _ Float) Float { return a.Add(b) }, func(a, b, _ float32) float32 { return a + b }},
	{"Sub", func(a, b, _ Float) Float { return a.Sub(b) }, func(a, b, _ float32) float32 { return a - b }},
	{"Mul", func(a, b, _ Float) Float { return a.Mul(b) }, func(a, b, _ float32) float32 { return a * b }},
	{"Div", func(a, b, _ Float) Float { return a.Div(b) }, func(a, b, _ float32) float32 { return a / b }},
	{"Min", func(a, b, _ Float) Float { return a.Min(b) }, func(a, b, _ float32) float32 { return either(a < b, a, b) }},
	{"Max", func(a, b, _ Float) Float { return a.Max(b) }, func(a, b, _ float32) float32 { return either(a > b, a, b) }},
	{"Neg", func(a, _, _ Float) Float { return a.Neg() }, func(a, _, _ float32) float32 { return -a }},
	{"Abs", func(a, _, _ Float) Float { return a.Abs() }, func(a, _, _ float32) float32 { return float32(math.Abs(float64(a))) }},
	{"Sqrt", func(a, _, _ Float) Float { return a.Sqrt() }, func(a, _, _ float32) float32 { return float32(math.Sqrt(float64(a))) }},
	{"Mul then Add", func(a, b, c Float) Float { return a.Mul(b).Add(c) }, func(a, b, c float32) float32 { return float32(a*b) + c }},
	{"Less", func(a, b, c Float) Float { return a.Less(b).Select(c, a) }, func(a, b, c float32) float32 { return either(a < b, c, a) }},
	{"AtMost", func(a, b, c Float) Float { return a.AtMost(b).Select(b, c) }, func(a, b, c float32) float32 { return either(a <= b, b, c) }},
	{
		"And", func(a, b, c Float) Float { return a.Less(b).And(b.AtMost(c)).Select(b, a) },
		func(a, b, c float32) float32 { return either(a < b && b <= c, b, a) },
	},
	{"Const", func(a, _, _ Float) Float { return Const(0.1).Sub(a) }, func(a, _, _ float32) float32 { return 0.1 - a }},
	{"a copy", func(a, _, _ Float) Float { return a }, func(a, _, _ float32) float32 { return a }},
}

// A recipe is a kernel as data. It works on one list: an item's values, its record's, the setting's, and room to spare.
type recipe []struct{ operation, to, a, b, c int }

const recipeFloats = itemFloats + recordFloats + settingFloats + 30

func follow[F any](r recipe, item, record, setting []F, apply func(o *operation, a, b, c F) F) {
	values := append(append(append([]F{}, item...), record...), setting...)
	for i := 0; len(values) < recipeFloats; i++ {
		values = append(values, values[i])
	}
	for _, s := range r {
		values[s.to] = apply(&operations[s.operation], values[s.a], values[s.b], values[s.c])
	}
	copy(record, values[copy(item, values):])
}

func (r recipe) kernel(item *Item, records Table[Record], setting Setting, marks Bits) {
	record := records.Gather(item.From)
	follow(r, item.Values[:], record.Values[:], setting.Values[:], func(o *operation, a, b, c Float) Float { return o.lanes(a, b, c) })
	records.Scatter(item.To, record)
	item.Whole = item.Values[0].Abs().Min(Const(largestWhole)).Truncate()
	marks.Set(rising(item))
}

func rising(item *Item) Mask { return item.Values[0].Less(item.Values[1]) }

func randomRecipe(random *rand.Rand, steps int, choices []int) recipe {
	r := make(recipe, steps)
	for i := range r {
		s := &r[i]
		s.operation = choices[random.IntN(len(choices))]
		s.to, s.a, s.b, s.c = random.IntN(recipeFloats), random.IntN(recipeFloats), random.IntN(recipeFloats), random.IntN(recipeFloats)
	}
	return r
}
