package layout

import (
	"reflect"
	"unsafe"
)

// A copier copies one type in as few moves as it can.
type copier struct {
	moves    []move
	pointers bool // so the collector must be told of a copy
	deep     bool // an assignment would copy scratch, or share memory
}

// A move copies bytes without pointers, if its node is nil, or else that node.
type move struct {
	offset, size uintptr
	node         *node
	element      *copier
}

// header is a slice as it is in memory.
type header struct {
	data     unsafe.Pointer
	len, cap int
}

func newCopier(n *node) *copier {
	c := &copier{}
	c.add(n, 0)
	return c
}

func (c *copier) add(n *node, offset uintptr) {
	switch n.kind {
	case structure:
		c.deep = c.deep || n.gapped
		for i, f := range n.fields {
			c.add(f.node, offset+f.offset)
			// Padding goes with the bytes before it, so that runs can join.
			end := n.size
			if i+1 < len(n.fields) {
				end = n.fields[i+1].offset
			}
			if from := f.offset + f.size; !n.gapped && from < end {
				c.addBytes(offset+from, end-from)
			}
		}
	case array:
		for i := range uintptr(n.length) {
			c.add(n.element, offset+i*n.element.size)
		}
	case slice, owned:
		c.moves, c.pointers, c.deep = append(c.moves, move{offset: offset, node: n, element: newCopier(n.element)}), true, true
	case shared:
		c.moves, c.pointers = append(c.moves, move{offset: offset, node: n}), true
	case unknown:
		c.deep = true
	default:
		c.addBytes(offset, n.size)
	}
}

func (c *copier) addBytes(offset, size uintptr) {
	if last := len(c.moves) - 1; last >= 0 && c.moves[last].node == nil && c.moves[last].offset+c.moves[last].size == offset {
		c.moves[last].size += size
	} else {
		c.moves = append(c.moves, move{offset: offset, size: size})
	}
}

// Copy makes one value like another, but for its scratch. It allocates only where to has too little room.
func (p *Plan[T]) Copy(to, from *T) {
	if to != from {
		p.copier.copy(unsafe.Pointer(to), unsafe.Pointer(from))
	}
}

func (c *copier) copy(to, from unsafe.Pointer) {
	for i := range c.moves {
		m := &c.moves[i]
		to, from := unsafe.Add(to, m.offset), unsafe.Add(from, m.offset)
		switch {
		case m.node == nil:
			copyBytes(to, from, m.size)
		case m.node.kind == slice:
			m.element.copySlice(m.node, to, from)
		case m.node.kind == owned && *pointerAt(from) != nil:
			if *pointerAt(to) == nil {
				*pointerAt(to) = reflect.New(m.node.element.typ).UnsafePointer()
			}
			m.element.copy(*pointerAt(to), *pointerAt(from))
		default:
			*pointerAt(to) = *pointerAt(from)
		}
	}
}

// copySlice copies a slice whose elements c copies.
func (c *copier) copySlice(n *node, to, from unsafe.Pointer) {
	dst, src, size := (*header)(to), (*header)(from), n.element.size
	if src.len > dst.cap || c.deep && src.len > dst.len {
		n.resize(to, src.len)
	}
	dst.len = src.len
	switch {
	case src.len == 0:
	case c.deep:
		for i := range uintptr(src.len) {
			c.copy(unsafe.Add(dst.data, i*size), unsafe.Add(src.data, i*size))
		}
	case c.pointers:
		reflect.Copy(n.valueAt(to), n.valueAt(from))
	default:
		copyBytes(dst.data, src.data, uintptr(src.len)*size)
	}
}

// resize gives a slice a length. What it gains is zero: spare room may hold slices that an element still uses.
func (n *node) resize(at unsafe.Pointer, length int) {
	items := n.valueAt(at)
	had := items.Len()
	items.Grow(max(length-had, 0))
	items.SetLen(length)
	for i := had; i < length; i++ {
		items.Index(i).SetZero()
	}
}

func (n *node) valueAt(at unsafe.Pointer) reflect.Value { return reflect.NewAt(n.typ, at).Elem() }

func pointerAt(at unsafe.Pointer) *unsafe.Pointer { return (*unsafe.Pointer)(at) }

func copyBytes(to, from unsafe.Pointer, size uintptr) {
	copy(unsafe.Slice((*byte)(to), size), unsafe.Slice((*byte)(from), size))
}
