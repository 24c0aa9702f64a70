//go:build !purego

#include "textflag.h"

// func floatMode() Mode
TEXT ·floatMode(SB), NOSPLIT, $0-4
	STMXCSR ret+0(FP)
	RET

// func setFloatMode(m Mode)
TEXT ·setFloatMode(SB), NOSPLIT, $0-4
	LDMXCSR m+0(FP)
	RET
