//go:build !purego

#include "textflag.h"

// func prefetch(base unsafe.Pointer, stride, bytes uintptr, indices []int32)
TEXT ·prefetch(SB), NOSPLIT, $0-48
	MOVD base+0(FP), R0
	MOVD stride+8(FP), R1
	MOVD bytes+16(FP), R2
	MOVD indices_base+24(FP), R3
	MOVD indices_len+32(FP), R4
	SUB  $1, R2

item:
	CBZ    R4, done
	SUB    $1, R4
	MOVW.P 4(R3), R5
	MUL    R1, R5
	ADD    R0, R5
	ADD    R2, R5, R6
	PRFM   (R6), PLDL1KEEP // the item need not begin a line

line:
	PRFM (R5), PLDL1KEEP
	ADD  $64, R5
	CMP  R6, R5
	BMI  line // by the sign of the difference, as addresses may wrap
	B    item

done:
	RET
