package geom2

import (
	"errors"
	"fmt"
	"slices"
)

// SplitOutline cuts a concave outline into convex polygons that cover it and do not overlap. Add them all to one body.
//
// The outline may run either way round, and may repeat its first point at the end. It must not cross or touch itself,
// so it has no holes: for those, see [Outline.Split]. The parts are few, but not always the fewest, and use only the
// outline's own points. The time taken grows with the square of the number of points.
func SplitOutline(outline []Vec) ([]*Polygon, error) {
	loop, err := simpleLoop(outline)
	if err != nil {
		return nil, fmt.Errorf("outline: %w", err)
	}
	parts := convexParts(loop)
	if len(parts) == 0 {
		return nil, errors.New("outline: points are collinear: they enclose no area")
	}
	return parts, nil
}

// convexParts takes a simple loop that runs anticlockwise.
func convexParts(loop []Vec) (parts []*Polygon) {
	cuts := triangulate(loop)
	cuts.removeNeedless()
	for _, points := range cuts.pieces() {
		// A piece fails only if it is thinner than the tolerance, and then it covers nothing.
		if part, err := NewPolygon(points); err == nil {
			parts = append(parts, part)
		}
	}
	return parts
}

// simpleLoop returns the outline's corners, anticlockwise.
func simpleLoop(outline []Vec) ([]Vec, error) {
	if err := checkPoints(outline); err != nil {
		return nil, err
	}
	loop := dropStraight(outline, tolerance(outline))
	if len(loop) < 3 {
		return nil, errors.New("points are repeated or collinear: they enclose no area")
	}
	if err := checkSimple(loop); err != nil {
		return nil, err
	}
	if doubleArea(loop) < 0 {
		slices.Reverse(loop)
	}
	return loop, nil
}

func checkSimple(loop []Vec) error {
	n := len(loop)
	for i, a := range loop {
		b := loop[(i+1)%n]
		if side(a, b, loop[(i+2)%n]) == 0 {
			return fmt.Errorf("doubles back on itself at %v", b)
		}
		for j := i + 2; j < min(n, i+n-1); j++ {
			if c, d := loop[j], loop[(j+1)%n]; segmentsMeet(a, b, c, d) {
				return fmt.Errorf("crosses or touches itself: the side from %v to %v meets the side from %v to %v", a, b, c, d)
			}
		}
	}
	return nil
}

func segmentsMeet(a, b, c, d Vec) bool {
	return Bounds{a.Min(b), a.Max(b)}.Overlaps(Bounds{c.Min(d), c.Max(d)}) &&
		side(a, b, c)*side(a, b, d) <= 0 && side(c, d, a)*side(c, d, b) <= 0
}
