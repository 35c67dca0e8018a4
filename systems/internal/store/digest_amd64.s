//go:build !purego

#include "textflag.h"

// ABSORB takes 128 bytes into the eight lanes. A lane's next bytes meet it two rounds later.
#define ABSORB(at) \
	VAESENC 0(at), X0, X0; \
	VAESENC 16(at), X1, X1; \
	VAESENC 32(at), X2, X2; \
	VAESENC 48(at), X3, X3; \
	VAESENC 64(at), X4, X4; \
	VAESENC 80(at), X5, X5; \
	VAESENC 96(at), X6, X6; \
	VAESENC 112(at), X7, X7; \
	STIR

#define STIR \
	VAESENC X8, X0, X0; \
	VAESENC X8, X1, X1; \
	VAESENC X8, X2, X2; \
	VAESENC X8, X3, X3; \
	VAESENC X8, X4, X4; \
	VAESENC X8, X5, X5; \
	VAESENC X8, X6, X6; \
	VAESENC X8, X7, X7

// func digestAES(start unsafe.Pointer, size, ahead int, salts *[18]uint64) uint64
TEXT ·digestAES(SB), NOSPLIT, $0-40
	MOVQ start+0(FP), AX
	MOVQ size+8(FP), BX
	MOVQ ahead+16(FP), CX
	MOVQ salts+24(FP), DX
	VMOVDQU 0(DX), X0
	VMOVDQU 16(DX), X1
	VMOVDQU 32(DX), X2
	VMOVDQU 48(DX), X3
	VMOVDQU 64(DX), X4
	VMOVDQU 80(DX), X5
	VMOVDQU 96(DX), X6
	VMOVDQU 112(DX), X7
	VMOVQ   BX, X8
	VPXOR   128(DX), X8, X8 // The round key depends on the size.
	LEAQ    -128(AX)(BX*1), BX // the last 128 bytes, which may overlap those before
	JMP     more

absorb:
	PREFETCHT0 (AX)(CX*1)
	PREFETCHT0 64(AX)(CX*1)
	ABSORB(AX)
	ADDQ $128, AX

more:
	CMPQ AX, BX
	JB   absorb
	PREFETCHT0 (BX)(CX*1)
	PREFETCHT0 64(BX)(CX*1)
	ABSORB(BX)
	STIR
	STIR
	VPXOR X4, X0, X0
	VPXOR X5, X1, X1
	VPXOR X6, X2, X2
	VPXOR X7, X3, X3
	VPXOR X2, X0, X0
	VPXOR X3, X1, X1
	VPXOR X1, X0, X0
	VMOVQ X0, ret+32(FP)
	RET
