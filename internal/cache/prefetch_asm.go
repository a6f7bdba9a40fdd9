//go:build (amd64 || arm64) && !purego

package cache

import "unsafe"

//go:noescape
func prefetch(base unsafe.Pointer, stride, bytes uintptr, indices []int32)
