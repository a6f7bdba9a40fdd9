//go:build !purego

#include "textflag.h"

// func prefetch(base unsafe.Pointer, stride, bytes uintptr, indices []int32)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVQ base+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ bytes+16(FP), R9
	MOVQ indices_base+24(FP), SI
	MOVQ indices_len+32(FP), CX

item:
	DECQ       CX
	JL         done
	MOVLQSX    (SI), AX
	ADDQ       $4, SI
	IMULQ      R8, AX
	ADDQ       DI, AX
	LEAQ       -1(AX)(R9*1), DX
	PREFETCHT0 (DX)             // the item need not begin a line

line:
	PREFETCHT0 (AX)
	ADDQ       $64, AX
	CMPQ       AX, DX
	JMI        line // by the sign of the difference, as addresses may wrap
	JMP        item

done:
	RET
