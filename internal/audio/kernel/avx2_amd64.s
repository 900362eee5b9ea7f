#include "textflag.h"

// A position's 24 sums live in three registers, and Y12 to Y14 hold the weights of one input.
#define START(a, b, c) \
	VMOVUPS (DX), a;   \
	VMOVUPS 32(DX), b; \
	VMOVUPS 64(DX), c

#define ACCUMULATE(from, a, b, c) \
	VBROADCASTSS (SI)(from*4), Y15; \
	VFMADD231PS  Y12, Y15, a;       \
	VFMADD231PS  Y13, Y15, b;       \
	VFMADD231PS  Y14, Y15, c

// Y12 holds the slope and Y13 the floor.
#define ACTIVATE(sum, offset) \
	VMULPS  Y12, sum, Y14; \
	VMAXPS  Y14, sum, sum; \
	VMAXPS  Y13, sum, sum; \
	VMOVUPS sum, offset(DI)(CX*4)

#define FINISH(to, a, b, c) \
	MOVQ to(AX), CX; \
	ACTIVATE(a, 0);  \
	ACTIVATE(b, 32); \
	ACTIVATE(c, 64)

TEXT ·multiplyAVX2(SB), NOSPLIT, $0-64
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ panel+16(FP), DX
	MOVQ tile+24(FP), AX
	MOVQ taps+32(FP), BX
	MOVQ depth+40(FP), R12
	MOVQ stride+48(FP), R13
	SUBQ R12, R13
	MOVQ (AX), R8
	MOVQ 8(AX), R9
	MOVQ 16(AX), R10
	MOVQ 24(AX), R11
	START(Y0, Y1, Y2)
	START(Y3, Y4, Y5)
	START(Y6, Y7, Y8)
	START(Y9, Y10, Y11)

tap:
	MOVQ R12, CX

input:
	ADDQ $96, DX
	START(Y12, Y13, Y14)
	ACCUMULATE(R8, Y0, Y1, Y2)
	ACCUMULATE(R9, Y3, Y4, Y5)
	ACCUMULATE(R10, Y6, Y7, Y8)
	ACCUMULATE(R11, Y9, Y10, Y11)
	ADDQ $4, SI
	DECQ CX
	JNZ  input
	LEAQ (SI)(R13*4), SI
	DECQ BX
	JNZ  tap

	VBROADCASTSS slope+56(FP), Y12
	VBROADCASTSS floor+60(FP), Y13
	FINISH(32, Y0, Y1, Y2)
	FINISH(40, Y3, Y4, Y5)
	FINISH(48, Y6, Y7, Y8)
	FINISH(56, Y9, Y10, Y11)
	VZEROUPPER
	RET

#define PRODUCT(offset, sum) \
	VMOVUPS     offset(SI), Y4; \
	VFMADD231PS offset(DI), Y4, sum

TEXT ·dotAVX2(SB), NOSPLIT, $0-28
	MOVQ   a+0(FP), SI
	MOVQ   b+8(FP), DI
	MOVQ   count+16(FP), CX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3

four:
	CMPQ CX, $32
	JLT  one
	PRODUCT(0, Y0)
	PRODUCT(32, Y1)
	PRODUCT(64, Y2)
	PRODUCT(96, Y3)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $32, CX
	JMP  four

one:
	TESTQ CX, CX
	JZ    total
	PRODUCT(0, Y0)
	ADDQ  $32, SI
	ADDQ  $32, DI
	SUBQ  $8, CX
	JMP   one

total:
	VADDPS       Y1, Y0, Y0
	VADDPS       Y3, Y2, Y2
	VADDPS       Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPS       X1, X0, X0
	VHADDPS      X0, X0, X0
	VHADDPS      X0, X0, X0
	VZEROUPPER
	MOVSS        X0, ret+24(FP)
	RET

TEXT ·addScaledAVX2(SB), NOSPLIT, $0-28
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         count+16(FP), CX
	VBROADCASTSS scale+24(FP), Y1

next:
	VMOVUPS     -32(DI)(CX*4), Y0
	VFMADD231PS -32(SI)(CX*4), Y1, Y0
	VMOVUPS     Y0, -32(DI)(CX*4)
	SUBQ        $8, CX
	JNZ         next
	VZEROUPPER
	RET

TEXT ·maxAVX2(SB), NOSPLIT, $0-32
	MOVQ dst+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ count+24(FP), CX

next:
	VMOVUPS -32(SI)(CX*4), Y0
	VMAXPS  -32(DX)(CX*4), Y0, Y0
	VMOVUPS Y0, -32(DI)(CX*4)
	SUBQ    $8, CX
	JNZ     next
	VZEROUPPER
	RET
