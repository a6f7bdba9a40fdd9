//go:build !purego

package simd

import "golang.org/x/sys/cpu"

// Best returns the widest set that this machine runs and GODEBUG allows.
func Best() Set {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX || !x86.HasAVX2:
		return Go
	case x86.HasAVX512F && x86.HasAVX512DQ && x86.HasAVX512VL:
		return AVX512
	}
	return AVX2
}
