package slot

// A Translation maps the IDs of another table to the slots of this one. It begins as the identity on the slots in use.
type Translation struct {
	table *Table
	own   map[uint64]Handle // by the other's ID
	other []translated      // by slot
}

type translated struct {
	id         uint64
	generation uint32 // of the slot while it stands for that
}

// NewTranslation returns that for a table which is now a copy of the other.
func NewTranslation(table *Table) Translation {
	t := Translation{table: table, own: map[uint64]Handle{}, other: make([]translated, len(table.generations))}
	for i := range table.All {
		t.other[i] = translated{table.Handle(i).ID(), table.generations[i]}
	}
	return t
}

// Index returns the slot that stands for an ID, and reports whether one in use does. Any value is safe.
func (t *Translation) Index(id uint64) (index int32, ok bool) {
	h, moved := t.own[id]
	if !moved {
		h = FromID(id)
	}
	if !t.table.Holds(h) || t.ID(h.Index) != id {
		return 0, false
	}
	return h.Index, true
}

// ID returns the one that a slot stands for, or zero.
func (t *Translation) ID(index int32) uint64 {
	if int(index) < min(len(t.other), len(t.table.generations)) && t.other[index].generation == t.table.generations[index] {
		return t.other[index].id
	}
	return 0
}

// Set has a slot in use stand for an ID.
func (t *Translation) Set(id uint64, index int32) {
	t.other = Grow(t.other, index)
	if old := t.other[index].id; t.own[old].Index == index {
		delete(t.own, old) // which bounds the map by the slots
	}
	t.own[id], t.other[index] = t.table.Handle(index), translated{id, t.table.generations[index]}
}
