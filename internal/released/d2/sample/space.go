package sample

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys2"
)

// This file has what differs between the dimensions.

var everyLock = []phys2.Locks{phys2.LockX, phys2.LockY}

func xyz(x, y, _ float64) geom2.Vec { return geom2.V(x, y) }

func spin(speed float64) geom2.Angular { return speed }

func turn(angle float64) geom2.Rot { return geom2.Turn(angle) }

func ball(radius float64) geom2.Geometry { return geom2.Circle{Radius: radius} }

// ownConvexes begins with one that shapes can share.
func ownConvexes() []geom2.Geometry {
	polygon := must(geom2.NewPolygon([]geom2.Vec{{X: -0.5}, {X: 0.6}, {X: 0.4, Y: 0.5}, {Y: 0.7}}))
	return []geom2.Geometry{polygon, polygon.Rounded(0.1), geom2.Segment{A: xy(-0.3, 0.1), B: xy(0.4, 0.2)}}
}

// ownLevels begins with one that holds a ball at its origin.
func ownLevels() []geom2.Geometry {
	return []geom2.Geometry{
		must(geom2.NewChain([]geom2.Vec{{X: 2, Y: 0.5}, {}, {X: -2, Y: 0.6}})),
		must(geom2.NewLoop([]geom2.Vec{{}, {X: 2}, {X: 1, Y: 0.5}, {X: 0.5, Y: 2}})),
	}
}

func hinge(w *phys2.World, a, b phys2.Body, at geom2.Vec, def phys2.JointDef) {
	w.AddHinge(a, b, at, def)
}

func wheel(w *phys2.World, chassis, tyre phys2.Body, def phys2.JointDef) phys2.Joint {
	return w.AddWheel(chassis, tyre, tyre.Position(), xy(0, 1), def)
}

// The plane has no steering, and no joint of its own.
func steer(phys2.Joint, float64)                             {}
func describeOwnJoint(record.Subject, phys2.Joint)           {}
func ownJoints(*phys2.World, func() (phys2.Body, geom2.Vec)) {}

func compareCells(a, b geom2.Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y) }

func describeOwnGeometry(s record.Subject, geometry geom2.Geometry) {
	switch g := geometry.(type) {
	case geom2.Circle:
		s.Note("Circle", exact, g.Radius)
	case geom2.Segment:
		s.Note("Segment", exact, []geom2.Vec{g.A, g.B})
	case *geom2.Polygon:
		s.Note("Polygon.Vertices", exact, g.Vertices())
		s.Note("Polygon.Radius", exact, g.Radius())
	case *geom2.Chain:
		s.Note("Chain.Points", exact, g.Points())
		s.Note("Chain.IsLoop", exact, g.IsLoop())
	default:
		panic(fmt.Sprintf("a %T has no description", g))
	}
}

func moments() geom2.Angular { return 0.5 }
