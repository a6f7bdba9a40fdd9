package lane

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
)

// General registers: AX is scratch, BX the aligned stack, CX the lanes done, DX the returned mask.
var x86Pointers = []string{"SI", "DI", "R8", "R9", "R10", "R11", "R12", "R13"}

var x86Mnemonics = map[op]string{
	opAdd: "VADDPS", opSub: "VSUBPS", opMul: "VMULPS", opDiv: "VDIVPS", opMin: "VMINPS", opMax: "VMAXPS",
	opSqrt: "VSQRTPS", opTruncate: "VCVTTPS2DQ", opLess: "VCMPPS $0x11,", opAtMost: "VCMPPS $0x12,", opAnd: "VANDPS",
	opZipLow: "VUNPCKLPS", opZipHigh: "VUNPCKHPS", opLowHalves: "VUNPCKLPD", opHighHalves: "VUNPCKHPD",
}

const signBit = 1 << 31

// x86 writes a kernel for AVX2 or AVX-512.
type x86 struct {
	*program
	width     int // lanes in a register
	constants *constants
	body      text
	usesStack bool
	fetched   []place // the columns of the next batch that have been asked for
}

func (m *x86) wide() bool { return m.width == Count }

func (m *x86) registers() (vectors, masks int) {
	if m.wide() {
		return 32, 7
	}
	return 16, 0
}

func (m *x86) op(format string, args ...any) { m.body.line("\t"+format, args...) }

func (m *x86) pointer(p *param) string { return x86Pointers[slices.Index(m.params, p)] }

func (m *x86) constant(pattern uint32) string {
	return fmt.Sprintf("constants<>+%d(SB)", m.constants.offset(pattern))
}

func (m *x86) column(at place, lane int) string {
	if m.prefetch && !slices.Contains(m.fetched, at) {
		m.fetched = append(m.fetched, at)
		const lead = 1500 // bytes: about what a kernel gets through while memory answers
		stride := at.param.stride()
		m.op("PREFETCHT0 %d(%s)", (lead/stride+1)*stride+at.leaf*columnBytes, m.pointer(at.param))
	}
	return fmt.Sprintf("%d(%s)", at.leaf*columnBytes+lane*floatBytes, m.pointer(at.param))
}

func (m *x86) memory(v *value) string {
	switch {
	case v.slot != noSlot:
		m.usesStack = true
		return fmt.Sprintf("%d(BX)", discardBytes+v.slot*m.width*floatBytes)
	case v.source.op == opConst:
		return m.constant(math.Float32bits(v.source.value))
	case v.source.op == opUniform:
		return fmt.Sprintf("%d(%s)", v.source.place.leaf*floatBytes, m.pointer(v.source.place.param))
	}
	return m.column(v.source.place, 0)
}

func (m *x86) operand(v *value) string {
	switch {
	case v.reg == noRegister:
		return m.memory(v)
	case !m.wide():
		return fmt.Sprint("Y", v.reg)
	case v.mask:
		return fmt.Sprint("K", v.reg+1) // K0 cannot select
	}
	return fmt.Sprint("Z", v.reg)
}

func isUniform(v *value) bool { return v.source != nil && v.source.op == opUniform }

func (m *x86) readsMemory(op op, v *value) bool {
	return x86Mnemonics[op] != "" && !isUniform(v)
}

func (m *x86) load(v *value) {
	if isUniform(v) {
		m.op("VBROADCASTSS %s, %s", m.memory(v), m.operand(v))
	} else {
		m.op("VMOVUPS %s, %s", m.memory(v), m.operand(v))
	}
}

func (m *x86) spill(v *value) { m.op("VMOVUPS %s, %s", m.operand(v), m.memory(v)) }

func (m *x86) emit(in instruction) {
	// Go's assembler lists inputs backwards, then the output.
	var operands []string
	for _, v := range slices.Backward(in.in) {
		operands = append(operands, m.operand(v))
	}
	for _, v := range in.out {
		operands = append(operands, m.operand(v))
	}
	all := strings.Join(operands, ", ")
	switch {
	case in.op == opLoadRows:
		m.loadRows(in)
	case in.op == opStoreRows:
		m.storeRows(in)
	case in.op == opStore:
		m.op("VMOVUPS %s, %s", all, m.column(in.node.place, 0))
	case in.op == opNeg:
		m.op("VXORPS %s, %s", m.constant(signBit), all)
	case in.op == opAbs:
		m.op("VANDPS %s, %s", m.constant(signBit-1), all)
	case in.op == opAnd && m.wide():
		m.op("KANDW %s", all)
	case in.op == opSelect && m.wide():
		m.op("VBLENDMPS %s, %s, %s, %s", operands[1], operands[0], operands[2], operands[3])
	case in.op == opSelect:
		m.op("VBLENDVPS %s, %s, %s, %s", operands[2], operands[1], operands[0], operands[3])
	case in.op == opMark && m.wide():
		m.op("KMOVW %s, %.0d(%s)", all, in.node.place.leaf*Count/bitsPerByte, m.pointer(in.node.place.param))
	case in.op == opMark:
		m.op("VMOVMSKPS %s, AX\n\tMOVB AX, (%s)", all, m.pointer(in.node.place.param))
	case in.op == opReturn && m.wide():
		m.op("KMOVW %s, DX", all)
	case in.op == opReturn:
		m.op("VMOVMSKPS %s, AX\n\tSHLL CX, AX\n\tORL AX, DX", all)
	default:
		m.op("%s %s", x86Mnemonics[in.op], all)
	}
}

// rowOffset leaves a row's offset in AX. Shifting 32 bits drops the index's top bit, which allows writing.
func (m *x86) rowOffset(row *node, lane int) {
	m.op("MOVL %s, AX", m.column(row.index, lane))
	m.op("SHLL $%d, AX", bits.TrailingZeros(uint(row.place.param.stride())))
}

func (m *x86) loadRows(in instruction) {
	for group := range m.width / quadFloats {
		m.rowOffset(in.node, in.first+group*quadFloats)
		for q, v := range in.out {
			from := fmt.Sprintf("%d(%s)(AX*1)", in.quads[q]*quadBytes, m.pointer(in.node.place.param))
			switch {
			case group == 0:
				m.op("VMOVUPS %s, X%d", from, v.reg)
			case m.wide():
				m.op("VINSERTF32X4 $%d, %s, Z%d, Z%[3]d", group, from, v.reg)
			default:
				m.op("VINSERTF128 $%d, %s, Y%d, Y%[3]d", group, from, v.reg)
			}
		}
	}
}

func (m *x86) storeRows(in instruction) {
	m.usesStack = true
	for group := range m.width / quadFloats {
		lane := in.first + group*quadFloats
		m.rowOffset(in.node, lane)
		m.op("ADDQ %s, AX", m.pointer(in.node.place.param))
		m.op("CMPL %s, $0\n\tCMOVQPL BX, AX", m.column(in.node.index, lane))
		for q, v := range in.in {
			to := fmt.Sprintf("%d(AX)", in.quads[q]*quadBytes)
			switch {
			case group == 0:
				m.op("VMOVUPS X%d, %s", v.reg, to)
			case m.wide():
				m.op("VEXTRACTF32X4 $%d, Z%d, %s", group, v.reg, to)
			default:
				m.op("VEXTRACTF128 $%d, Y%d, %s", group, v.reg, to)
			}
		}
	}
}
