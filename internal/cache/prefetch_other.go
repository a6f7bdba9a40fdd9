//go:build (!amd64 && !arm64) || purego

package cache

import "unsafe"

func prefetch(unsafe.Pointer, uintptr, uintptr, []int32) {}
