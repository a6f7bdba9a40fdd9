package geom2

import "github.com/carom-physics/carom/internal/level"

// Cell names a cell of a [Grid].
type Cell struct{ X, Y int }

var axisNames = [...]string{"X", "Y"}

func (c Cell) coordinates() level.Cell { return level.Cell{c.X, c.Y} }
func (v Vec) point() level.Point       { return level.Point{v.X, v.Y} }

func cellAt(c level.Cell) Cell { return Cell{c[0], c[1]} }
func vecAt(p level.Point) Vec  { return Vec{p[0], p[1]} }
