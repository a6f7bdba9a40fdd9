package geom3

import "github.com/carom-physics/carom/internal/level"

// Cell names a cell of a [Grid].
type Cell struct{ X, Y, Z int }

var axisNames = [...]string{"X", "Y", "Z"}

func (c Cell) coordinates() level.Cell { return level.Cell{c.X, c.Y, c.Z} }
func (v Vec) point() level.Point       { return level.Point{v.X, v.Y, v.Z} }

func cellAt(c level.Cell) Cell { return Cell{c[0], c[1], c[2]} }
func vecAt(p level.Point) Vec  { return Vec{p[0], p[1], p[2]} }
