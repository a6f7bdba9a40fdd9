// Package slot hands out indices into arrays, with generations that tell a stale handle from a live one.
package slot

// A Handle names one use of a slot. The zero value names nothing.
type Handle struct {
	Index      int32
	Generation uint32
}

// ID returns the handle as one number.
func (h Handle) ID() uint64 { return uint64(h.Generation)<<32 | uint64(uint32(h.Index)) }

// FromID undoes [Handle.ID].
func FromID(id uint64) Handle { return Handle{int32(uint32(id)), uint32(id >> 32)} }

// A Table tracks which indices are in use. Its zero value is empty.
//
// A slot's generation is odd while it is in use, so the zero generation never names anything.
type Table struct {
	generations []uint32
	free        []int32
	held        [2][]int32 // retired since the last call of Age, and before it
	live        int
}

// Add takes a slot. Its index is a free one, or else the next after the highest so far.
func (t *Table) Add() (index int32) {
	if last := len(t.free) - 1; last >= 0 {
		index, t.free = t.free[last], t.free[:last]
	} else {
		index, t.generations = int32(len(t.generations)), append(t.generations, 0)
	}
	t.generations[index]++
	t.live++
	return index
}

// Free gives a slot back for reuse at once.
func (t *Table) Free(index int32) { t.Release(index, false) }

// Release gives a slot back. One that retires, as events may still name it, is kept from reuse until Age has been called twice.
func (t *Table) Release(index int32, retires bool) {
	t.generations[index]++
	t.live--
	if retires {
		t.held[0] = append(t.held[0], index)
	} else {
		t.free = append(t.free, index)
	}
}

// Age brings retired slots nearer to reuse.
func (t *Table) Age() {
	t.free = append(t.free, t.held[1]...)
	t.held[0], t.held[1] = t.held[1][:0], t.held[0]
}

// Clear empties the table, and keeps its memory. Old handles may come to name new slots.
func (t *Table) Clear() { *t = Table{generations: t.generations[:0], free: t.free[:0]} }

// Len counts the slots in use.
func (t *Table) Len() int { return t.live }

// Generation returns a slot's present generation.
func (t *Table) Generation(index int32) uint32 { return t.generations[index] }

// Used reports whether a slot is in use.
func (t *Table) Used(index int32) bool { return t.generations[index]&1 == 1 }

// Handle returns the handle of a slot's present use.
func (t *Table) Handle(index int32) Handle { return Handle{index, t.generations[index]} }

// Holds reports whether a handle names a slot in use. Any value is safe.
func (t *Table) Holds(h Handle) bool { return t.Remembers(h) && t.Used(h.Index) }

// Remembers reports whether a handle names a slot that is in use, or has not been used again since.
func (t *Table) Remembers(h Handle) bool {
	return uint(h.Index) < uint(len(t.generations)) && h.Generation&1 == 1 && t.generations[h.Index]-h.Generation <= 1
}

// All visits the slots in use, in rising order. The loop may add and free slots; it leaves out those past the end.
func (t *Table) All(yield func(index int32) bool) {
	for i := range int32(len(t.generations)) {
		if t.Used(i) && !yield(i) {
			return
		}
	}
}
