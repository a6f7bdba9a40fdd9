//go:build !(amd64 || arm64) || purego

package simd

// Best returns the widest set that this machine runs.
func Best() Set { return Go }
