package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// rightOf returns the way to the right of one who looks forward.
func rightOf(forward, up geom3.Vec) geom3.Vec { return forward.Cross(up) }

// wheelFrame returns the axes of a wheel that is not turned: x forward, y up, and z along its axle.
func wheelFrame(forward, up geom3.Vec) geom3.Rot { return space.FrameOf(forward, up) }

// uprightFrame returns axes whose x is forward and whose y is up.
func uprightFrame(forward, up geom3.Vec) geom3.Rot { return wheelFrame(forward, up) }

// wheelSolid returns a wheel's geometry, and its rotation in the wheel's frame.
func wheelSolid(radius, width float64) (geom3.Geometry, geom3.Rot) {
	return geom3.Cylinder{Radius: radius, Length: width}, geom3.Quat(1, 0, 0, 1)
}
