package tree

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// This file spells out the axes where a loop over them would be too slow.

const dims = 3

func components(v geom3.Vec) [dims]float64 { return [dims]float64{v.X, v.Y, v.Z} }

// enclose sets the box to the bounds, rounded outward.
func (b *box32) enclose(bounds *geom3.Bounds) {
	b.Min[0], b.Max[0] = simd.Below(bounds.Min.X), simd.Above(bounds.Max.X)
	b.Min[1], b.Max[1] = simd.Below(bounds.Min.Y), simd.Above(bounds.Max.Y)
	b.Min[2], b.Max[2] = simd.Below(bounds.Min.Z), simd.Above(bounds.Max.Z)
}

func (n *node) setBox(slot uint, b *box32) {
	n.Min[0][slot], n.Max[0][slot] = b.Min[0], b.Max[0]
	n.Min[1][slot], n.Max[1][slot] = b.Min[1], b.Max[1]
	n.Min[2][slot], n.Max[2][slot] = b.Min[2], b.Max[2]
}

func (n *node) box(slot uint) box32 {
	return box32{
		Min: [dims]float32{n.Min[0][slot], n.Min[1][slot], n.Min[2][slot]},
		Max: [dims]float32{n.Max[0][slot], n.Max[1][slot], n.Max[2][slot]},
	}
}

// spread returns the least and the greatest centre of the keys along each axis.
func spread(keys []key) (low, high [dims]ordinal) {
	c := &keys[0].center
	x0, y0, z0, x1, y1, z1 := c[0], c[1], c[2], c[0], c[1], c[2]
	for i := range keys {
		c = &keys[i].center
		x0, x1 = min(x0, c[0]), max(x1, c[0])
		y0, y1 = min(y0, c[1]), max(y1, c[1])
		z0, z1 = min(z0, c[2]), max(z1, c[2])
	}
	return [dims]ordinal{x0, y0, z0}, [dims]ordinal{x1, y1, z1}
}
