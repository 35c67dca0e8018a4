package main

import (
	"fmt"
	"strings"
)

// neon holds four lanes in a register, and runs a kernel once for each half of a batch that is in use.
// It uses no fused or approximate instruction. V31 is scratch.
type neon struct{}

var (
	// Go's assembler has no names for these, so they are given by their encodings.
	neonFloats = map[op]neonFloat{
		opAdd:  {"FADD", 0x4e20d400},
		opSub:  {"FSUB", 0x4ea0d400},
		opMul:  {"FMUL", 0x6e20dc00},
		opDiv:  {"FDIV", 0x6e20fc00},
		opSqrt: {"FSQRT", 0x6ea1f800},
	}
	neonAbove   = neonFloat{"FCMGT", 0x6ea0e400}
	neonAtLeast = neonFloat{"FCMGE", 0x6e20e400}

	neonNames = map[op][2]string{
		opAnd: {"VAND", "B16"}, opOr: {"VORR", "B16"}, opXor: {"VEOR", "B16"},
		opZipLow: {"VZIP1", "S4"}, opZipHigh: {"VZIP2", "S4"}, opJoinLow: {"VZIP1", "D2"}, opJoinHigh: {"VZIP2", "D2"},
	}
)

const (
	neonScratch  = 31 // V31
	neonPointers = 8  // R8 to R11
)

type neonFloat struct {
	name     string
	encoding int
}

func (f neonFloat) on(result, a, b int) string {
	return fmt.Sprintf("\tWORD $0x%08x // %s\n", f.encoding|b<<16|a<<5|result, f.name)
}

func (neon) arch() string        { return "arm64" }
func (neon) registers() int      { return neonScratch }
func (neon) readsMemory(op) bool { return false }

func (neon) operand(at address) string { return fmt.Sprintf("%d(R%d)", at.offset, at.parameter) }

func (t neon) load(to int, from address, broadcast bool) string {
	if broadcast {
		return fmt.Sprintf("\tFMOVS %s, F%d\n\tVDUP V%[2]d.S[0], V%[2]d.S4\n", t.operand(from), to)
	}
	return fmt.Sprintf("\tFMOVQ %s, F%d\n", t.operand(from), to)
}

func (t neon) store(from int, to address) string {
	return fmt.Sprintf("\tFMOVQ F%d, %s\n", from, t.operand(to))
}

func (t neon) usePointers(at address) string {
	var text strings.Builder
	for lane := 0; lane < 4; lane += 2 {
		fmt.Fprintf(&text, "\tLDP %s, (R%d, R%d)\n", t.operand(at), neonPointers+lane, neonPointers+lane+1)
		at.offset += 16
	}
	return text.String()
}

// choose takes the mask from the scratch register.
func (neon) choose(result, then, otherwise int) string {
	return fmt.Sprintf("\tVBSL V%d.B16, V%d.B16, V%d.B16\n\tVMOV V%[3]d.B16, V%d.B16\n", otherwise, then, neonScratch, result)
}

func (t neon) compute(n *node, result int, args [3]int, _ address) string {
	a, b := args[0], args[1]
	row := address{parameter: neonPointers + n.lane, offset: n.row.offset}
	switch n.op {
	case opLoadRow:
		return t.load(result, row, false)
	case opStoreRow:
		return t.store(a, row)
	case opLess:
		return neonAbove.on(result, b, a)
	case opLessEqual:
		return neonAtLeast.on(result, b, a)
	case opLesser: // FMIN and FMAX differ from a comparison on zeros and NaNs.
		return neonAbove.on(neonScratch, b, a) + t.choose(result, a, b)
	case opGreater:
		return neonAbove.on(neonScratch, a, b) + t.choose(result, a, b)
	case opSelect:
		return fmt.Sprintf("\tVMOV V%d.B16, V%d.B16\n", a, neonScratch) + t.choose(result, b, args[2])
	}
	if float, ok := neonFloats[n.op]; ok {
		return float.on(result, a, b)
	}
	return fmt.Sprintf("\t%s V%[3]d.%[2]s, V%[4]d.%[2]s, V%[5]d.%[2]s\n", neonNames[n.op][0], neonNames[n.op][1], b, a, result)
}

// function moves on to the second half by four pointers in the batch and four numbers in the rows.
func (neon) function(name, body string, slots int) string {
	return fmt.Sprintf(`
TEXT ·%s(SB), $%d-32
	MOVD batch+0(FP), R0
	MOVD rows+8(FP), R1
	MOVD step+16(FP), R2
	ADD $16, RSP, R3
	MOVD $constants<>(SB), R4
	MOVD count+24(FP), R5
half:
%s	ADD $32, R0
	ADD $16, R1
	SUBS $4, R5
	BGT half
	RET
`, name, (slots+1)*vectorBytes, body)
}
