package geom2

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/outline"
)

// Outline is an area of any form: what its Points enclose, less its Holes. It is plain data, to be stored as you like.
//
// Each loop may run either way round, and may repeat its first point at the end. Loops may touch or cross themselves and
// each other, so a hole may also take a bite out of the rim.
type Outline struct {
	Points []Vec
	Holes  [][]Vec
}

// CircleOutline returns the regular polygon with that many corners on a circle, and at least 3.
func CircleOutline(center Vec, radius float64, sides int) Outline {
	sides = max(sides, 3)
	return Outline{Points: appendArc(nil, center, V(radius, 0), 2*math.Pi, sides)[:sides]}
}

// CutOutlines returns what is left of some outlines when another is cut from them: a piece for each connected area.
// It changes none of its arguments. An outline whose bounds the cut misses is passed on as it is.
//
// The Points of each other piece run anticlockwise, and its Holes clockwise. No loop crosses another or touches itself.
// Features of less than about 5e-7 of the size of all the outlines together are lost, so sides that differ by rounding are one.
// It fails if a loop has fewer than 3 points, a point is not finite, or the sides cross each other millions of times.
func CutOutlines(outlines []Outline, cut Outline) ([]Outline, error) {
	if err := cut.check(); err != nil {
		return nil, fmt.Errorf("cut: %w", err)
	}
	var all Bounds
	for i, o := range outlines {
		if err := o.check(); err != nil {
			return nil, fmt.Errorf("outlines[%d]: %w", i, err)
		}
		if i == 0 {
			all = boundsOf(o.Points...)
		}
		all = all.Union(boundsOf(o.Points...))
	}
	lattice, reach, knife := latticeOver(all), boundsOf(cut.Points...), cut.shape()
	var left []Outline
	for i, o := range outlines {
		if !boundsOf(o.Points...).Overlaps(reach) {
			left = append(left, o)
			continue
		}
		pieces, err := lattice.Cut(o.shape(), knife)
		if err != nil {
			return nil, fmt.Errorf("outlines[%d]: %w", i, err)
		}
		for _, piece := range pieces {
			loops := convertLoops[Vec](piece)
			left = append(left, Outline{loops[0], append([][]Vec(nil), loops[1:]...)})
		}
	}
	return left, nil
}

// Split returns convex polygons that cover o and do not overlap, as [SplitOutline] does for one simple loop.
// Add them all to one body. It fails as [CutOutlines] does, or if o has no area.
func (o Outline) Split() ([]*Polygon, error) {
	if err := o.check(); err != nil {
		return nil, fmt.Errorf("outline: %w", err)
	}
	loops, err := latticeOver(boundsOf(o.Points...)).Split(o.shape())
	if err != nil {
		return nil, fmt.Errorf("outline: %w", err)
	}
	var parts []*Polygon
	for _, loop := range convertLoops[Vec](loops) {
		parts = append(parts, convexParts(loop)...)
	}
	if len(parts) == 0 {
		return nil, errors.New("outline: it encloses no area")
	}
	return parts, nil
}

// Chains returns a [NewLoop] for o's Points, and one for each hole. They are for a static or kinematic body.
func (o Outline) Chains() ([]*Chain, error) {
	var chains []*Chain
	for _, loop := range o.loops() {
		chain, err := NewLoop(loop)
		if err != nil {
			return nil, err
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// Area returns the area within o's Points, less the area of each hole. That is exact only if no loops cross or
// overlap, as after [CutOutlines].
func (o Outline) Area() float64 {
	twice := math.Abs(doubleArea(o.Points))
	for _, hole := range o.Holes {
		twice -= math.Abs(doubleArea(hole))
	}
	return float64(twice / 2)
}

func (o Outline) check() error {
	for i, hole := range o.Holes {
		if err := checkPoints(hole); err != nil {
			return fmt.Errorf("hole %d: %w", i, err)
		}
	}
	return checkPoints(o.Points)
}

func (o Outline) loops() [][]Vec       { return slices.Concat([][]Vec{o.Points}, o.Holes) }
func (o Outline) shape() outline.Shape { return convertLoops[outline.Vec](o.loops()) }

func latticeOver(b Bounds) outline.Lattice {
	return outline.NewLattice(outline.Vec(b.Min), outline.Vec(b.Max))
}

func convertLoops[To, From ~struct{ X, Y float64 }](loops [][]From) [][]To {
	converted := make([][]To, len(loops))
	for i, loop := range loops {
		converted[i] = make([]To, len(loop))
		for k, p := range loop {
			converted[i][k] = To(p)
		}
	}
	return converted
}
