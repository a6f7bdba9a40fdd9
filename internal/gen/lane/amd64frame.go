package lane

func x86Writer(width int) func(*program, *text, string, *constants) {
	return func(p *program, out *text, suffix string, constants *constants) {
		(&x86{program: p, width: width, constants: constants}).write(out, suffix)
	}
}

// write writes a whole function: its arguments, its stack frame and the loop round its body.
func (m *x86) write(out *text, suffix string) {
	slots := allocate(m, lower(m.program))

	var entry, pairs text
	args := m.arguments()
	if m.paired && m.wide() {
		slots = max(slots, m.writePairs(&pairs, args.lanes))
	}
	for i, param := range m.params {
		entry.line("\tMOVQ %s, %s", args.pointers[i], m.pointer(param))
	}
	frame, flags := 0, "NOSPLIT"
	if m.usesStack {
		frame, flags = columnBytes+discardBytes+slots*m.width*floatBytes, "0"
		entry.line("\tLEAQ %d(SP), BX\n\tANDQ $-%d, BX", columnBytes-1, columnBytes)
	}

	out.line("\nTEXT ·%s%s(SB), %s, $%d-%d\n%s", m.name, suffix, flags, frame, args.bytes, entry.String())
	if m.returns && m.wide() {
		out.WriteString(m.body.String())
	} else {
		m.writeLoop(out, args.lanes, pairs.String())
	}
	if m.returns {
		out.line("\tMOVL DX, %s", args.result)
	}
	out.line("\tVZEROUPPER\n\tRET")
}

func (m *x86) writeLoop(out *text, lanes, pairs string) {
	advance := func(bytes func(*param) int) {
		for _, param := range m.params {
			if param.kind == streamParam {
				out.line("\tADDQ $%d, %s", bytes(param), m.pointer(param))
			}
		}
	}
	out.line("\tXORL CX, CX\n\tXORL DX, DX\n%s\tJMP more\n\nloop:\n%s", pairs, m.body.String())
	out.line("\tADDQ $%d, CX", m.width)
	advance(func(*param) int { return m.width * floatBytes })
	for _, param := range m.params {
		if param.kind == bitsParam {
			out.line("\tADDQ $%d, %s", m.width/bitsPerByte, m.pointer(param))
		}
	}
	out.line("\tTESTQ $%d, CX\n\tJNZ more", Count-1)
	advance(func(p *param) int { return p.stride() - columnBytes })
	out.line("\nmore:\n\tCMPQ CX, %s\n\tJLT loop", lanes)
}
