package lane

import "slices"

// A processor looks ahead by about a hundred vector operations. A longer kernel whose operations each wait for the one before
// leaves most of its units idle, unless the operations of two batches come in turn.

// lowerPair returns the instructions for two successive batches, one of each in turn.
func lowerPair(p *program) (code []instruction) {
	first, second := lower(p), lower(p.nextBatch())
	for i := range first {
		code = append(code, first[i], second[i])
	}
	for _, in := range code {
		for _, v := range in.in {
			v.uses = nil
		}
	}
	return withUses(code)
}

// nextBatch returns a program that does the same one batch farther on. Its columns are numbered on from those of this batch.
func (p *program) nextBatch() *program {
	farther := func(at place) place {
		switch {
		case at.param == nil:
		case at.param.kind == streamParam:
			at.leaf += len(at.param.paths)
		case at.param.kind == bitsParam:
			at.leaf++
		}
		return at
	}
	next, copies := *p, map[*node]*node{}
	next.code = nil
	for _, n := range p.code {
		c := *n
		c.place, c.index, c.args = farther(n.place), farther(n.index), slices.Clone(n.args)
		for i, arg := range c.args {
			c.args[i] = copies[arg]
		}
		copies[n], next.code = &c, append(next.code, &c)
	}
	return &next
}

// writePairs writes a loop that takes two batches at a time, for as long as there are two. It returns its stack slots.
func (m *x86) writePairs(out *text, lanes string) (slots int) {
	pair := &x86{program: m.program, width: m.width, constants: m.constants}
	slots = allocate(pair, lowerPair(m.program))
	m.usesStack = m.usesStack || pair.usesStack
	out.line("\tJMP morePairs\n\npair:\n%s\n\tADDQ $%d, CX", pair.body.String(), 2*Count)
	for _, param := range m.params {
		switch param.kind {
		case streamParam:
			out.line("\tADDQ $%d, %s", 2*param.stride(), m.pointer(param))
		case bitsParam:
			out.line("\tADDQ $%d, %s", 2*Count/bitsPerByte, m.pointer(param))
		case tableParam, uniformParam:
		}
	}
	out.line("\nmorePairs:\n\tLEAQ %d(CX), AX\n\tCMPQ AX, %s\n\tJLT pair", Count, lanes)
	return slots
}
