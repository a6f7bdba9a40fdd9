// Package layout copies, encodes and trims a value by following its type, so that a new field needs no new code.
//
// A field is both copied and encoded, unless its tag says otherwise.
//
//	save:"scratch"   neither: nothing reads it before writing it, or it belongs to the machine
//	save:"rebuilt"   copied, but not encoded: the value that is read into has it already
//	save:"shared"    rebuilt, and a pointer to what never changes, so only the pointer is copied
//	save:"owned"     a pointer that is followed
//	stored:"Name"    its name in the encoding of a [NewNamedPlan]
package layout

import (
	"fmt"
	"hash/fnv"
	"io"
	"reflect"
	"slices"
	"strings"
)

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
	name   string // as it is stored
	offset uintptr
}

// planner is the state of a plan that is being made.
type planner struct {
	named    bool
	nodes    int
	problems []string
}

// NewPlan follows T's fields. It leaves out what it cannot follow: see [Plan.Problems].
// Its encoding is only the values, so no other type can read it.
func NewPlan[T any]() *Plan[T] { return newPlan[T](false) }

// NewNamedPlan is NewPlan for an encoding that names its fields, so that it can be read into a type that has more,
// or in another order. Every field must have a stored name.
func NewNamedPlan[T any]() *Plan[T] { return newPlan[T](true) }

func newPlan[T any](named bool) *Plan[T] {
	p := planner{named: named}
	root := p.follow(reflect.TypeFor[T](), "", "")
	return &Plan[T]{root: root, copier: newCopier(root), named: named, nodes: p.nodes, problems: p.problems}
}

// follow makes the node of a type, which is in a field with this save tag.
func (p *planner) follow(t reflect.Type, path, tag string) *node {
	n := &node{kind: kindOf(t, tag), id: p.nodes, path: path, typ: t, size: t.Size()}
	p.nodes++
	switch n.kind {
	case structure:
		p.followFields(n)
	case array:
		n.length = t.Len()
		fallthrough
	case slice, owned:
		n.element = p.follow(t.Elem(), path, "")
		n.partial = n.element.partial
	case unknown:
		p.problems = append(p.problems, fmt.Sprintf("%s is a %v, which cannot be saved", path, t))
	}
	return n
}

func kindOf(t reflect.Type, tag string) kind {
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
		switch tag {
		case "owned":
			return owned
		case "shared":
			return shared
		}
	}
	return unknown
}

func (p *planner) followFields(n *node) {
	for f := range n.typ.Fields() {
		tag := f.Tag.Get("save")
		if f.Name == "_" {
			continue
		}
		if tag == "scratch" {
			n.gapped = true
			continue
		}
		name := f.Name
		if p.named {
			name = f.Tag.Get("stored")
		}
		if name == "" || !slices.Contains([]string{"", "rebuilt", "shared", "owned"}, tag) {
			p.problems = append(p.problems, fmt.Sprintf("%v.%s has no stored name, or an unknown tag", n.typ, f.Name))
		}
		member := field{p.follow(f.Type, strings.TrimPrefix(n.path+"."+name, "."), tag), name, f.Offset}
		rebuilt := tag == "rebuilt" || tag == "shared"
		n.fields = append(n.fields, member)
		n.partial = n.partial || rebuilt || member.partial
		n.gapped = n.gapped || member.kind == unknown
		if !rebuilt {
			n.encoded = append(n.encoded, member)
		}
	}
}

// Problems lists the fields that the plan cannot follow.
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
