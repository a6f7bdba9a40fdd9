//carom:derive

package contact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// MixFriction returns the friction of a pair: by the rule that its shapes name, or else the geometric mean.
func MixFriction(a, b *store.Shape) float64 {
	if a.MixesFriction || b.MixesFriction {
		return frictionByRule(a, b)
	}
	return float64(a.RootFriction * b.RootFriction)
}

func frictionByRule(a, b *store.Shape) float64 {
	return a.Def.FrictionMix.Against(b.Def.FrictionMix).Apply(a.Def.Friction.Or(store.DefaultFriction), b.Def.Friction.Or(store.DefaultFriction))
}

// MixRestitution returns the restitution of a pair: by the rule that its shapes name, or else the larger.
// It is positive for every pair that can bounce, and so for one with a kick.
func MixRestitution(a, b *store.Shape) float64 {
	if a.Bounces || b.Bounces {
		return restitutionByRule(a.Def, b.Def)
	}
	return 0
}

func restitutionByRule(a, b *store.ShapeDef) float64 {
	restitution := a.RestitutionMix.Against(b.RestitutionMix).Apply(a.Restitution, b.Restitution)
	if a.Kick+b.Kick > 0 {
		return fmath.Max(restitution, tuning.LeastKickRestitution)
	}
	return restitution
}

// MixKick returns the speed that a pair adds to each of its bounces, in m/s: the larger.
func MixKick(a, b *store.Shape) float64 { return fmath.Max(a.Def.Kick, b.Def.Kick) }

// MixRolling returns the rolling resistance of a pair: the larger.
func MixRolling(a, b *store.Shape) float64 {
	return fmath.Max(a.Def.RollingResistance, b.Def.RollingResistance)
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
