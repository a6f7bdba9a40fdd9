package playground

import (
	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view"
)

func vec2D(x, y, _ float64) geom2.Vec      { return geom2.V(x, y) }
func disc2D(u, v, _ float64) geom2.Vec     { return geom2.V(u, v) }
func ball2D(radius float64) geom2.Geometry { return geom2.Circle{Radius: radius} }
func roll2D(angle float64) geom2.Rot       { return geom2.Turn(angle) }
func pick2D[T any](flat, _ T) T            { return flat }

func clicked2D(_ *phys2.World, click view.Pointer2D, _ float64) geom2.Vec { return click.Point }

func camera2D(frame geom2.Bounds, _ geom2.Vec, _ float64) view.Camera2D {
	return view.Camera2D{Frame: frame}
}
