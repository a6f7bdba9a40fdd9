package emit

import (
	"bytes"
	"slices"

	"github.com/carom-physics/carom/geom2"
)

// PartMaterials adds the numbers of the materials of a level's parts, unless they are nil.
func (o *Object) PartMaterials(numbers []uint8) {
	o.SetIf(numbers != nil, "partMaterials", Each(numbers, func(n uint8) Value { return Int(int(n)) }))
}

// Cells adds the solid cells of a 2D grid, with a material for each or for none. It draws a picture, unless a list is much shorter or
// a material's number is no digit.
func (o *Object) Cells(cells []geom2.Cell, materials ...uint8) {
	const emptyPerSolid = 32 // up to which a picture is worth its bytes; it takes far fewer of a file's values
	cell := func(c geom2.Cell) Value { return Each([]int{c.X, c.Y}, Int) }
	if len(cells) == 0 {
		o.Set("cells", "[]")
		return
	}
	low, high := cells[0], cells[0]
	for _, c := range cells {
		low = geom2.Cell{X: min(low.X, c.X), Y: min(low.Y, c.Y)}
		high = geom2.Cell{X: max(high.X, c.X), Y: max(high.Y, c.Y)}
	}
	width, height := high.X-low.X+1, high.Y-low.Y+1
	if max(width, height) > geom2.CellRange || int64(width)*int64(height) > emptyPerSolid*int64(len(cells)) ||
		materials != nil && slices.Max(materials) > 9 {
		o.Set("cells", Each(cells, cell))
		o.PartMaterials(materials)
		return
	}
	picture := bytes.Repeat([]byte("."), width*height)
	for i, c := range cells {
		mark := byte('#')
		if materials != nil {
			mark = '0' + materials[i]
		}
		picture[(high.Y-c.Y)*width+c.X-low.X] = mark
	}
	rows := make([]Value, height)
	for i := range rows {
		rows[i] = Text(string(picture[i*width:][:width]))
	}
	o.SetIf(low != geom2.Cell{}, "origin", cell(low))
	o.List("rows", rows)
}
