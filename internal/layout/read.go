package layout

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// memoryPerByte bounds the lists that Read makes, in bytes for each of its input.
// No number takes more than 8, which leaves room for padding, and for fields that are newer than the input.
const memoryPerByte = 16

// spareMemory lets a short input have a few large elements.
const spareMemory = 1 << 16

type reader struct {
	bytes  []byte
	named  bool
	orders [][]field // by node: the fields of a structure, as the input named them
	memory uint64    // bytes left for lists
	err    error
}

// Read undoes Append. It leaves alone what is not encoded, and so a list whose elements are partly rebuilt must
// have its length already. After an error the value is of no use. No input makes it panic.
func (p *Plan[T]) Read(data []byte, into *T) error {
	r := reader{
		bytes: data, named: p.named,
		orders: make([][]field, p.nodes), memory: memoryPerByte*uint64(len(data)) + spareMemory,
	}
	r.read(p.root, unsafe.Pointer(into))
	if r.err == nil && len(r.bytes) > 0 {
		return errors.New("there are bytes after the end")
	}
	return r.err
}

func (r *reader) fail(n *node, format string, args ...any) {
	r.bytes = nil
	if r.err == nil {
		r.err = fmt.Errorf("%s: %s", cmp.Or(n.path, "the whole"), fmt.Sprintf(format, args...))
	}
}

func (r *reader) read(n *node, at unsafe.Pointer) {
	spare := 64 - 8*n.size
	switch n.kind {
	case boolean:
		*(*bool)(at) = r.number(n, 1) == 1
	case signed:
		zigzag := r.number(n, math.MaxUint64>>spare)
		store(at, n.size, zigzag>>1^-(zigzag&1))
	case unsigned:
		store(at, n.size, r.number(n, math.MaxUint64>>spare))
	case float:
		var high [8]byte
		copy(high[:], r.take(n, r.number(n, uint64(n.size))))
		store(at, n.size, binary.BigEndian.Uint64(high[:])>>spare)
	case structure:
		for _, f := range r.fields(n) {
			r.read(f.node, unsafe.Add(at, f.offset))
		}
	case array:
		r.elements(n.element, at, n.length)
	case slice:
		r.slice(n, at)
	case owned:
		if *pointerAt(at) == nil {
			*pointerAt(at) = reflect.New(n.element.typ).UnsafePointer()
		}
		r.read(n.element, *pointerAt(at))
	}
}

func (r *reader) number(n *node, most uint64) uint64 {
	x, length := binary.Uvarint(r.bytes)
	switch {
	case length == 0:
		r.fail(n, "the data ends too soon")
	case length < 0 || x > most:
		r.fail(n, "a number is out of range")
	default:
		r.bytes = r.bytes[length:]
		return x
	}
	return 0
}

func (r *reader) take(n *node, count uint64) (taken []byte) {
	if count > uint64(len(r.bytes)) {
		r.fail(n, "the data ends too soon")
		return nil
	}
	taken, r.bytes = r.bytes[:count], r.bytes[count:]
	return taken
}

// fields returns those that the input has of a structure.
func (r *reader) fields(n *node) []field {
	if !r.named {
		return n.encoded
	}
	if r.orders[n.id] != nil {
		return r.orders[n.id]
	}
	order := []field{}
	for range r.number(n, math.MaxUint16) {
		name := string(r.take(n, r.number(n, math.MaxUint8)))
		called := func(f field) bool { return f.name == name }
		at := slices.IndexFunc(n.encoded, called)
		if at < 0 || slices.ContainsFunc(order, called) {
			r.fail(n, "the field %q is unknown, or given twice", name)
			return nil
		}
		order = append(order, n.encoded[at])
	}
	r.orders[n.id] = order
	return order
}

func (r *reader) slice(n *node, at unsafe.Pointer) {
	items, count := (*header)(at), r.number(n, math.MaxInt32)
	switch memory := count * uint64(n.element.size); {
	case n.partial && count != uint64(items.len):
		r.fail(n, "has %d elements, but must have %d", count, items.len)
	case n.partial:
	case count > uint64(len(r.bytes)) || memory > r.memory:
		r.fail(n, "the data is too short for %d elements", count)
	default:
		r.memory -= memory
		n.resize(at, int(count))
	}
	r.elements(n.element, items.data, items.len)
}

func (r *reader) elements(element *node, first unsafe.Pointer, count int) {
	for i := uintptr(0); i < uintptr(count) && r.err == nil; i++ {
		r.read(element, unsafe.Add(first, i*element.size))
	}
}

func store(at unsafe.Pointer, size uintptr, x uint64) {
	switch size {
	case 1:
		*(*uint8)(at) = uint8(x)
	case 2:
		*(*uint16)(at) = uint16(x)
	case 4:
		*(*uint32)(at) = uint32(x)
	default:
		*(*uint64)(at) = x
	}
}
