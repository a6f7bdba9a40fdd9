package slot

import "slices"

// Saved is a Table as plain lists.
type Saved struct {
	Generations []uint32
	Free        []int32    // the last is taken first
	Retired     [2][]int32 // since the last step began, and in the step before
}

// Save returns the table's state, in the table's own memory.
func (t *Table) Save() Saved { return Saved{t.generations, t.free, t.held} }

// Load undoes Save, and reports whether the table is Sound.
func (t *Table) Load(s Saved) bool {
	*t = Table{generations: slices.Clone(s.Generations), free: slices.Clone(s.Free)}
	t.held = [2][]int32{slices.Clone(s.Retired[0]), slices.Clone(s.Retired[1])}
	t.live = len(t.generations) - len(t.free) - len(t.held[0]) - len(t.held[1])
	return t.Sound(len(t.generations))
}

// Sound reports whether the table has so many slots, and lists each that is not in use exactly once.
func (t *Table) Sound(slots int) bool {
	spare := slices.Concat(t.free, t.held[0], t.held[1])
	slices.Sort(spare)
	var unused []int32
	for i := range int32(len(t.generations)) {
		if !t.Used(i) {
			unused = append(unused, i)
		}
	}
	return slots == len(t.generations) && slices.Equal(spare, unused) && t.live == slots-len(unused)
}

// Reopen has the next Add return a slot that is in use, with the generation that it has. It is for filling a table that was loaded.
func (t *Table) Reopen(index int32) {
	t.generations[index]--
	t.live--
	t.free = append(t.free, index)
}
