//carom:derive

package store

import "math"

// A MixRule makes one coefficient of two. Of two rules the lower wins, unless it is MixDefault.
type MixRule uint8

// The rules.
const (
	MixDefault MixRule = iota
	MixMin
	MixProduct
	MixGeometric
	MixMean
	MixMax
)

// Against returns the rule of a pair whose shapes name r and other.
func (r MixRule) Against(other MixRule) MixRule {
	if r == MixDefault || other != MixDefault && other < r {
		return other
	}
	return r
}

// Apply mixes two coefficients. MixDefault takes the larger.
func (r MixRule) Apply(a, b float64) float64 {
	switch r {
	case MixMin:
		return min(a, b)
	case MixProduct:
		return float64(a * b)
	case MixGeometric:
		return float64(math.Sqrt(a) * math.Sqrt(b))
	case MixMean:
		return float64((a + b) / 2)
	default:
		return max(a, b)
	}
}
