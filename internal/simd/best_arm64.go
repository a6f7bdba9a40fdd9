//go:build !purego

package simd

// Best returns NEON, which Go itself requires of every arm64 machine.
func Best() Set { return NEON }
