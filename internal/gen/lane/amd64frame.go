package lane

import "fmt"

const pointerBytes, sliceBytes, bitsPerByte = 8, 24, 8

// writeX86 writes a whole function: its arguments, its stack frame and the loop round its body.
func (p *program) writeX86(out *text, suffix string, width int, constants *[]uint32) {
	m := &x86{program: p, width: width, constants: constants}
	slots := allocate(m, lower(p))

	var entry text
	offset := 0
	for _, param := range p.params {
		name, size := param.name+"_base", sliceBytes
		if param.kind == uniformParam || p.returns && param.kind == streamParam {
			name, size = param.name, pointerBytes
		}
		entry.line("\tMOVQ %s+%d(FP), %s", name, offset, m.pointer(param))
		offset += size
	}
	frame, flags := 0, "NOSPLIT"
	if m.usesStack {
		frame, flags = columnBytes+discardBytes+slots*width*floatBytes, "0"
		entry.line("\tLEAQ %d(SP), BX\n\tANDQ $-%d, BX", columnBytes-1, columnBytes)
	}
	lanes, argBytes := fmt.Sprintf("lanes+%d(FP)", offset), offset+pointerBytes
	if p.returns {
		lanes, argBytes = fmt.Sprint("$", Count), offset+floatBytes
	}

	out.line("\nTEXT ·%s%s(SB), %s, $%d-%d\n%s", p.name, suffix, flags, frame, argBytes, entry.String())
	if p.returns && m.wide() {
		out.WriteString(m.body.String())
	} else {
		m.writeLoop(out, lanes)
	}
	if p.returns {
		out.line("\tMOVL DX, ret+%d(FP)", offset)
	}
	out.line("\tVZEROUPPER\n\tRET")
}

func (m *x86) writeLoop(out *text, lanes string) {
	advance := func(bytes func(*param) int) {
		for _, param := range m.params {
			if param.kind == streamParam {
				out.line("\tADDQ $%d, %s", bytes(param), m.pointer(param))
			}
		}
	}
	out.line("\tXORL CX, CX\n\tXORL DX, DX\n\tJMP more\n\nloop:\n%s", m.body.String())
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

// writeConstants lays each constant out across a whole register.
func writeConstants(out *text, constants []uint32) {
	if len(constants) == 0 {
		return
	}
	out.line("")
	for i, pattern := range constants {
		for offset := 0; offset < columnBytes; offset += 2 * floatBytes {
			out.line("DATA constants<>+%d(SB)/8, $0x%08x%08x", i*columnBytes+offset, pattern, pattern)
		}
	}
	out.line("GLOBL constants<>(SB), RODATA|NOPTR, $%d", len(constants)*columnBytes)
}
