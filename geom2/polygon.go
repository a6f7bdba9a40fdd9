package geom2

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/invalid"
	"github.com/carom-physics/carom/internal/ring"
)

// Polygon is a convex polygon with any number of vertices, optionally rounded. It never changes, so many shapes and
// goroutines may share one. Make one with [NewPolygon], or several from a concave outline with [SplitOutline].
type Polygon ring.Ring[Vec]

// NewPolygon returns the convex hull of points, which may be in any order. It leaves out points that are inside, or
// within a billionth of the polygon's size of a side. It fails if the points are not finite or enclose no area.
func NewPolygon(points []Vec) (*Polygon, error) {
	if err := checkPoints(points); err != nil {
		return nil, fmt.Errorf("polygon: %w", err)
	}
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, func(a, b Vec) int { return cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y)) })
	sorted = slices.Compact(sorted)
	if len(sorted) < 3 {
		return nil, fmt.Errorf("polygon: points are repeated: needs 3 that differ, got %d", len(sorted))
	}
	lower := halfHull(sorted)
	slices.Reverse(sorted)
	vertices := dropStraight(append(lower, halfHull(sorted)...), tolerance(points))
	if len(vertices) < 3 || isSliver(vertices, tolerance(points)) {
		return nil, errors.New("polygon: points are collinear: use a Segment or a Capsule for a line")
	}
	if len(vertices) < len(points) {
		return NewPolygon(vertices) // so that a polygon's own vertices give it again, in the same order
	}
	corners := make([]ring.Corner[Vec], len(vertices))
	for i, at := range vertices {
		normal := at.Sub(vertices[(i+1)%len(vertices)]).Perp().Unit()
		corners[i] = ring.Corner[Vec]{At: at, Normal: normal, Offset: normal.Dot(at)}
	}
	return (*Polygon)(ring.New(corners, 0)), nil
}

// halfHull walks sorted points and keeps those at which it turns left, all but the last: Andrew's monotone chain.
func halfHull(sorted []Vec) []Vec {
	var chain []Vec
	for _, p := range sorted {
		for n := len(chain); n >= 2 && side(chain[n-2], chain[n-1], p) <= 0; n-- {
			chain = chain[:n-1]
		}
		chain = append(chain, p)
	}
	return chain[:len(chain)-1]
}

func (p *Polygon) ring() *ring.Ring[Vec] { return (*ring.Ring[Vec])(p) }

// Rounded returns p grown outward by radius, which makes arcs of its corners. It replaces any earlier rounding.
func (p *Polygon) Rounded(radius float64) *Polygon {
	return (*Polygon)(ring.New(p.ring().Corners(), radius))
}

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

// Radius returns the radius of the rounding, or 0 if the corners are sharp.
func (p *Polygon) Radius() float64 { return p.ring().Radius() }

// Vertices returns a copy of the vertices before rounding, anticlockwise when y is up.
func (p *Polygon) Vertices() []Vec {
	corners := p.ring().Corners()
	vertices := make([]Vec, len(corners))
	for i := range corners {
		vertices[i] = corners[i].At
	}
	return vertices
}

// Validate requires a polygon from [NewPolygon] or [SplitOutline], with a finite Radius that is not negative.
func (p *Polygon) Validate() error {
	if p == nil || len(p.ring().Corners()) == 0 {
		return invalid.Errorf("Polygon", "must come from NewPolygon or SplitOutline")
	}
	return checkNotNegative("Radius", p.Radius())
}

func (*Polygon) isGeometry() {}
