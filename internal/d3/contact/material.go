//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Material is how the surfaces of two shapes act on each other.
type Material struct{ Friction, Restitution, RollingResistance float64 }

// Mix returns the material of a pair: the geometric mean of the frictions, and the larger of the others.
func Mix(a, b *store.Shape) Material {
	return Material{
		Friction:          float64(a.RootFriction * b.RootFriction),
		Restitution:       fmath.Max(a.Def.Restitution, b.Def.Restitution),
		RollingResistance: fmath.Max(a.Def.RollingResistance, b.Def.RollingResistance),
	}
}

// SurfaceVelocity returns the velocity of b's surface against a's that conveyors give.
func SurfaceVelocity(a, b *store.Shape, poseA, poseB *geom3.Pose) geom3.Vec {
	if !a.Conveys && !b.Conveys {
		return geom3.Vec{}
	}
	return poseB.Rotation.Apply(b.Def.Conveyor).Sub(poseA.Rotation.Apply(a.Def.Conveyor))
}

// PassesThrough reports whether a one-way shape lets the other through. One that is not yet held must not be deep in it.
func PassesThrough(a, b *store.Shape, poseA, poseB *geom3.Pose, m *collide.Manifold, size float64, held bool) bool {
	return (a.OneWay || b.OneWay) &&
		(!held && m.Gap < -size*tuning.LenientPerSize || a.LetsThrough(*poseA, m.Normal) || b.LetsThrough(*poseB, m.Normal.Neg()))
}
