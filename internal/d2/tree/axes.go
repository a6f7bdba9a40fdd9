package tree

import "github.com/carom-physics/carom/geom2"

// This file spells out the axes where a loop over them would be too slow.

const dims = 2

func components(v geom2.Vec) [dims]float64 { return [dims]float64{v.X, v.Y} }

// enclose sets the box to the bounds, rounded outward.
func (b *box32) enclose(bounds *geom2.Bounds) {
	b.min[0], b.max[0] = below(bounds.Min.X), above(bounds.Max.X)
	b.min[1], b.max[1] = below(bounds.Min.Y), above(bounds.Max.Y)
}

func (n *node) setBox(slot uint, b *box32) {
	n.min[0][slot], n.max[0][slot] = b.min[0], b.max[0]
	n.min[1][slot], n.max[1][slot] = b.min[1], b.max[1]
}

func (n *node) box(slot uint) box32 {
	return box32{
		min: [dims]float32{n.min[0][slot], n.min[1][slot]},
		max: [dims]float32{n.max[0][slot], n.max[1][slot]},
	}
}

// spread returns the least and the greatest centre of the keys along each axis.
func spread(keys []key) (low, high [dims]ordinal) {
	c := &keys[0].center
	x0, y0, x1, y1 := c[0], c[1], c[0], c[1]
	for i := range keys {
		c = &keys[i].center
		x0, x1 = min(x0, c[0]), max(x1, c[0])
		y0, y1 = min(y0, c[1]), max(y1, c[1])
	}
	return [dims]ordinal{x0, y0}, [dims]ordinal{x1, y1}
}
