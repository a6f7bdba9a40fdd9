package level

import (
	"slices"

	"github.com/carom-physics/carom/internal/digest"
)

// A level holds only the number of each part's material. What a number means is up to the shape.

// Material returns the number of a part's material: zero if none was given, or if there is no such part.
func (g *Geometry) Material(part Part) uint8 {
	if g.cells != nil {
		return g.cells.material(part)
	}
	if uint64(part) < uint64(len(g.materials)) {
		return g.materials[part]
	}
	return 0
}

// HasMaterials reports whether any part may have a number but zero.
func (g *Geometry) HasMaterials() bool {
	return g.materials != "" || g.cells != nil && g.cells.materials != nil
}

// Materials returns a copy of the number for each triangle or segment, or nil if all are zero.
func (g *Geometry) Materials() []uint8 { return append([]uint8(nil), g.materials...) }

// WithMaterials returns a level that shares g's triangles or segments, and has a number for each.
func (g *Geometry) WithMaterials(numbers []uint8) *Geometry {
	if base, scale := g.Unscaled(); base != g {
		return base.WithMaterials(numbers).Scaled(scale)
	}
	with := *g.Share()
	with.materials, with.materialDigest = "", 0
	if slices.Max(numbers) > 0 {
		var hash digest.Hash
		for _, number := range numbers {
			hash.Word(uint64(number))
		}
		with.materials, with.materialDigest = string(numbers), hash.Sum()
	}
	return &with
}

func (c *Cells) material(code Part) uint8 {
	if c.materials != nil {
		if at := seek(c.words, code&^63); at < len(c.words) && c.words[at].first == code&^63 {
			return c.materials[at][code&63]
		}
	}
	return 0
}

// SetMaterial gives a solid cell a material. Like Flip, it returns the grid that it changed.
func (g *Geometry) SetMaterial(cell Cell, number uint8) *Geometry {
	code := g.cells.Code(cell)
	if g.cells.material(code) == number {
		return g
	}
	g = g.ownCells()
	g.cells.setMaterial(seek(g.cells.words, code&^63), code, number)
	g.summarize()
	return g
}

// setMaterial takes the place of the cell's word.
func (c *Cells) setMaterial(at int, code Part, number uint8) {
	if c.materials == nil {
		c.materials = make([][64]uint8, len(c.words))
	}
	old := &c.materials[at][code&63]
	c.sum += hashOf(code, number) - hashOf(code, *old)
	*old = number
}
