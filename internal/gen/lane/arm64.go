package lane

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// General registers. R0 to R7 hold the parameters; R13 to R15 are scratch.
const (
	neonDone      = "R8"  // lanes done
	neonLanes     = "R9"  // lanes to do
	neonResult    = "R10" // the returned mask
	neonConstants = "R11"
	neonDiscard   = "R12" // the row that takes the writes which an index does not allow
)

// The last vector registers are kept from the allocator.
const (
	neonWeights = 30 // 1, 2, 4, 8: what each lane of a mask adds to its bits
	neonScratch = 31
)

// neonStack is where a kernel's part of its frame starts: above the return address, and aligned.
const neonStack = 16

// An encoding is an instruction on four float32s that Go's assembler lacks, with all its registers zero.
type encoding struct {
	mnemonic string
	word     uint32
}

var (
	greater = encoding{"fcmgt", 0x6ea0e400}
	atLeast = encoding{"fcmge", 0x6e20e400}

	neonEncodings = map[op]encoding{
		opAdd: {"fadd", 0x4e20d400}, opSub: {"fsub", 0x4ea0d400}, opMul: {"fmul", 0x6e20dc00}, opDiv: {"fdiv", 0x6e20fc00},
		opSqrt: {"fsqrt", 0x6ea1f800}, opNeg: {"fneg", 0x6ea0f800}, opAbs: {"fabs", 0x4ea0f800}, opTruncate: {"fcvtzs", 0x4ea1b800},
	}
	neonMnemonics = map[op]struct{ name, arrangement string }{
		opAnd: {"VAND", "B16"}, opZipLow: {"VZIP1", "S4"}, opZipHigh: {"VZIP2", "S4"},
		opLowHalves: {"VZIP1", "D2"}, opHighHalves: {"VZIP2", "D2"},
	}
)

// neon writes a kernel for arm64, four lanes at a time.
type neon struct {
	*program
	constants *constants
	body      text
	uses      struct{ constants, weights, discard bool }
}

func (m *neon) registers() (vectors, masks int) { return neonWeights, 0 }

func (m *neon) readsMemory(op, *value) bool { return false }

func (m *neon) op(format string, args ...any) { m.body.line("\t"+format, args...) }

func (m *neon) pointer(p *param) string { return fmt.Sprint("R", slices.Index(m.params, p)) }

func (m *neon) column(at place, lane int) string {
	return fmt.Sprintf("%d(%s)", at.leaf*columnBytes+lane*floatBytes, m.pointer(at.param))
}

func (m *neon) slot(v *value) string {
	return fmt.Sprintf("%d(RSP)", neonStack+discardBytes+v.slot*quadBytes)
}

func (m *neon) load(v *value) {
	switch {
	case v.slot != noSlot:
		m.op("FMOVQ %s, F%d", m.slot(v), v.reg)
	case v.source.op == opConst:
		m.uses.constants = true
		m.op("FMOVQ %d(%s), F%d", m.constants.offset(math.Float32bits(v.source.value)), neonConstants, v.reg)
	case v.source.op == opUniform:
		m.op("FMOVS %d(%s), F%d", v.source.place.leaf*floatBytes, m.pointer(v.source.place.param), v.reg)
		m.op("VDUP V%d.S[0], V%[1]d.S4", v.reg)
	default:
		m.op("FMOVQ %s, F%d", m.column(v.source.place, 0), v.reg)
	}
}

func (m *neon) spill(v *value) { m.op("FMOVQ F%d, %s", v.reg, m.slot(v)) }

func (m *neon) emit(in instruction) {
	var from []int
	for _, v := range in.in {
		from = append(from, v.reg)
	}
	switch in.op {
	case opLoadRows:
		m.loadRow(in)
	case opStoreRows:
		m.storeRow(in)
	case opStore:
		m.op("FMOVQ F%d, %s", from[0], m.column(in.node.place, 0))
	case opMark:
		m.mark(from[0], m.pointer(in.node.place.param))
	case opReturn:
		m.laneBits(from[0])
		m.op("LSLW %s, R13\n\tORRW R13, %s", neonDone, neonResult)
	default:
		m.compute(in.op, in.out[0].reg, from)
	}
}

func (m *neon) compute(op op, to int, from []int) {
	switch op {
	case opLess:
		m.encode(greater, to, from[1], from[0])
	case opAtMost:
		m.encode(atLeast, to, from[1], from[0])
	case opMin: // fmin and fmax differ from x86 on NaN and on two zeros
		m.chooseIfGreater(to, from[1], from[0], from[0], from[1])
	case opMax:
		m.chooseIfGreater(to, from[0], from[1], from[0], from[1])
	case opSelect:
		m.choose(to, from[0], from[1], from[2])
	case opAnd, opZipLow, opZipHigh, opLowHalves, opHighHalves:
		named := neonMnemonics[op]
		m.op("%s V%[3]d.%[2]s, V%[4]d.%[2]s, V%[5]d.%[2]s", named.name, named.arrangement, from[1], from[0], to)
	default:
		m.encode(neonEncodings[op], to, from...)
	}
}

// encode writes an instruction as a word, and as Arm's manual would spell it.
func (m *neon) encode(e encoding, to int, from ...int) {
	if e.word == 0 {
		panic("lane: an operation has no NEON instruction")
	}
	word, spelled := e.word|uint32(to), fmt.Sprintf("%s v%d.4s", e.mnemonic, to)
	for i, reg := range from {
		word |= uint32(reg) << [...]int{5, 16}[i]
		spelled += fmt.Sprintf(", v%d.4s", reg)
	}
	m.op("WORD $0x%08x // %s", word, spelled)
}

func (m *neon) chooseIfGreater(to, a, b, yes, no int) {
	mask := to
	if to == yes || to == no {
		mask = neonScratch
	}
	m.encode(greater, mask, a, b)
	m.choose(to, mask, yes, no)
}

// choose blends two vectors. Each of the three instructions for that overwrites another of its inputs.
func (m *neon) choose(to, mask, yes, no int) {
	switch to {
	case yes:
		m.op("VBIF V%d.B16, V%d.B16, V%d.B16", mask, no, to)
	case no:
		m.op("VBIT V%d.B16, V%d.B16, V%d.B16", mask, yes, to)
	default:
		if to != mask {
			m.op("VMOV V%d.B16, V%d.B16", mask, to)
		}
		m.op("VBSL V%d.B16, V%d.B16, V%d.B16", no, yes, to)
	}
}

// laneBits leaves a mask in R13, one bit a lane.
func (m *neon) laneBits(mask int) {
	m.uses.weights = true
	m.op("VAND V%d.B16, V%d.B16, V%d.B16", neonWeights, mask, neonScratch)
	m.op("VADDV V%d.S4, V%[1]d\n\tFMOVS F%[1]d, R13", neonScratch)
}

// mark replaces these four lanes' bits among those of their batch.
func (m *neon) mark(mask int, batch string) {
	m.laneBits(mask)
	m.op("AND $%d, %s, R14\n\tLSLW R14, R13", Count-1, neonDone)
	m.op("MOVW $%d, R15\n\tLSLW R14, R15", 1<<quadFloats-1)
	m.op("MOVHU (%s), R14\n\tBICW R15, R14\n\tORRW R13, R14\n\tMOVH R14, (%[1]s)", batch)
}

// rowAddress leaves a lane's index in R13 and its row in R14. Shifting 32 bits drops the index's top bit.
func (m *neon) rowAddress(row *node, lane int) {
	m.op("MOVWU %s, R13", m.column(row.index, lane))
	m.op("LSLW $%d, R13, R14", bits.TrailingZeros(uint(row.place.param.stride())))
	m.op("ADD %s, R14", m.pointer(row.place.param))
}

func (m *neon) loadRow(in instruction) {
	m.rowAddress(in.node, in.first)
	for q, v := range in.out {
		m.op("FMOVQ %d(R14), F%d", in.quads[q]*quadBytes, v.reg)
	}
}

func (m *neon) storeRow(in instruction) {
	m.uses.discard = true
	m.rowAddress(in.node, in.first)
	m.op("TSTW R13, R13\n\tCSEL MI, R14, %s, R14", neonDiscard)
	for q, v := range in.in {
		m.op("FMOVQ F%d, %d(R14)", v.reg, in.quads[q]*quadBytes)
	}
}
