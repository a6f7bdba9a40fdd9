package lane

import (
	"fmt"
	"math/bits"
	"reflect"
	"strings"
)

const (
	floatBytes  = 4
	columnBytes = Count * floatBytes
	quadFloats  = 4
	quadBytes   = quadFloats * floatBytes
)

var (
	floatType = reflect.TypeFor[Float]()
	indexType = reflect.TypeFor[Index]()
)

type paramKind int

const (
	streamParam paramKind = iota
	tableParam
	uniformParam
	bitsParam
)

// A param is one parameter of a kernel.
type param struct {
	kind   paramKind
	name   string
	item   reflect.Type
	paths  []string // the Go selector of each field, in memory order
	writes []*node  // of rows or bits
}

func (p *param) sharesName(o *param) bool { return p.name == o.name }

// goType names the generated type of one batch or row.
func (p *param) goType() string {
	if p.kind == bitsParam {
		return fmt.Sprint("uint", Count)
	}
	return typeName(p.item, p.kind)
}

// stride is the size of one batch or row in bytes.
func (p *param) stride() int {
	if p.kind == streamParam {
		return len(p.paths) * columnBytes
	}
	return rowBytes(len(p.paths))
}

// rowBytes rounds a row up to a power of two, so that it is found by a shift and lies in one cache line.
func rowBytes(floats int) int { return max(quadBytes, 1<<bits.Len(uint(floats*floatBytes-1))) }

// walk visits the Floats and Indexes within v in memory order.
func walk(v reflect.Value, path string, visit func(v reflect.Value, path string)) {
	switch t := v.Type(); {
	case t == floatType || t == indexType:
		visit(v, path)
	case t.Kind() == reflect.Array:
		for i := range t.Len() {
			walk(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	default:
		for i := range t.NumField() {
			walk(v.Field(i), path+"."+t.Field(i).Name, visit)
		}
	}
}

func fields(v reflect.Value) (all []reflect.Value) {
	walk(v, "", func(field reflect.Value, _ string) { all = append(all, field) })
	return all
}

func paths(t reflect.Type) (all []string) {
	walk(reflect.New(t).Elem(), "", func(_ reflect.Value, path string) { all = append(all, path) })
	return all
}

func lowerFirst(name string) string { return strings.ToLower(name[:1]) + name[1:] }

func typeName(t reflect.Type, kind paramKind) string {
	switch {
	case t == indexType:
		return fmt.Sprintf("[%d]uint32", Count)
	case t == floatType && kind == streamParam:
		return fmt.Sprintf("[%d]float32", Count)
	case t == floatType:
		return "float32"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), typeName(t.Elem(), kind))
	}
	return lowerFirst(t.Name()) + [...]string{streamParam: "Lanes", tableParam: "Row", uniformParam: "Value"}[kind]
}

// declare writes the Go type that holds t and those within it, each once.
// A table's rows are padded; what they contain is laid out as plain values.
func declare(out *text, t reflect.Type, kind paramKind, declared map[string]bool) {
	for t.Kind() == reflect.Array {
		t = t.Elem()
	}
	name := typeName(t, kind)
	if t == floatType || t == indexType || declared[name] || len(paths(t)) == 0 {
		return
	}
	declared[name] = true
	inner := kind
	if kind == tableParam {
		inner = uniformParam
	}
	out.line("\ntype %s struct {", name)
	for field := range t.Fields() {
		if len(paths(field.Type)) > 0 { // Go pads a struct that ends in an empty field
			out.line("%s %s", field.Name, typeName(field.Type, inner))
		}
	}
	if floats := len(paths(t)); kind == tableParam && rowBytes(floats) > floats*floatBytes {
		out.line("_ [%d]float32", rowBytes(floats)/floatBytes-floats)
	}
	out.line("}")
	for field := range t.Fields() {
		declare(out, field.Type, inner, declared)
	}
}

// text collects generated source.
type text struct{ strings.Builder }

func (t *text) line(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }
