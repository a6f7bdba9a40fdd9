package phys3

import (
	"errors"

	"github.com/carom-physics/carom/geom3"
)

// These names have a counterpart in the other dimension, so that a test can be written once.

const (
	dimensions = 3
	// ballInertiaShare is a solid ball's moment of inertia over its mass times its squared radius.
	ballInertiaShare = 0.4
)

// xy returns a vector in the plane that both dimensions have.
func xy(x, y float64) geom3.Vec { return geom3.V(x, y, 0) }

// xyz returns a vector whose z counts only where there is one.
func xyz(x, y, z float64) geom3.Vec { return geom3.V(x, y, z) }

// aboutZ returns a spin, torque or turn from x towards y.
func aboutZ(amount float64) geom3.Angular { return geom3.V(0, 0, amount) }

// aboutXYZ returns a spin whose x and y count only where there are such.
func aboutXYZ(x, y, z float64) geom3.Angular { return geom3.V(x, y, z) }

// zOf undoes aboutZ.
func zOf(a geom3.Angular) float64 { return a.Z }

// turnedBy returns the rotation by an angle from x towards y.
func turnedBy(angle float64) geom3.Rot { return geom3.Turn(aboutZ(angle)) }

func ballOf(radius float64) geom3.Geometry { return geom3.Sphere{Radius: radius} }
func cubeOf(size float64) geom3.Geometry   { return geom3.Box{Size: geom3.V(size, size, size)} }

// boxOf returns a box that is 1 m deep, and so has the same mass in both dimensions.
func boxOf(width, height float64) geom3.Geometry { return geom3.Box{Size: geom3.V(width, height, 1)} }

// convexOf returns the hull of some points.
func convexOf(points ...geom3.Vec) geom3.Geometry {
	hull, err := geom3.NewHull(points)
	if err != nil {
		panic(err)
	}
	return hull
}

// everySolid returns one geometry of each kind that has a volume. Each reaches size/2 down from its origin,
// and no farther than size in any direction.
func everySolid(size float64) []geom3.Geometry {
	h := size / 2
	return []geom3.Geometry{
		ballOf(h), cubeOf(size), geom3.Capsule{Radius: h * 0.6, Length: h * 0.8}, geom3.Cylinder{Radius: h, Length: size},
		convexOf(xyz(-h, -h, -h), xyz(h, -h, -h), xyz(h, -h, h), xyz(-h, -h, h), xyz(-h/2, h, -h/2), xyz(h/2, h, -h/2), xyz(0, h, h/2)),
	}
}

// everySheet returns one geometry of each kind that has no thickness. Each covers x and z from 0 to 1, at y = 0.
func everySheet() []geom3.Geometry {
	mesh, meshErr := geom3.NewMesh([]geom3.Vec{{}, {X: 1}, {X: 1, Z: 1}, {Z: 1}}, [][3]int{{0, 1, 2}, {0, 2, 3}})
	terrain, terrainErr := geom3.NewHeightField([][]float64{{0, 0}, {0, 0}}, 1, 1)
	must("everySheet", errors.Join(meshErr, terrainErr))
	return []geom3.Geometry{mesh, terrain}
}

// frameAboutZ returns the frame of a hinge that turns from x towards y.
func frameAboutZ(anchor geom3.Vec) geom3.Pose { return FrameAbout(anchor, aboutZ(1), xy(0, 1)) }
