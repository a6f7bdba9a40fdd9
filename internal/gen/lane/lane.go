// Package lane is a small language for vector kernels, and its compiler.
//
// A kernel is an ordinary Go function over [Float] values, written as if for one item. Running it
// records its arithmetic, which [Package.Files] turns into plain Go and assembly that give the same
// bits. The types of its parameters say where the data lives:
//
//	*T        a stream of batches, each holding 16 items by column; assign to a field to store it
//	Table[T]  rows of T that the items reach through an [Index]
//	T         one value for all items
//	Bits      a stream of one bit an item, which the kernel writes
//
// T is a struct or array of Floats, at any depth; a stream may also hold Indexes.
// A kernel that returns a [Mask] works on one batch and returns one bit a lane.
//
// There are no branches, no fused multiply-adds and no approximations.
package lane

import "sync/atomic"

// Count is the number of lanes in a batch.
const Count = 16

type op int

const (
	opConst   op = iota
	opColumn     // a field of a batch
	opUniform    // a field of a value that all items share
	opGather     // a whole row
	opField      // one field of a gathered row
	opAdd
	opSub
	opMul
	opDiv
	opMin
	opMax
	opSqrt
	opNeg
	opAbs
	opTruncate
	opLess
	opAtMost
	opAnd
	opSelect
	opStore
	opScatter
	opMark
	opReturn

	// Assembly moves rows four fields at a time, and transposes them with these.
	opLoadRows
	opStoreRows
	opZipLow
	opZipHigh
	opLowHalves
	opHighHalves
)

// A place is one field of one kernel parameter.
type place struct {
	param *param
	leaf  int
}

// A node is one recorded operation.
type node struct {
	op     op
	args   []*node
	value  float32 // of a constant
	place  place   // read or written; for rows, the table
	index  place   // for rows, the column that holds their indices
	serial int64   // position in the source
}

var recorded atomic.Int64

func record(n node) *node {
	n.serial = recorded.Add(1)
	return &n
}

func apply(op op, args ...*node) *node { return record(node{op: op, args: args}) }

// A Float is a float32 in every lane.
type Float struct{ n *node }

// Const returns the same value in every lane.
func Const(value float32) Float { return Float{record(node{op: opConst, value: value})} }

// negated returns what a is the negation of, if anything. Sums and products take that in, which changes no bit.
func (a Float) negated() (Float, bool) {
	if a.n.op != opNeg {
		return a, false
	}
	return Float{a.n.args[0]}, true
}

// Add returns a + b.
func (a Float) Add(b Float) Float {
	if b, ok := b.negated(); ok {
		return a.Sub(b)
	}
	if a, ok := a.negated(); ok {
		return b.Sub(a)
	}
	return Float{apply(opAdd, a.n, b.n)}
}

// Sub returns a - b.
func (a Float) Sub(b Float) Float {
	if b, ok := b.negated(); ok {
		return a.Add(b)
	}
	return Float{apply(opSub, a.n, b.n)}
}

// Mul returns a * b.
func (a Float) Mul(b Float) Float {
	a, minusA := a.negated()
	b, minusB := b.negated()
	product := Float{apply(opMul, a.n, b.n)}
	if minusA != minusB {
		return product.Neg()
	}
	return product
}

// Div returns a / b.
func (a Float) Div(b Float) Float { return Float{apply(opDiv, a.n, b.n)} }

// Min returns a if a < b, and b otherwise: b for a NaN on either side, as on x86.
func (a Float) Min(b Float) Float { return Float{apply(opMin, a.n, b.n)} }

// Max returns a if a > b, and b otherwise: b for a NaN on either side, as on x86.
func (a Float) Max(b Float) Float { return Float{apply(opMax, a.n, b.n)} }

// Sqrt returns the square root of a.
func (a Float) Sqrt() Float { return Float{apply(opSqrt, a.n)} }

// Neg returns -a.
func (a Float) Neg() Float { return Float{apply(opNeg, a.n)} }

// Abs returns a without its sign.
func (a Float) Abs() Float { return Float{apply(opAbs, a.n)} }

// Less holds where a < b.
func (a Float) Less(b Float) Mask { return Mask{apply(opLess, a.n, b.n)} }

// AtMost holds where a <= b.
func (a Float) AtMost(b Float) Mask { return Mask{apply(opAtMost, a.n, b.n)} }

// A Mask is a truth value in every lane.
type Mask struct{ n *node }

// And holds where both masks do.
func (m Mask) And(o Mask) Mask { return Mask{apply(opAnd, m.n, o.n)} }

// Select returns yes where m holds, and no elsewhere.
func (m Mask) Select(yes, no Float) Float { return Float{apply(opSelect, m.n, yes.n, no.n)} }
