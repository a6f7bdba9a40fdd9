package geom2

import (
	"cmp"
	"fmt"
	"math"
	"math/big"
)

// maxCoordinate keeps the fourth powers in a polygon's inertia finite.
const maxCoordinate = 1e60

func checkPoints(points []Vec) error {
	if len(points) < 3 {
		return fmt.Errorf("needs at least 3 points, got %d", len(points))
	}
	for i, p := range points {
		if !p.IsFinite() {
			return fmt.Errorf("point %d must be finite, got %v", i, p)
		}
		if !p.Abs().atMost(splat(maxCoordinate)) {
			return fmt.Errorf("point %d must be within %g of the origin, got %v", i, maxCoordinate, p)
		}
	}
	return nil
}

func boundsOf(points ...Vec) Bounds {
	bounds := Bounds{points[0], points[0]}
	for _, p := range points {
		bounds = bounds.Union(Bounds{p, p})
	}
	return bounds
}

// tolerance is the length below which a feature is noise: a billionth of the whole, or a few roundings of a coordinate.
func tolerance(points []Vec) float64 {
	bounds := boundsOf(points...)
	return max(bounds.Size().Len()*1e-9, bounds.Min.Abs().Max(bounds.Max.Abs()).Len()*0x1p-50)
}

// side returns 1 if c is left of the line from a to b, -1 if it is right, and 0 if it is on it. The answer is exact,
// so answers about different triples never contradict each other.
func side(a, b, c Vec) int {
	u, v := b.Sub(a), c.Sub(a)
	if (u.X == 0 || v.Y == 0) && (u.Y == 0 || v.X == 0) {
		return 0
	}
	left, right := float64(u.X*v.Y), float64(u.Y*v.X)
	if math.Abs(left-right) > float64((math.Abs(left)+math.Abs(right))*0x1p-50)+0x1p-1000 {
		return cmp.Compare(left, right)
	}
	return exactProduct(b.X, a.X, c.Y, a.Y).Cmp(exactProduct(b.Y, a.Y, c.X, a.X))
}

// exactProduct returns (a-b) * (c-d).
func exactProduct(a, b, c, d float64) *big.Rat {
	var first, second, scratch big.Rat
	first.Sub(first.SetFloat64(a), scratch.SetFloat64(b))
	second.Sub(second.SetFloat64(c), scratch.SetFloat64(d))
	return first.Mul(&first, &second)
}

// dropStraight returns a loop without the points that repeat a neighbour or lie on the way between their two.
func dropStraight(loop []Vec, tolerance float64) []Vec {
	for {
		var kept []Vec
		for i, b := range loop {
			a, c := loop[len(loop)-1], loop[(i+1)%len(loop)]
			if len(kept) > 0 {
				a = kept[len(kept)-1]
				if i == len(loop)-1 {
					c = kept[0]
				}
			}
			if !isOnTheWay(a, b, c, tolerance) {
				kept = append(kept, b)
			}
		}
		if len(kept) == len(loop) || len(kept) < 3 {
			return kept
		}
		loop = kept
	}
}

func isOnTheWay(a, b, c Vec, tolerance float64) bool {
	in, out := b.Sub(a), c.Sub(b)
	return in.Len() <= tolerance || in.Dot(out) > 0 && math.Abs(in.Cross(out)) <= tolerance*a.Dist(c)
}

// doubleArea is positive for a loop that runs anticlockwise.
func doubleArea(loop []Vec) float64 {
	sum := 0.0
	for i := 2; i < len(loop); i++ {
		sum += loop[i-1].Sub(loop[0]).Cross(loop[i].Sub(loop[0]))
	}
	return sum
}

func isSliver(loop []Vec, tolerance float64) bool {
	return doubleArea(loop) <= tolerance*boundsOf(loop...).Size().Len()
}
