package playground

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// These let one text build a showcase in both dimensions. Their twins in space2.go leave out z.

func vec3D(x, y, z float64) geom3.Vec { return geom3.V(x, y, z) }

// disc3D places a point of a disc that is seen from above.
func disc3D(u, v, height float64) geom3.Vec { return geom3.V(u, height, v) }

func ball3D(radius float64) geom3.Geometry { return geom3.Sphere{Radius: radius} }

// roll3D turns anticlockwise as seen from the front.
func roll3D(angle float64) geom3.Rot { return geom3.Turn(geom3.V(0, 0, angle)) }

func camera3D(frame geom3.Bounds, from geom3.Vec, spin float64) view.Camera3D {
	return view.Camera3D{Frame: frame, From: from, Spin: spin}
}

// clicked3D returns the place for a ball that the user sets down: a little above whatever was clicked.
func clicked3D(w *phys3.World, click view.Pointer3D, radius float64) geom3.Vec {
	if hit, ok := w.CastRay(click.From, click.To, phys3.QueryFilter{}); ok {
		return hit.Point.AddScaled(hit.Normal, radius).Add(geom3.V(0, 1, 0))
	}
	return click.Point
}

// pick3D returns the one of two values that is meant for this dimension.
func pick3D[T any](_, solid T) T { return solid }
