package space

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
)

func TestInverseUndoesMomentumUnlessRotationIsLocked(t *testing.T) {
	inertia := NewInertia(Matrix{ZZ: 2}, 4)
	momentum, free, locked := inertia.Momentum(geom2.Turn(1), 3), inertia.Inverse(geom2.Turn(1), LockX), inertia.Inverse(geom2.Turn(1), LockRotation)
	if momentum != 24 || free.Apply(momentum) != 3 || locked.Apply(momentum) != 0 {
		t.Errorf("the momentum is %v, and the inverses %v and %v", momentum, free, locked)
	}
}

func TestTheHalvesOfABoxAddUpToIt(t *testing.T) {
	at, half := geom2.Pose{Position: geom2.V(1e6, 2), Rotation: geom2.Turn(0.7)}, collide.NewShape(geom2.Box{Size: geom2.V(4, 1)})
	var parts Distribution
	for _, x := range []float64{-0.5, 0.5} {
		parts.Add(half.Mass(3), at.Mul(geom2.Pose{Position: vec{X: x}, Rotation: geom2.Turn(math.Pi / 2)}))
	}
	if parts.Mass != 24 || !(parts.Center.Dist(at.Position) < 1e-9) || !(math.Abs(parts.Inertia.ZZ-40) < 1e-8) {
		t.Errorf("got %+v, want 24 kg at %v with a moment of 40", parts, at.Position)
	}
}

func TestNoInertiaCannotBeTurned(t *testing.T) {
	inertia := NewInertia(Matrix{}, 1)
	if inertia.Inverse(geom2.Rot{}, 0) != (Matrix{}) || inertia.Momentum(geom2.Rot{}, 1) != Still() {
		t.Errorf("got %+v", inertia)
	}
}
