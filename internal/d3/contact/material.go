//carom:derive

package contact

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// Each function here takes a part of shape a, which counts only if a is a level.

// MixFriction returns the friction of a pair: by the rule that its shapes name, or else the geometric mean.
func MixFriction(a, b *store.Shape, part int64) float64 {
	if a.MixesFriction || b.MixesFriction {
		return frictionByRule(a.MaterialAt(part), b.Def)
	}
	return float64(a.RootFriction * b.RootFriction)
}

func frictionByRule(a, b *store.ShapeDef) float64 {
	return cmp.Or(a.FrictionMix.Against(b.FrictionMix), store.MixGeometric).Apply(a.Friction.Or(store.DefaultFriction), b.Friction.Or(store.DefaultFriction))
}

// MixRestitution returns the restitution of a pair: by the rule that its shapes name, or else the larger.
// It is positive for every pair that can bounce, and so for one with a kick. For store.AnyPart it is the greatest.
func MixRestitution(a, b *store.Shape, part int64) float64 {
	if a.Bounces || b.Bounces {
		return restitutionAt(a, b, part)
	}
	return 0
}

func restitutionAt(a, b *store.Shape, part int64) float64 {
	palette := a.Def.Palette
	if palette == nil || part != store.AnyPart {
		return restitutionByRule(a.MaterialAt(part), b.Def)
	}
	most := restitutionByRule(a.Def, b.Def)
	for i := range palette.Bounciest {
		most = fmath.Max(most, restitutionByRule(&palette.Bounciest[i], b.Def))
	}
	return most
}

func restitutionByRule(a, b *store.ShapeDef) float64 {
	restitution := a.RestitutionMix.Against(b.RestitutionMix).Apply(a.Restitution, b.Restitution)
	if a.Kick+b.Kick > 0 {
		return fmath.Max(restitution, tuning.LeastKickRestitution)
	}
	return restitution
}

// MixKick returns the speed that a pair adds to each of its bounces, in m/s: the larger.
func MixKick(a, b *store.Shape, part int64) float64 {
	if palette := a.Def.Palette; palette != nil && part == store.AnyPart {
		return fmath.Max(palette.MostKick, fmath.Max(a.Def.Kick, b.Def.Kick))
	}
	return fmath.Max(a.MaterialAt(part).Kick, b.Def.Kick)
}

// MixRolling returns the rolling resistance of a pair: the larger.
func MixRolling(a, b *store.Shape, part int64) float64 {
	return fmath.Max(a.MaterialAt(part).RollingResistance, b.Def.RollingResistance)
}

// conveys reports whether either surface of a pair moves.
func conveys(a, b *store.Shape, part int64) bool {
	return b.Conveys || a.Conveys && a.MaterialAt(part).Conveys()
}

// SurfaceVelocity returns the velocity of b's surface against a's that conveyors give.
func SurfaceVelocity(a, b *store.Shape, part int64, poseA, poseB *geom3.Pose) geom3.Vec {
	if !a.Conveys && !b.Conveys {
		return geom3.Vec{}
	}
	return poseB.Rotation.Apply(b.Def.Conveyor).Sub(poseA.Rotation.Apply(a.MaterialAt(part).Conveyor))
}

// PassesThrough reports whether a one-way shape lets the other through. One that is not yet held must not be deep in it.
func PassesThrough(a, b *store.Shape, poseA, poseB *geom3.Pose, m *collide.Manifold, size float64, held bool) bool {
	return (a.OneWay || b.OneWay) &&
		(!held && m.Gap < -size*tuning.LenientPerSize || a.LetsThrough(*poseA, m.Normal) || b.LetsThrough(*poseB, m.Normal.Neg()))
}
