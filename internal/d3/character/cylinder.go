package character

import "github.com/carom-physics/carom/geom3"

func cylinder(radius, height float64) geom3.Geometry {
	return geom3.Cylinder{Radius: radius, Length: height}
}
