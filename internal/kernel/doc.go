// Package kernel holds the numeric loops under the Gorgonia primitives.
//
// Each function checks its lengths and then runs either generated assembly
// (float32 on a CPU with AVX2 or AVX-512) or the Go loop that follows in its
// body, which is the assembly's reference. Matrices are row-major, and
// contiguous unless a stride is given. The dst of an elementwise function may be
// one of its inputs.
//
// No function allocates or starts a goroutine, and all may run concurrently.
// Lengths that do not fit together are the caller's bug, and panic.
package kernel
