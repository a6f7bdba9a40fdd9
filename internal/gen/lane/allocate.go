package lane

import "slices"

// A machine writes the instructions of one processor.
type machine interface {
	// registers counts those for vectors, and those for masks: zero where masks are vectors.
	registers() (vectors, masks int)
	// readsMemory reports whether the instruction can take its last input, v, straight from memory.
	readsMemory(op op, v *value) bool
	load(v *value)
	spill(v *value)
	emit(in instruction)
}

// An allocator gives values registers. When none is free it takes that of the value needed latest.
type allocator struct {
	machine        machine
	vectors, masks []*value // what each register holds
	columns        map[place]*value
	slots          []*value // what each stack slot holds
}

// allocate writes code on a machine, and returns the number of stack slots it needs.
func allocate(m machine, code []instruction) int {
	vectors, masks := m.registers()
	a := allocator{m, make([]*value, vectors), make([]*value, masks), map[place]*value{}, nil}
	for _, in := range code {
		for _, v := range in.in {
			if v.source != nil && v.source.op == opColumn {
				a.columns[v.source.place] = v
			}
		}
	}
	for _, in := range code {
		a.place(in)
	}
	return len(a.slots)
}

func (a *allocator) place(in instruction) {
	if in.op == opStore {
		a.rescue(a.columns[in.node.place], in.in)
	}
	if (in.op == opAdd || in.op == opMul) && in.in[0].reg == noRegister {
		in.in = []*value{in.in[1], in.in[0]}
	}
	for i, v := range in.in {
		last := i > 0 && i == len(in.in)-1
		if !last || !a.machine.readsMemory(in.op, v) || a.neededSoonAgain(v) {
			a.fetch(v, in.in)
		}
	}

	// The machine sees where the inputs were, though an output may take the register of one that dies here.
	inputs := in.in
	in.in = nil
	for _, v := range inputs {
		was := *v
		in.in = append(in.in, &was)
	}
	for _, v := range inputs {
		v.uses = v.uses[1:]
	}
	for _, v := range in.out {
		a.assign(v, slices.Concat(inputs, in.out))
	}
	a.machine.emit(in)

	for _, v := range inputs {
		if len(v.uses) == 0 && v.slot != noSlot {
			a.slots[v.slot] = nil
		}
	}
	if in.op == opStore && inputs[0].source == nil {
		inputs[0].source = &node{op: opColumn, place: in.node.place}
	}
}

// neededSoonAgain reports whether a value in memory is worth a register.
func (a *allocator) neededSoonAgain(v *value) bool {
	const soon = 12 // instructions
	return len(v.uses) > 1 && v.uses[1]-v.uses[0] < soon
}

// rescue reads a column that is about to be overwritten, if its old value is still needed.
func (a *allocator) rescue(old *value, keep []*value) {
	if old != nil && len(old.uses) > 0 {
		a.fetch(old, keep)
		old.source = nil
	}
}

func (a *allocator) fetch(v *value, keep []*value) {
	if v.reg == noRegister {
		a.assign(v, keep)
		a.machine.load(v)
	}
}

// assign finds v a register, without taking one from a live value in keep.
func (a *allocator) assign(v *value, keep []*value) {
	file := a.vectors
	if v.mask && len(a.masks) > 0 {
		file = a.masks
	}
	best := noRegister
	for reg, held := range file {
		if held == nil || len(held.uses) == 0 {
			best = reg
			break
		}
		if !slices.Contains(keep, held) && (best == noRegister || held.uses[0] > file[best].uses[0]) {
			best = reg
		}
	}
	if held := file[best]; held != nil {
		a.evict(held)
	}
	file[best], v.reg = v, best
}

func (a *allocator) evict(v *value) {
	if len(v.uses) > 0 && v.source == nil && v.slot == noSlot {
		if v.mask && len(a.masks) > 0 {
			panic("lane: a kernel holds more masks at once than there are mask registers")
		}
		v.slot = slices.Index(a.slots, nil)
		if v.slot < 0 {
			v.slot, a.slots = len(a.slots), append(a.slots, nil)
		}
		a.slots[v.slot] = v
		a.machine.spill(v)
	}
	v.reg = noRegister
}
