package geom3

// Scaled returns a new hull with h's coordinates times a scale, which mirrors it where negative. It fails unless each factor is
// from 1e-6 to 1e6 in magnitude, and the result has a volume. Make each size once, and share that.
func (h *Hull) Scaled(scale Vec) (*Hull, error) {
	if err := checkScale(scale); err != nil {
		return nil, err
	}
	return NewHull(scaledPoints(h.Vertices(), scale))
}
