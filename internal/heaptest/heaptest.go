// Package heaptest counts allocations, for tests.
package heaptest

import "testing"

// Allocations returns how often a call allocates once it has been made before.
//
// Go counts for the whole process, and its runtime now and then allocates in the background.
// So a count above zero is believed only if two more runs give one too.
func Allocations(call func()) (count float64) {
	for range 3 {
		count = testing.AllocsPerRun(1, call)
		if count == 0 {
			break
		}
	}
	return count
}
