//go:build !purego

#include "textflag.h"

// func prefetch(addresses []unsafe.Pointer)
TEXT ·prefetch(SB), NOSPLIT, $0-24
	MOVQ addresses_base+0(FP), AX
	MOVQ addresses_len+8(FP), BX
	LEAQ (AX)(BX*8), BX
	JMP  more

fetch:
	MOVQ (AX), CX
	PREFETCHT0 (CX)
	ADDQ $8, AX

more:
	CMPQ AX, BX
	JB   fetch
	RET
