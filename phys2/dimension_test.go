package phys2

import "github.com/carom-physics/carom/geom2"

// These names have a counterpart in the other dimension, so that a test can be written once.

const (
	dimensions = 2
	// ballInertiaShare is a disc's moment of inertia over its mass times its squared radius.
	ballInertiaShare = 0.5
)

func xy(x, y float64) geom2.Vec              { return geom2.V(x, y) }
func xyz(x, y, _ float64) geom2.Vec          { return geom2.V(x, y) }
func aboutZ(amount float64) geom2.Angular    { return amount }
func aboutXYZ(_, _, z float64) geom2.Angular { return z }
func zOf(a geom2.Angular) float64            { return a }
func turnedBy(angle float64) geom2.Rot       { return geom2.Turn(angle) }

func ballOf(radius float64) geom2.Geometry       { return geom2.Circle{Radius: radius} }
func cubeOf(size float64) geom2.Geometry         { return boxOf(size, size) }
func boxOf(width, height float64) geom2.Geometry { return geom2.Box{Size: geom2.V(width, height)} }

// convexOf returns the polygon around some points.
func convexOf(points ...geom2.Vec) *geom2.Polygon {
	polygon, err := geom2.NewPolygon(points)
	if err != nil {
		panic(err)
	}
	return polygon
}

// everySolid returns one geometry of each kind that has an area. Each reaches size/2 down from its origin,
// and no farther than size in any direction.
func everySolid(size float64) []geom2.Geometry {
	h, core := size/2, size*0.4
	return []geom2.Geometry{
		ballOf(h), cubeOf(size), geom2.Capsule{Radius: h * 0.6, Length: h * 0.8},
		convexOf(xy(-core, -core), xy(core, -core), xy(core, core), xy(-core, core)).Rounded(h - core),
		convexOf(xy(-h, -h), xy(h, -h), xy(h/2, h), xy(-h/2, h)),
	}
}

// everySheet returns one geometry of each kind that has no thickness. Each covers x from 0 to 1, at y = 0.
func everySheet() []geom2.Geometry {
	chain, err := geom2.NewChain([]geom2.Vec{{}, {X: 0.5}, {X: 1}})
	must("everySheet", err)
	return []geom2.Geometry{chain, geom2.Segment{B: xy(1, 0)}}
}

// frameAboutZ returns the frame of a hinge.
func frameAboutZ(anchor geom2.Vec) geom2.Pose { return geom2.Pose{Position: anchor} }
