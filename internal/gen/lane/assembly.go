package lane

import (
	"fmt"
	"slices"
)

const (
	pointerBytes, sliceBytes, bitsPerByte = 8, 24, 8

	// A kernel's stack starts with a row that takes the writes which an index does not allow.
	discardBytes = 128
)

// A processor is an architecture that has assembly kernels.
type processor struct {
	arch          string
	registerBytes int // of its widest set
	sets          []instructionSet
}

// An instructionSet writes one form of each kernel. Its name is that of its simd.Set.
type instructionSet struct {
	name  string
	write func(p *program, out *text, suffix string, constants *constants)
}

var processors = []processor{
	{"amd64", columnBytes, []instructionSet{{"AVX512", x86Writer(16)}, {"AVX2", x86Writer(8)}}},
	{"arm64", quadBytes, []instructionSet{{"NEON", (*program).writeNEON}}},
}

// arguments are the operands by which assembly reaches what Go passed to a kernel.
type arguments struct {
	pointers      []string // one for each parameter
	lanes, result string
	bytes         int
}

func (p *program) arguments() (args arguments) {
	offset := 0
	for _, param := range p.params {
		name, size := param.name+"_base", sliceBytes
		if param.kind == uniformParam || p.returns && param.kind == streamParam {
			name, size = param.name, pointerBytes
		}
		args.pointers = append(args.pointers, fmt.Sprintf("%s+%d(FP)", name, offset))
		offset += size
	}
	if p.returns {
		args.lanes, args.result, args.bytes = fmt.Sprint("$", Count), fmt.Sprintf("ret+%d(FP)", offset), offset+floatBytes
	} else {
		args.lanes, args.bytes = fmt.Sprintf("lanes+%d(FP)", offset), offset+pointerBytes
	}
	return args
}

// constants is the table of an assembly file's numbers, each laid out across a whole register.
type constants struct {
	registerBytes int
	patterns      []uint32
}

func (c *constants) offset(pattern uint32) int {
	if !slices.Contains(c.patterns, pattern) {
		c.patterns = append(c.patterns, pattern)
	}
	return slices.Index(c.patterns, pattern) * c.registerBytes
}

func (c *constants) write(out *text) {
	if len(c.patterns) == 0 {
		return
	}
	out.line("")
	for i, pattern := range c.patterns {
		for offset := 0; offset < c.registerBytes; offset += 2 * floatBytes {
			out.line("DATA constants<>+%d(SB)/8, $0x%08x%08x", i*c.registerBytes+offset, pattern, pattern)
		}
	}
	out.line("GLOBL constants<>(SB), RODATA|NOPTR, $%d", len(c.patterns)*c.registerBytes)
}
