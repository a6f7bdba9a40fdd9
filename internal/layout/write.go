package layout

import (
	"encoding/binary"
	"math"
	"math/bits"
	"unsafe"
)

// Processors differ in the NaNs that they make, so only these are written.
const (
	nan64 = 0x7ff8 << 48
	nan32 = 0x7fc0 << 48
)

type writer struct {
	bytes   []byte
	unnamed []bool // by node: a structure whose fields have yet to be named
}

// Append appends the encoding of a value, which is the same on every platform: see docs/rollback.md.
func (p *Plan[T]) Append(to []byte, value *T) []byte {
	w := writer{bytes: to, unnamed: make([]bool, p.nodes)}
	for i := range w.unnamed {
		w.unnamed[i] = p.named
	}
	w.write(p.root, unsafe.Pointer(value))
	return w.bytes
}

func (w *writer) write(n *node, at unsafe.Pointer) {
	switch n.kind {
	case boolean:
		w.flag(*(*bool)(at))
	case signed:
		spare := 64 - 8*n.size
		w.bytes = binary.AppendVarint(w.bytes, int64(load(at, n.size)<<spare)>>spare)
	case unsigned:
		w.number(load(at, n.size))
	case float:
		w.float(at, n.size)
	case structure:
		w.structure(n, at)
	case array:
		w.elements(n.element, at, n.length)
	case slice:
		items := (*header)(at)
		w.number(uint64(items.len))
		w.elements(n.element, items.data, items.len)
	case owned:
		w.write(n.element, *pointerAt(at))
	}
}

func (w *writer) number(x uint64) { w.bytes = binary.AppendUvarint(w.bytes, x) }

func (w *writer) flag(set bool) {
	w.bytes = append(w.bytes, 0)
	if set {
		w.bytes[len(w.bytes)-1] = 1
	}
}

// float writes a count, and so many of the high bytes: the rest are zero, as most are in a round number.
func (w *writer) float(at unsafe.Pointer, size uintptr) {
	high := load(at, size) << (64 - 8*size)
	if size == 8 && math.IsNaN(*(*float64)(at)) {
		high = nan64
	} else if size == 4 && math.IsNaN(float64(*(*float32)(at))) {
		high = nan32
	}
	zeros := bits.TrailingZeros64(high) / 8
	w.bytes = binary.BigEndian.AppendUint64(append(w.bytes, byte(8-zeros)), high)
	w.bytes = w.bytes[:len(w.bytes)-zeros]
}

func (w *writer) structure(n *node, at unsafe.Pointer) {
	if w.unnamed[n.id] {
		w.unnamed[n.id] = false
		w.number(uint64(len(n.encoded)))
		for _, f := range n.encoded {
			w.number(uint64(len(f.name)))
			w.bytes = append(w.bytes, f.name...)
		}
	}
	for i := range n.encoded {
		w.write(n.encoded[i].node, unsafe.Add(at, n.encoded[i].offset))
	}
}

func (w *writer) elements(element *node, first unsafe.Pointer, count int) {
	for i := range uintptr(count) {
		w.write(element, unsafe.Add(first, i*element.size))
	}
}

func load(at unsafe.Pointer, size uintptr) uint64 {
	switch size {
	case 1:
		return uint64(*(*uint8)(at))
	case 2:
		return uint64(*(*uint16)(at))
	case 4:
		return uint64(*(*uint32)(at))
	}
	return *(*uint64)(at)
}
