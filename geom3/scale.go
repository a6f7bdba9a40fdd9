//carom:derive

package geom3

import (
	"fmt"
	"math"

	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

func checkScale(scale Vec) error {
	for axis, name := range axisNames {
		if size := math.Abs(scale.point()[axis]); !(size >= 1/tuning.MaxScale && size <= tuning.MaxScale) {
			return fmt.Errorf("scale.%s: must be from %v to %v in magnitude, got %v", name, 1/tuning.MaxScale, tuning.MaxScale, scale.point()[axis])
		}
	}
	return nil
}

func scaledPoints(points []Vec, scale Vec) []Vec {
	for i := range points {
		points[i] = points[i].Mul(scale)
	}
	return points
}

func scaledShell(g *level.Geometry, scale Vec) (*level.Geometry, error) {
	_, before := g.Unscaled()
	if err := checkScale(scale.Mul(vecAt(before))); err != nil {
		return nil, err
	}
	factors := level.Point{1, 1, 1}
	copy(factors[:], new(scale.point())[:len(axisNames)])
	scaled := g.Scaled(factors)
	if reach := vecAt(scaled.Bounds().Min).Abs().Max(vecAt(scaled.Bounds().Max).Abs()); !reach.atMost(splat(tuning.MaxLength)) {
		return nil, fmt.Errorf("scale: takes it to %v, past the limit of %v", reach, tuning.MaxLength)
	}
	return scaled, nil
}
