package geom2

import (
	"math"
	"math/rand/v2"
	"testing"
)

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 2)) }

func randomVec(rng *rand.Rand) Vec { return V(2*rng.Float64()-1, 2*rng.Float64()-1) }

func TestTurnIsAccurateAtAnySize(t *testing.T) {
	rng := newRand(1)
	for range 10_000 {
		angle := rng.NormFloat64() * math.Pow(10, 12*rng.Float64()-9)
		cos, sin := Turn(angle).CosSin()
		if math.Abs(cos-math.Cos(angle)) > 5e-16 || math.Abs(sin-math.Sin(angle)) > 5e-16*min(1, math.Abs(angle)) {
			t.Fatalf("Turn(%v) has cosine %v and sine %v", angle, cos, sin)
		}
	}
}

func TestTheZeroRotAndPoseChangeNothing(t *testing.T) {
	v := V(3, -4)
	if Turn(0) != (Rot{}) || (Pose{}).Apply(v) != v || (Pose{}).Unapply(v) != v || (Rot{}).Angle() != 0 {
		t.Error("the zero value is not the identity")
	}
}

func TestRotationsAndPosesObeyTheirAlgebra(t *testing.T) {
	rng := newRand(1)
	for range 1000 {
		a, b, v := 3*rng.NormFloat64(), 3*rng.NormFloat64(), randomVec(rng)
		r, o := Turn(a), Turn(b)
		p, q := Pose{randomVec(rng), r}, Pose{randomVec(rng), o}
		x, y := r.Axes()
		for law, pair := range map[string][2]Vec{
			"anticlockwise": {Turn(math.Pi / 2).Apply(v), v.Perp()},
			"axes":          {r.Apply(v), x.Scale(v.X).AddScaled(y, v.Y)},
			"cross":         {V(x.Dot(o.Apply(V(1, 0))), x.Cross(o.Apply(V(1, 0)))), V(math.Cos(b-a), math.Sin(b-a))},
			"angles add":    {r.Mul(o).Apply(v), Turn(a + b).Apply(v)},
			"inverse":       {r.Inverse().Apply(v), r.Unapply(v)},
			"shortest":      {V(r.Angular(), 0), V(math.Remainder(a, 2*math.Pi), 0)},
			"slerp":         {r.Slerp(o, 0.25).Apply(v), Turn(a + math.Remainder(b-a, 2*math.Pi)/4).Apply(v)},
			"pose product":  {p.Mul(q).Apply(v), p.Apply(q.Apply(v))},
			"pose inverse":  {p.Inverse().Apply(p.Apply(v)), p.Unapply(p.Apply(v))},
			"pose lerp":     {p.Lerp(q, 1).Apply(v), q.Apply(v)},
		} {
			if !(pair[0].Dist(pair[1]) < 1e-14) {
				t.Fatalf("%s, with angles %v and %v: got %v, want %v", law, a, b, pair[0], pair[1])
			}
		}
	}
}

func TestNormalizedRemovesDrift(t *testing.T) {
	if cos, sin := (Rot{0.2, 1.6}).Normalized().CosSin(); V(cos, sin).Dist(V(0.6, 0.8)) > 1e-15 {
		t.Errorf("got %v, %v", cos, sin)
	}
}

func TestNonFiniteValuesAreNoticed(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		if V(bad, 0).IsFinite() || V(0, bad).IsFinite() || Turn(bad).IsFinite() {
			t.Errorf("%v passed as finite", bad)
		}
	}
	if !splat(math.MaxFloat64).IsFinite() || !Turn(1e300).IsFinite() {
		t.Error("a large value passed as not finite")
	}
}
