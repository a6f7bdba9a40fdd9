//carom:derive

package geom3

// Bounds is a box aligned with the axes. Its surface counts as part of it.
type Bounds struct{ Min, Max Vec }

// Union returns the smallest bounds that hold both b and o.
func (b Bounds) Union(o Bounds) Bounds { return Bounds{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Overlaps reports whether b and o share a point.
func (b Bounds) Overlaps(o Bounds) bool { return b.Min.atMost(o.Max) && o.Min.atMost(b.Max) }

// Contains reports whether all of o is within b.
func (b Bounds) Contains(o Bounds) bool { return b.Min.atMost(o.Min) && o.Max.atMost(b.Max) }

// ContainsPoint reports whether point is within b.
func (b Bounds) ContainsPoint(point Vec) bool { return b.Min.atMost(point) && point.atMost(b.Max) }

// Grow returns b with every side moved outward by margin.
func (b Bounds) Grow(margin float64) Bounds {
	by := splat(float64(margin)) // the conversion keeps a caller's product from being fused
	return Bounds{b.Min.Sub(by), b.Max.Add(by)}
}

// Center returns the middle of b.
func (b Bounds) Center() Vec { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the full extent of b along each axis.
func (b Bounds) Size() Vec { return b.Max.Sub(b.Min) }
