package sample

import (
	"cmp"
	"fmt"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// This file has what differs between the dimensions.

var everyLock = []phys3.Locks{phys3.LockX, phys3.LockY, phys3.LockZ, phys3.LockRotationX, phys3.LockRotationY, phys3.LockRotationZ}

func xyz(x, y, z float64) geom3.Vec { return geom3.V(x, y, z) }

// spin is about a slanted axis, so that no component is zero.
func spin(speed float64) geom3.Angular { return geom3.V(2, 3, 6).Scale(speed / 7) }

func turn(angle float64) geom3.Rot { return geom3.Turn(spin(angle)) }

func ball(radius float64) geom3.Geometry { return geom3.Sphere{Radius: radius} }

// ownConvexes begins with one that shapes can share.
func ownConvexes() []geom3.Geometry {
	points := []geom3.Vec{{X: -0.5, Z: -0.4}, {X: 0.6, Z: -0.4}, {X: 0.5, Z: 0.4}, {X: -0.5, Z: 0.3}, {Y: 0.7}}
	return []geom3.Geometry{must(geom3.NewHull(points)), geom3.Cylinder{Radius: 0.3, Length: 0.8}}
}

// ownLevels begins with one that holds a ball at its origin.
func ownLevels() []geom3.Geometry {
	bowl := []geom3.Vec{{}, {X: 2, Y: 0.5}, {X: -1, Y: 0.5, Z: -2}, {X: -1, Y: 0.5, Z: 2}}
	return []geom3.Geometry{
		must(geom3.NewMesh(bowl, [][3]int{{0, 1, 2}, {0, 2, 3}, {0, 3, 1}})),
		must(geom3.NewHeightField([][]float64{{0, 0.1, 0.3}, {0.2, -0.4, 0.7}}, 1.5, 0.75)),
	}
}

func hinge(w *phys3.World, a, b phys3.Body, at geom3.Vec, def phys3.JointDef) {
	w.AddHinge(a, b, at, spin(1), def)
}

func wheel(w *phys3.World, chassis, tyre phys3.Body, def phys3.JointDef) phys3.Joint {
	def.Steering = -0.2
	return w.AddWheel(chassis, tyre, tyre.Position(), xy(0, 1), xyz(0, 0, 1), def)
}

func steer(wheel phys3.Joint, angle float64) { wheel.SetSteering(angle) }

func ownJoints(w *phys3.World, next func() (phys3.Body, geom3.Vec)) {
	b, at := next()
	w.AddBall(w.Ground(), b, at, xy(0, -1), phys3.JointDef{
		Cone: phys3.Some(0.6), Limits: phys3.Between(-0.4, 0.3),
		Motor: phys3.Motor{Speed: 0.2, MaxForce: 0.01}, Spring: phys3.Spring{Hertz: 1, Damping: 0.1, Rest: 0.2},
	})
	b, at = next()
	shoulder := w.AddBall(w.Ground(), b, at, xy(0, -1), phys3.JointDef{Cone: phys3.Some(0.3), ConeZ: phys3.Some(0.9), Spring: phys3.Spring{Hertz: 2}})
	shoulder.SetTargetRotation(turn(0.4))
}

func describeOwnJoint(s record.Subject, j phys3.Joint) {
	if j.Type() == phys3.BallJoint {
		if target, given := j.TargetRotation(); given {
			s.Note("TargetRotation", exact, target)
		}
	}
}

func compareCells(a, b geom3.Cell) int { return cmp.Or(a.X-b.X, a.Y-b.Y, a.Z-b.Z) }

func describeOwnGeometry(s record.Subject, geometry geom3.Geometry) {
	switch g := geometry.(type) {
	case geom3.Sphere:
		s.Note("Sphere", exact, g.Radius)
	case geom3.Cylinder:
		s.Note("Cylinder", exact, []float64{g.Radius, g.Length})
	case *geom3.Hull:
		s.Note("Hull", exact, g.Vertices())
	case *geom3.Mesh:
		s.Note("Mesh.Vertices", exact, g.Vertices())
		s.Note("Mesh.Triangles", exact, g.Triangles())
	case *geom3.HeightField:
		x, z := g.CellSize()
		s.Note("HeightField.CellSize", exact, []float64{x, z})
		s.Note("HeightField.Rows", exact, len(g.Heights()))
		s.Note("HeightField.Heights", exact, g.Heights())
		s.Note("HeightField.Holes", exact, g.Holes())
	default:
		panic(fmt.Sprintf("a %T has no description", g))
	}
}

func moments() geom3.Angular { return geom3.V(0.3, 0.4, 0.5) }
