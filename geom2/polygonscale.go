package geom2

import (
	"fmt"
	"math"
)

// Scaled returns a new polygon with p's coordinates and radius times a scale, which mirrors it where negative. It fails unless
// each factor is from 1e-6 to 1e6 in magnitude. A rounded polygon needs factors of one magnitude, as its arcs stay circular.
func (p *Polygon) Scaled(scale Vec) (*Polygon, error) {
	if err := checkScale(scale); err != nil {
		return nil, err
	}
	if p.Radius() > 0 && math.Abs(scale.X) != math.Abs(scale.Y) {
		return nil, fmt.Errorf("scale: must be of one magnitude for a rounded polygon, got %v", scale)
	}
	scaled, err := NewPolygon(scaledPoints(p.Vertices(), scale))
	if err != nil {
		return nil, err
	}
	return scaled.Rounded(float64(p.Radius() * math.Abs(scale.X))), nil
}
