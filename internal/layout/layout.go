// Package layout copies and encodes a value by following its type, so that a new field needs no new code.
package layout

import (
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Rules name the exceptions in a type: any other field is both copied and encoded.
// Types are named as in "slot.Table", without type arguments.
type Rules struct {
	// Scratch gives, by struct, the fields that are neither copied nor encoded, with spaces between them.
	Scratch map[string]string
	// Rebuilt gives the fields that are copied, but not encoded: the value that is read into has them already.
	Rebuilt map[string]string
	// ScratchTypes are scratch wherever they are.
	ScratchTypes []string
	// Owned types are followed when a pointer leads to one. Shared types never change, so only the pointer is copied.
	// A pointer to the whole value stands for whichever value holds it.
	Owned, Shared []string
	// Named has the encoding name its fields, so that it can be read into a type that has more, or in another order.
	Named bool
}

// A Plan copies and encodes values of one type. It is safe from many goroutines.
type Plan[T any] struct {
	root     *node
	copier   *copier
	named    bool
	nodes    int
	problems []string
}

type kind uint8

const (
	boolean kind = iota
	signed
	unsigned
	float
	structure
	array
	slice
	owned
	shared
	whole // a pointer to the whole value
	unknown
)

// A node is a type in one place of the whole.
type node struct {
	kind    kind
	id      int
	path    string
	typ     reflect.Type
	size    uintptr
	length  int     // of an array
	element *node   // of an array, a slice or an owned pointer
	fields  []field // of a structure: those that are not scratch
	encoded []field // those that are not rebuilt either
	gapped  bool    // it has a scratch field of its own
	partial bool    // something in it is rebuilt
}

type field struct {
	*node
	name   string
	offset uintptr
}

// planner is the state of NewPlan.
type planner struct {
	Rules
	whole    reflect.Type
	nodes    int
	matched  map[string]bool // "type.field"
	problems []string
}

// NewPlan follows T's fields. It leaves out what it cannot follow: see [Plan.Problems].
func NewPlan[T any](rules Rules) *Plan[T] {
	p := planner{Rules: rules, whole: reflect.TypeFor[T](), matched: map[string]bool{}}
	root := p.follow(p.whole, p.whole.Name(), true)
	for _, lists := range []map[string]string{rules.Scratch, rules.Rebuilt} {
		for _, owner := range slices.Sorted(maps.Keys(lists)) {
			for name := range strings.FieldsSeq(lists[owner]) {
				if !p.matched[owner+"."+name] {
					p.problems = append(p.problems, fmt.Sprintf("%s.%s is listed, but there is no such field", owner, name))
				}
			}
		}
	}
	return &Plan[T]{root: root, copier: newCopier(root), named: rules.Named, nodes: p.nodes, problems: p.problems}
}

func nameOf(t reflect.Type) string {
	name, _, _ := strings.Cut(t.String(), "[")
	return name
}

func (p *planner) follow(t reflect.Type, path string, encoded bool) *node {
	n := &node{kind: p.kindOf(t), id: p.nodes, path: path, typ: t, size: t.Size()}
	p.nodes++
	switch n.kind {
	case structure:
		p.followFields(n, encoded)
	case array:
		n.length = t.Len()
		fallthrough
	case slice, owned:
		n.element = p.follow(t.Elem(), path, encoded)
		n.partial = n.element.partial
	case shared:
		if encoded {
			p.problems = append(p.problems, fmt.Sprintf("%s is a shared %v, which can be copied but not encoded", path, t))
		}
	case unknown:
		p.problems = append(p.problems, fmt.Sprintf("%s is a %v, which cannot be saved", path, t))
	}
	return n
}

func (p *planner) kindOf(t reflect.Type) kind {
	switch t.Kind() {
	case reflect.Bool:
		return boolean
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return signed
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		return unsigned
	case reflect.Float32, reflect.Float64:
		return float
	case reflect.Struct:
		return structure
	case reflect.Array:
		return array
	case reflect.Slice:
		return slice
	case reflect.Pointer:
		switch name := nameOf(t.Elem()); {
		case t.Elem() == p.whole:
			return whole
		case slices.Contains(p.Owned, name):
			return owned
		case slices.Contains(p.Shared, name):
			return shared
		}
	}
	return unknown
}

func (p *planner) followFields(n *node, encoded bool) {
	owner := nameOf(n.typ)
	for f := range n.typ.Fields() {
		p.matched[owner+"."+f.Name] = true
		listed := func(lists map[string]string) bool { return slices.Contains(strings.Fields(lists[owner]), f.Name) }
		switch {
		case f.Name == "_":
		case listed(p.Scratch) || slices.Contains(p.ScratchTypes, nameOf(f.Type)):
			n.gapped = true
		default:
			rebuilt := listed(p.Rebuilt)
			member := field{p.follow(f.Type, n.path+"."+f.Name, encoded && !rebuilt), f.Name, f.Offset}
			n.fields, n.partial = append(n.fields, member), n.partial || rebuilt || member.partial
			n.gapped = n.gapped || member.kind == unknown
			if !rebuilt {
				n.encoded = append(n.encoded, member)
			}
		}
	}
}

// Problems lists the fields that the plan cannot follow, and the rules that name no field.
func (p *Plan[T]) Problems() []string { return p.problems }

// Fields lists the path and the form of all that is encoded, one to a line. It is the same on every platform.
func (p *Plan[T]) Fields() string {
	var text strings.Builder
	p.root.describe(&text, "")
	return text.String()
}

// Fingerprint is a hash of Fields.
func (p *Plan[T]) Fingerprint() uint64 {
	h := fnv.New64a()
	p.root.describe(h, "")
	return h.Sum64()
}

func (n *node) describe(to io.Writer, form string) {
	switch n.kind {
	case structure:
		if form != "" {
			_, _ = fmt.Fprintf(to, "%s %sstruct\n", n.path, form)
		}
		for _, f := range n.encoded {
			f.describe(to, "")
		}
	case array:
		n.element.describe(to, fmt.Sprintf("%s[%d]", form, n.length))
	case slice:
		n.element.describe(to, form+"[]")
	case owned:
		n.element.describe(to, form)
	default:
		_, _ = fmt.Fprintf(to, "%s %s%v\n", n.path, form, n.typ.Kind())
	}
}
