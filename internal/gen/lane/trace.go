package lane

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
)

// A program is a kernel as straight-line code, each operation after its arguments.
type program struct {
	name     string
	params   []*param
	code     []*node
	returns  bool // it works on one batch and returns a mask
	prefetch bool
	paired   bool
}

// trace runs a kernel's source and keeps what reaches a store, a scatter or its result.
func trace(name string, source any) *program {
	p := &program{name: name}
	function := reflect.ValueOf(source)
	var args []reflect.Value
	for t := range function.Type().Ins() {
		param, arg := newParam(t)
		if slices.ContainsFunc(p.params, param.sharesName) {
			param.name += strconv.Itoa(len(p.params))
		}
		p.params, args = append(p.params, param), append(args, arg)
	}
	results := function.Call(args)

	var effects []*node
	for i, param := range p.params {
		effects = append(effects, param.writes...)
		if param.kind == streamParam {
			effects = append(effects, stores(param, args[i].Elem())...)
		}
	}
	p.returns = len(results) > 0
	if p.returns {
		effects = append(effects, apply(opReturn, results[0].Interface().(Mask).n))
	}
	p.code = shareRepeats(inSourceOrder(effects))
	return p
}

// newParam returns a parameter of type t, and an argument whose fields read from it.
func newParam(t reflect.Type) (*param, reflect.Value) {
	if t == reflect.TypeFor[Bits]() {
		p := &param{kind: bitsParam, name: "bits"}
		return p, reflect.ValueOf(Bits{p})
	}
	p, load := &param{kind: uniformParam, item: t}, opUniform
	if t.Kind() == reflect.Pointer {
		p.kind, p.item, load = streamParam, t.Elem(), opColumn
	}
	arg := reflect.New(p.item)
	if rows, ok := reflect.TypeAssert[table](arg); ok {
		p.kind, p.item = tableParam, rows.rowType()
		rows.bind(p)
	} else {
		for k, field := range fields(arg.Elem()) {
			if field.Type() == indexType {
				field.Set(reflect.ValueOf(Index{column: place{p, k}}))
			} else {
				field.Set(reflect.ValueOf(Float{record(node{op: load, place: place{p, k}})}))
			}
		}
	}
	p.name, p.paths = lowerFirst(p.item.Name()), paths(p.item)
	if p.kind == streamParam {
		return p, arg
	}
	return p, arg.Elem()
}

// stores finds the fields of a batch that the kernel assigned to. Each is stored as soon as it is known.
func stores(p *param, batch reflect.Value) (all []*node) {
	for k, field := range fields(batch) {
		value, _ := reflect.TypeAssert[Float](field)
		index, _ := reflect.TypeAssert[Index](field)
		if n := cmp.Or(value.n, index.n); n != nil && (n.op != opColumn || n.place != place{p, k}) {
			all = append(all, &node{op: opStore, args: []*node{n}, place: place{p, k}, serial: n.serial})
		}
	}
	return all
}

func inSourceOrder(effects []*node) []*node {
	var code []*node
	seen := map[*node]bool{}
	var visit func(*node)
	visit = func(n *node) {
		if !seen[n] {
			seen[n] = true
			for _, arg := range n.args {
				visit(arg)
			}
			code = append(code, n)
		}
	}
	for _, effect := range effects {
		visit(effect)
	}
	slices.SortStableFunc(code, func(a, b *node) int { return cmp.Compare(a.serial, b.serial) })
	return code
}

// shareRepeats drops arithmetic and constants that an earlier operation already gives.
func shareRepeats(code []*node) (kept []*node) {
	first := map[string]*node{}
	replaced := map[*node]*node{}
	for _, n := range code {
		key := fmt.Sprint(n.op, math.Float32bits(n.value))
		for i, arg := range n.args {
			n.args[i] = cmp.Or(replaced[arg], arg)
			key += fmt.Sprintf(" %p", n.args[i])
		}
		if n.place.param == nil && first[key] != nil {
			replaced[n] = first[key]
			continue
		}
		first[key] = n
		kept = append(kept, n)
	}
	return kept
}
