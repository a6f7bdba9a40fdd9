//carom:derive

package space

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// Without returns v less its part along a unit vector.
func Without(v, unit geom3.Vec) geom3.Vec { return v.AddScaled(unit, -v.Dot(unit)) }

// Capped keeps a velocity or an acceleration within the world's limit.
func Capped(v geom3.Vec) geom3.Vec {
	return v.Min(Uniform(tuning.MaxSpeed)).Max(Uniform(-tuning.MaxSpeed))
}

// Stretched returns the bounds that cover b all the way along a move.
func Stretched(b geom3.Bounds, move geom3.Vec) geom3.Bounds {
	b.Min, b.Max = Stretch(b.Min, b.Max, move)
	return b
}

// Stretch is Stretched for two corners, which stay in registers. It takes no branch.
func Stretch(low, high, move geom3.Vec) (geom3.Vec, geom3.Vec) {
	return low.AddScaled(move.Sub(move.Abs()), 0.5), high.AddScaled(move.Add(move.Abs()), 0.5)
}
