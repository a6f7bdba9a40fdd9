package emit

import (
	"bytes"

	"github.com/carom-physics/carom/geom2"
)

// Cells adds the solid cells of a 2D grid: as a picture, unless a list is much shorter.
func (o *Object) Cells(cells []geom2.Cell) {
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
	if max(width, height) > geom2.CellRange || int64(width)*int64(height) > emptyPerSolid*int64(len(cells)) {
		o.Set("cells", Each(cells, cell))
		return
	}
	picture := bytes.Repeat([]byte("."), width*height)
	for _, c := range cells {
		picture[(high.Y-c.Y)*width+c.X-low.X] = '#'
	}
	rows := make([]Value, height)
	for i := range rows {
		rows[i] = Text(string(picture[i*width:][:width]))
	}
	o.SetIf(low != geom2.Cell{}, "origin", cell(low))
	o.List("rows", rows)
}
