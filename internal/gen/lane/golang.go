package lane

import (
	"fmt"
	"slices"
	"strings"
)

// signature is the parameter list that all forms of a kernel share.
func (p *program) signature() (params, args, result string) {
	var declared, passed []string
	for _, param := range p.params {
		prefix := "[]"
		if param.kind == uniformParam || p.returns && param.kind == streamParam {
			prefix = "*"
		}
		declared = append(declared, param.name+" "+prefix+param.goType())
		passed = append(passed, param.name)
	}
	if p.returns {
		result = " uint32"
	} else {
		declared, passed = append(declared, "lanes int"), append(passed, "lanes")
	}
	return strings.Join(declared, ", "), strings.Join(passed, ", "), result
}

// goWriter writes a kernel as a plain Go loop over its lanes.
type goWriter struct {
	out   *text
	names map[*node]string
	reads map[place]*node // columns that the kernel reads
	temps int
}

func (p *program) writeGo(out *text) {
	params, _, result := p.signature()
	out.line("\nfunc %sGo(%s)%s {", p.name, params, result)
	w := goWriter{out: out, names: map[*node]string{}, reads: map[place]*node{}}
	// What is the same in every lane is worked out once.
	shared := map[*node]bool{}
	for _, n := range p.code {
		shared[n] = n.op == opConst || n.op == opUniform || goForms[n.op] != "" && !slices.ContainsFunc(n.args, func(arg *node) bool { return !shared[arg] })
		if shared[n] {
			w.write(n)
		}
	}
	if p.returns {
		out.line("var mask uint32\nfor l := range %d {", Count)
	} else {
		out.line("for i := range simd.Batches(lanes) {")
		for _, param := range p.params {
			if param.kind == streamParam && slices.ContainsFunc(p.code, func(n *node) bool { return n.place.param == param || n.index.param == param }) {
				out.line("%[1]s := &%[1]s[i]", param.name)
			}
		}
		out.line("for l := range min(uint(lanes-i*%d), %[1]d) {", Count)
	}
	for _, n := range p.code {
		if n.op == opColumn {
			w.reads[n.place] = n
		}
	}
	for _, n := range p.code {
		if !shared[n] {
			w.write(n)
		}
	}
	out.line("}")
	if p.returns {
		out.line("return mask")
	} else {
		out.line("}")
	}
	out.line("}")
}

func (at place) column() string { return at.param.name + at.param.paths[at.leaf] + "[l]" }

var goForms = map[op]string{
	opAdd: "%s + %s", opSub: "%s - %s", opDiv: "float32(%s / %s)", opNeg: "-%s",
	opMul: "float32(%s * %s)", // the conversion forbids fusing
	opMin: "simd.Min(%s, %s)", opMax: "simd.Max(%s, %s)", opSqrt: "simd.Sqrt(%s)", opAbs: "simd.Abs(%s)",
	opTruncate: "uint32(int32(%s))",
	opLess:     "%s < %s", opAtMost: "%s <= %s", opAnd: "%s && %s", opSelect: "simd.Select(%s, %s, %s)",
}

func (w *goWriter) write(n *node) {
	var args []any
	if n.op != opField {
		for _, arg := range n.args {
			args = append(args, w.name(arg))
		}
	}
	switch n.op {
	case opConst, opColumn, opUniform: // read where they are first used
	case opGather:
		w.define(n, fmt.Sprintf("&%s[%s&^simd.Writable]", n.place.param.name, n.index.column()))
	case opField:
		w.define(n, w.name(n.args[0])+n.place.param.paths[n.place.leaf])
	case opStore:
		if old := w.reads[n.place]; old != nil {
			w.name(old)
		}
		w.out.line("%s = %s", n.place.column(), args[0])
	case opScatter:
		w.out.line("if index := %s; index&simd.Writable != 0 {", n.index.column())
		w.out.line("row := &%s[index&^simd.Writable]", n.place.param.name)
		for k, value := range args {
			w.out.line("row%s = %s", n.place.param.paths[k], value)
		}
		w.out.line("}")
	case opMark:
		w.out.line("%s[i] = simd.WithBit(%[1]s[i], l, %s)", n.place.param.name, args[0])
	case opReturn:
		w.out.line("if %s {\nmask |= 1 << l\n}", args[0])
	default:
		w.define(n, fmt.Sprintf(goForms[n.op], args...))
	}
}

func (w *goWriter) name(n *node) string {
	switch {
	case w.names[n] != "":
	case n.op == opConst:
		w.define(n, fmt.Sprintf("float32(%g)", n.value))
	case n.op == opColumn:
		w.define(n, n.place.column())
	default:
		w.define(n, n.place.param.name+n.place.param.paths[n.place.leaf])
	}
	return w.names[n]
}

func (w *goWriter) define(n *node, expression string) {
	w.temps++
	w.names[n] = fmt.Sprint("v", w.temps)
	w.out.line("%s := %s", w.names[n], expression)
}
