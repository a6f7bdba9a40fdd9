package lane

import "slices"

// A value is a vector, or a mask, in an assembly kernel.
type value struct {
	source *node // the constant, column or uniform that it can be read from again, if any
	mask   bool
	uses   []int // positions of the instructions that still need it
	reg    int   // noRegister when it is only in memory
	slot   int   // on the stack; noSlot until it is spilled
}

const noRegister, noSlot = -1, -1

// An instruction is an operation on values, before they have registers.
type instruction struct {
	op    op
	in    []*value
	out   []*value
	node  *node
	first int   // rows: the lane within each group of four
	quads []int // rows: which group of four fields each value holds
}

// lowering turns a program into instructions, with rows moved by 4x4 transposes.
type lowering struct {
	code   []instruction
	values map[*node]*value
	zero   *value
}

func newValue(source *node) *value { return &value{source: source, reg: noRegister, slot: noSlot} }

func lower(p *program) []instruction {
	l := lowering{values: map[*node]*value{}, zero: newValue(&node{op: opConst})}
	for _, n := range p.code {
		var in []*value
		for _, arg := range n.args {
			in = append(in, l.values[arg])
		}
		switch n.op {
		case opConst, opColumn, opUniform:
			l.values[n] = newValue(n)
		case opField:
		case opGather:
			l.gather(n, p.code)
		case opScatter:
			l.scatter(n, in)
		case opStore, opMark, opReturn:
			l.code = append(l.code, instruction{op: n.op, in: in, node: n})
		default:
			l.values[n] = l.emit(n.op, in...)
		}
	}
	return withUses(l.code)
}

func (l *lowering) emit(op op, in ...*value) *value {
	out := newValue(nil)
	out.mask = op == opLess || op == opAtMost || op == opAnd
	l.code = append(l.code, instruction{op: op, in: in, out: []*value{out}})
	return out
}

// transpose swaps rows and columns within each 128 bits of four vectors.
func (l *lowering) transpose(v []*value) []*value {
	low01, high01 := l.emit(opZipLow, v[0], v[1]), l.emit(opZipHigh, v[0], v[1])
	low23, high23 := l.emit(opZipLow, v[2], v[3]), l.emit(opZipHigh, v[2], v[3])
	return []*value{
		l.emit(opLowHalves, low01, low23), l.emit(opHighHalves, low01, low23),
		l.emit(opLowHalves, high01, high23), l.emit(opHighHalves, high01, high23),
	}
}

func (l *lowering) gather(row *node, code []*node) {
	var used []*node
	var quads []int
	for _, n := range code {
		if n.op == opField && n.args[0] == row {
			used, quads = append(used, n), append(quads, n.place.leaf/quadFloats)
		}
	}
	quads = slices.Compact(quads)
	loaded := make([][]*value, len(quads))
	for first := range quadFloats {
		load := instruction{op: opLoadRows, node: row, first: first, quads: quads}
		for q := range quads {
			load.out = append(load.out, newValue(nil))
			loaded[q] = append(loaded[q], load.out[q])
		}
		l.code = append(l.code, load)
	}
	for q, quad := range quads {
		columns := l.transpose(loaded[q])
		for _, n := range used {
			if n.place.leaf/quadFloats == quad {
				l.values[n] = columns[n.place.leaf%quadFloats]
			}
		}
	}
}

func (l *lowering) scatter(row *node, columns []*value) {
	for len(columns)%quadFloats != 0 {
		columns = append(columns, l.zero)
	}
	var rows [][]*value
	for quad := range slices.Chunk(columns, quadFloats) {
		rows = append(rows, l.transpose(quad))
	}
	for first := range quadFloats {
		store := instruction{op: opStoreRows, node: row, first: first}
		for q := range rows {
			store.in, store.quads = append(store.in, rows[q][first]), append(store.quads, q)
		}
		l.code = append(l.code, store)
	}
}

// withUses drops instructions whose results nothing needs, and notes where each value is used.
func withUses(code []instruction) (kept []instruction) {
	needed := map[*value]bool{}
	for _, in := range slices.Backward(code) {
		if len(in.out) == 0 || slices.ContainsFunc(in.out, func(v *value) bool { return needed[v] }) {
			kept = append(kept, in)
			for _, v := range in.in {
				needed[v] = true
			}
		}
	}
	slices.Reverse(kept)
	for at, in := range kept {
		for _, v := range in.in {
			v.uses = append(v.uses, at)
		}
	}
	return kept
}
