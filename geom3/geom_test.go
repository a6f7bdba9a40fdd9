package geom3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func randomVec(rng *rand.Rand) Vec { return V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()) }

func checkNear(t *testing.T, what string, got, want Vec, tolerance float64) {
	t.Helper()
	if !(got.Dist(want) <= tolerance) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

func TestTurnFollowsRodriguesFormulaAtAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		axis, v, angle := randomVec(rng).Unit(), randomVec(rng).Unit(), math.Ldexp(rng.Float64(), rng.IntN(16)-10)
		sin, cos := math.Sincos(angle)
		want := v.Scale(cos).AddScaled(axis.Cross(v), sin).AddScaled(axis, axis.Dot(v)*(1-cos))
		r, tolerance := Turn(axis.Scale(angle)), 3e-15*(1+angle)
		checkNear(t, "Turn", r.Apply(v), want, tolerance)
		checkNear(t, "AxisAngle", AxisAngle(axis.Scale(7), angle).Apply(v), want, tolerance)
		x, y, z := r.Axes()
		checkNear(t, "Axes", x.Scale(v.X).AddScaled(y, v.Y).AddScaled(z, v.Z), want, tolerance)
		checkNear(t, "Angular", r.Angular(), axis.Scale(math.Remainder(angle, 2*math.Pi)), tolerance)
		if Quat(r.Quat()) != r {
			t.Fatalf("%v changed on a trip through Quat", r)
		}
	}
}

func TestPosesComposeAndInvert(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		p, q, v := Pose{randomVec(rng), Turn(randomVec(rng))}, Pose{randomVec(rng), Turn(randomVec(rng))}, randomVec(rng)
		checkNear(t, "zero", Pose{}.Apply(v), v, 0)
		checkNear(t, "Mul", p.Mul(q).Apply(v), p.Apply(q.Apply(v)), 1e-13)
		checkNear(t, "Unapply", p.Unapply(p.Apply(v)), v, 1e-13)
		checkNear(t, "Inverse", p.Inverse().Apply(v), p.Unapply(v), 1e-13)
		checkNear(t, "Lerp to the end", p.Lerp(q, 1).Apply(v), q.Apply(v), 1e-13)
		checkNear(t, "Lerp in two steps", p.Lerp(q, 0.5).Lerp(q, 0.5).Apply(v), p.Lerp(q, 0.75).Apply(v), 1e-13)
	}
}

func TestAnyLengthIsNormalized(t *testing.T) {
	for _, scale := range []float64{1e-320, 1e-170, 3, 1e170, 1e307} {
		checkNear(t, "Unit", V(0, scale, 0).Unit(), V(0, 1, 0), 1e-15)
		checkNear(t, "Quat", Quat(0, 0, scale, scale).Apply(V(1, 0, 0)), V(0, 1, 0), 1e-15)
	}
	checkNear(t, "Normalized", Rot{z: 1.01, wLess1: -1}.Normalized().Apply(V(1, 0, 0)), V(-1, 0, 0), 1e-15)
	if (Vec{}).Unit() != (Vec{}) || Quat(0, 0, 0, 0) != (Rot{}) || AxisAngle(Vec{}, 1) != (Rot{}) {
		t.Error("zero did not stay zero")
	}
}

func TestIsFiniteCatchesBadNumbers(t *testing.T) {
	for _, x := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if V(0, x, 0).IsFinite() || Turn(V(x, 0, 0)).IsFinite() || Quat(0, 0, 0, x).IsFinite() {
			t.Errorf("%v passed as finite", x)
		}
	}
	if !splat(math.MaxFloat64).IsFinite() || !(Rot{}).IsFinite() {
		t.Error("a finite value was refused")
	}
}

func TestBoundsIncludeTheirSurface(t *testing.T) {
	a, b := Bounds{Max: V(1, 2, 3)}, Bounds{V(1, -1, 0), V(2, 0, 1)}
	both := a.Union(b)
	if !a.Overlaps(b) || a.Grow(-0.1).Overlaps(b) || !a.ContainsPoint(a.Max) || a.Contains(b) || !both.Contains(b) {
		t.Error("wrong answer for bounds that touch")
	}
	checkNear(t, "Size", both.Size(), V(2, 3, 3), 0)
	checkNear(t, "Center", both.Center(), V(1, 0.5, 1.5), 0)
}

func TestValidateNamesTheField(t *testing.T) {
	for g, want := range map[Geometry]string{
		Sphere{-1}:                "Radius: must be positive, got -1",
		Box{V(1, math.Inf(1), 1)}: "Size.Y: must be finite, got +Inf",
		Capsule{1, -2}:            "Length: must not be negative, got -2",
		Capsule{1, 0}:             "<nil>",
		Cylinder{1, 0}:            "Length: must be positive, got 0",
		Plane{}:                   "Normal: must not be zero",
		(*Hull)(nil):              "Hull: must be made by NewHull",
		&Hull{}:                   "Hull: must be made by NewHull",
	} {
		if got := fmt.Sprint(g.Validate()); got != want {
			t.Errorf("%#v: got %q, want %q", g, got, want)
		}
	}
}
