package fmath

import (
	"math"
	"testing"
)

func TestSincosTurnsIsAccurateAfterAnyNumberOfTurns(t *testing.T) {
	for _, whole := range []float64{0, -3, 1e9} {
		for i := -1024; i <= 1024; i++ {
			share := float64(i) / 1024
			sin, cos := SincosTurns(whole + share)
			if wantSin, wantCos := math.Sincos(2 * math.Pi * share); !(math.Hypot(sin-wantSin, cos-wantCos) < 1e-11) {
				t.Fatalf("%v turns give %v and %v, want %v and %v", whole+share, sin, cos, wantSin, wantCos)
			}
		}
	}
}
