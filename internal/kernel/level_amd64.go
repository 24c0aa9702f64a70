//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func supported() level {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return portable
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512VL:
		return avx512
	}
	return avx2
}

func floatMode() Mode

func setFloatMode(m Mode)
