package lane

// writeNEON writes a whole function: its arguments, its stack frame and the loop round its body.
func (p *program) writeNEON(out *text, suffix string, constants *constants) {
	m := &neon{program: p, constants: constants}
	slots := allocate(m, lower(p))

	frame, flags := 0, "NOSPLIT"
	if slots > 0 || m.uses.discard {
		frame, flags = neonStack+discardBytes+slots*quadBytes, "0"
	}
	args := p.arguments()
	out.line("\nTEXT ·%s%s(SB), %s, $%d-%d", p.name, suffix, flags, frame, args.bytes)
	for i, param := range p.params {
		out.line("\tMOVD %s, %s", args.pointers[i], m.pointer(param))
	}
	out.line("\tMOVD %s, %s", args.lanes, neonLanes)
	if m.uses.discard {
		out.line("\tADD $%d, RSP, %s", neonStack, neonDiscard)
	}
	if m.uses.constants {
		out.line("\tMOVD $constants<>(SB), %s", neonConstants)
	}
	if m.uses.weights {
		out.line("\tVMOVQ $0x200000001, $0x800000004, V%d", neonWeights)
	}
	m.writeLoop(out)
	if p.returns {
		out.line("\tMOVW %s, %s", neonResult, args.result)
	}
	out.line("\tRET")
}

func (m *neon) writeLoop(out *text) {
	advance := func(kind paramKind, bytes func(*param) int) {
		for _, param := range m.params {
			if param.kind == kind {
				out.line("\tADD $%d, %s", bytes(param), m.pointer(param))
			}
		}
	}
	out.line("\tMOVD ZR, %s\n\tMOVD ZR, %s\n\tB more\n\nloop:\n%s", neonDone, neonResult, m.body.String())
	out.line("\tADD $%d, %s", quadFloats, neonDone)
	advance(streamParam, func(*param) int { return quadBytes })
	out.line("\tTST $%d, %s\n\tBNE more", Count-1, neonDone)
	advance(streamParam, func(p *param) int { return p.stride() - columnBytes })
	advance(bitsParam, func(*param) int { return Count / bitsPerByte })
	out.line("\nmore:\n\tCMP %s, %s\n\tBLT loop", neonLanes, neonDone)
}
