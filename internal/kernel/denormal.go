package kernel

import "runtime"

// The bits of MXCSR that take denormal results and denormal inputs for zero.
const flushToZero, denormalsAreZero = 1 << 15, 1 << 6

// Mode is a thread's floating-point mode.
type Mode uint32

// FlushDenormals makes the calling goroutine treat denormal numbers as zero,
// until it calls Restore on the result. Weight decay drives unused weights
// towards them, and x86 then computes some twenty times as slowly. Builds
// without assembly leave the mode alone.
func FlushDenormals() Mode {
	runtime.LockOSThread() // the mode belongs to the thread
	before := floatMode()
	setFloatMode(before | flushToZero | denormalsAreZero)
	return before
}

// Restore undoes FlushDenormals.
func (m Mode) Restore() {
	setFloatMode(m)
	runtime.UnlockOSThread()
}
