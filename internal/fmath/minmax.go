package fmath

// Min is the built-in min without its costly care for NaN and the sign of zero. If either is NaN it returns a.
func Min(a, b float64) float64 {
	if b < a {
		return b
	}
	return a
}

// Max is the like of [Min] for max.
func Max(a, b float64) float64 {
	if b > a {
		return b
	}
	return a
}
