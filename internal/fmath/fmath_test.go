package fmath

import (
	"math"
	"math/rand/v2"
	"testing"
)

func near(t *testing.T, name string, x, got, want float64) {
	t.Helper()
	if got == want || math.IsNaN(got) && math.IsNaN(want) {
		return
	}
	ulp := math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want)
	if !(math.Abs(got-want) <= 4*ulp) {
		t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
	}
}

func TestFunctionsAgreeWithTheStandardLibrary(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 100000 {
		x := math.Ldexp(rng.NormFloat64(), rng.IntN(37)-30)
		y := math.Ldexp(rng.NormFloat64(), rng.IntN(37)-30)
		near(t, "Exp", x, Exp(x), math.Exp(x))
		near(t, "Expm1", x, Expm1(x), math.Expm1(x))
		near(t, "Log", x, Log(x), math.Log(x))
		near(t, "Atan2", x, Atan2(y, x), math.Atan2(y, x))
	}
}

func TestSincosTakesAnyFiniteAngle(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range 100000 {
		x := math.Ldexp(rng.NormFloat64(), rng.IntN([]int{40, 1030}[i%2])-10)
		sin, cos := Sincos(x)
		if !(math.Abs(sin-math.Sin(x)) < 1e-15 && math.Abs(cos-math.Cos(x)) < 1e-15) {
			t.Fatalf("Sincos(%v) = %v, %v, want %v, %v", x, sin, cos, math.Sin(x), math.Cos(x))
		}
	}
}

func TestSincosIsAccurateNearItsZeros(t *testing.T) {
	sin, _ := Sincos(math.Pi)
	near(t, "sin", math.Pi, sin, 1.2246467991473532e-16)
	const nearestToAQuarterTurn = 6381956970095103 * 0x1p797
	_, cos := Sincos(nearestToAQuarterTurn)
	near(t, "cos", nearestToAQuarterTurn, cos, -4.687165924254628e-19)
}

func TestSpecialValuesMatchTheStandardLibrary(t *testing.T) {
	values := []float64{0, math.Copysign(0, -1), 1, -1, 800, -800, 1e-300, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range values {
		sin, _ := Sincos(x)
		near(t, "sin", x, sin, math.Sin(x))
		near(t, "Exp", x, Exp(x), math.Exp(x))
		near(t, "Expm1", x, Expm1(x), math.Expm1(x))
		near(t, "Log", x, Log(x), math.Log(x))
		for _, y := range values {
			near(t, "Atan2", x, Atan2(y, x), math.Atan2(y, x))
		}
	}
}
