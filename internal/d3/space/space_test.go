package space

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

func randomVec(r *rand.Rand) vec { return geom3.V(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

func checkClose(t *testing.T, what string, got, want vec, share float64) {
	t.Helper()
	if !(got.Dist(want) <= share*want.Len()) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

// eachInertia visits matrices with three, two and one different moments, turned every way.
func eachInertia(visit func(r *rand.Rand, m Matrix, inertia Inertia)) {
	r := rand.New(rand.NewPCG(1, 1))
	for n := range 300 {
		moments := [...]Matrix{{XX: 1 + r.Float64(), YY: 2, ZZ: 1 + 2*r.Float64()}, {XX: 5, YY: 0.01, ZZ: 5}, {XX: 1, YY: 1, ZZ: 2}, {XX: 3, YY: 3, ZZ: 3}}[n%4]
		m := moments.Rotated(geom3.Turn(randomVec(r)))
		visit(r, m, NewInertia(m, 1))
	}
}

func TestMomentumIsTheMatrixTimesTheSpinAndInverseUndoesIt(t *testing.T) {
	eachInertia(func(r *rand.Rand, m Matrix, inertia Inertia) {
		rotation, spin := geom3.Turn(randomVec(r)), randomVec(r)
		momentum, inverse := inertia.Momentum(rotation, spin), inertia.Inverse(rotation, 0)
		checkClose(t, "momentum", momentum, rotation.Apply(m.Apply(rotation.Unapply(spin))), 1e-9)
		checkClose(t, "spin", inverse.Apply(momentum), spin, 1e-9)
	})
}

func TestLockedAxesTakeTorqueLikeBearings(t *testing.T) {
	eachInertia(func(r *rand.Rand, m Matrix, inertia Inertia) {
		locks, impulse := LockRotationX*Locks(r.IntN(8)), randomVec(r)
		inverse := inertia.Inverse(geom3.Rot{}, locks)
		spin := inverse.Apply(impulse)
		checkClose(t, "spin", spin, locks.Angular(spin), 0)
		checkClose(t, "momentum about the free axes", locks.Angular(m.Apply(spin)), locks.Angular(impulse), 1e-9)
	})
}

func TestAFreeTurnKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	const dt = 1.0 / 60
	eachInertia(func(r *rand.Rand, _ Matrix, inertia Inertia) {
		rotation, spin := geom3.Turn(randomVec(r)), randomVec(r).Scale(math.Pow(10, 3*r.Float64()-1))
		before := inertia.Momentum(rotation, spin)
		turned, next := inertia.Advance(rotation, spin, spin.Scale(dt), dt, 0)
		after := inertia.Momentum(turned, next)
		checkClose(t, "momentum", after, before, 1e-3)
		if after.Dot(next) > before.Dot(spin)*(1+1e-9) {
			t.Fatalf("the energy rose from %v to %v", before.Dot(spin)/2, after.Dot(next)/2)
		}
	})
}

func TestTheHalvesOfABoxAddUpToIt(t *testing.T) {
	at := geom3.Pose{Position: geom3.V(1e6, 2, 3), Rotation: geom3.Turn(geom3.V(0.3, 0.5, 0.7))}
	box, half := collide.NewShape(geom3.Box{Size: geom3.V(2, 4, 3)}), collide.NewShape(geom3.Box{Size: geom3.V(4, 1, 3)})
	var whole, parts Distribution
	whole.Add(box.Mass(5), at)
	parts.Add(half.Mass(0), geom3.Pose{})
	for _, x := range []float64{-0.5, 0.5} {
		parts.Add(half.Mass(5), at.Mul(geom3.Pose{Position: vec{X: x}, Rotation: geom3.Turn(vec{Z: math.Pi / 2})}))
	}
	checkClose(t, "mass", Uniform(parts.Mass), Uniform(120), 1e-15)
	checkClose(t, "centre", parts.Center, at.Position, 1e-15)
	for _, axis := range []vec{{X: 1}, {Y: 1}, {Z: 1}} {
		checkClose(t, "inertia", parts.Inertia.Apply(axis), whole.Inertia.Apply(axis), 1e-9)
	}
}

func TestNoInertiaCannotBeTurned(t *testing.T) {
	inertia := NewInertia(Matrix{}, 1)
	if inertia.Inverse(geom3.Rot{}, 0) != (Matrix{}) || inertia.Momentum(geom3.Rot{}, Uniform(1)) != Still() {
		t.Errorf("got %+v", inertia)
	}
}
