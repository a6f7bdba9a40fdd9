package view

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	dimensions3D = 3
	blastRays3D  = 300
	// sides3D is how finely round shapes are cut. Their shading is smooth at any number.
	sides3D = 32
)

// Camera3D places the camera. The zero value looks at the whole scene, from the front right and a little above.
type Camera3D struct {
	// Frame is the box to fit in view; zero means all shapes and particles, but for those that have left the rest far behind.
	Frame geom3.Bounds
	// From points from what the camera looks at to the camera. The page's up is +y.
	From geom3.Vec
	// Spin makes the camera circle, in rad/s.
	Spin float64
	// Follow is a body for the camera to move with. Frame is then measured from that body.
	Follow phys3.Body
	// Ride turns the camera to stay behind that body.
	Ride bool
}

func (c Camera3D) shot(wire.Vec) wire.Shot {
	return wire.Shot{
		Frame: corners3D(c.Frame), From: pack3D(c.From).Point(), Spin: wire.Number(c.Spin),
		Follow: bodyNumber(uint64(c.Follow.ID())), Ride: c.Ride,
	}
}

// Pointer3D is where the mouse or a finger is in a 3D world.
type Pointer3D struct {
	// From and To are the ends of the line of sight through it, for [phys3.World.CastRay].
	From, To geom3.Vec
	// Point is on that line, as deep as what the camera looks at.
	Point geom3.Vec
	// Primary is the left button or one finger, and Secondary the right button or two fingers.
	Primary, Secondary bool
}

func pointerOn3D(ray wire.Ray, primary, secondary bool) Pointer3D {
	return Pointer3D{unpack3D(ray.From), unpack3D(ray.To), unpack3D(ray.Point), primary, secondary}
}

func pack3D(v geom3.Vec) wire.Vec        { return wire.Vec{v.X, v.Y, v.Z} }
func unpack3D(v wire.Vec) geom3.Vec      { return geom3.V(v[0], v[1], v[2]) }
func angles3D(a geom3.Angular) []float64 { return []float64{a.X, a.Y, a.Z} }

func steadied3D(spin geom3.Angular) geom3.Angular { return spin.Scale(gripSpinKept) }

func quat3D(r geom3.Rot) (q [4]float64) {
	q[0], q[1], q[2], q[3] = r.Quat()
	return q
}

var unitBall3D, unitBox3D, unitCylinder geom3.Geometry = geom3.Sphere{Radius: 1}, geom3.Box{Size: geom3.V(2, 2, 2)},
	geom3.Cylinder{Radius: 1, Length: 2}

// model3D returns the geometry whose mesh draws some other, and what to scale it by.
func model3D(geometry geom3.Geometry) (form, geom3.Geometry, wire.Vec) {
	switch g := geometry.(type) {
	case geom3.Sphere:
		return formBall, unitBall3D, wire.Vec{g.Radius, g.Radius, g.Radius}
	case geom3.Box:
		return formBox, unitBox3D, pack3D(g.Size.Scale(0.5))
	case geom3.Cylinder:
		return formCylinder, unitCylinder, wire.Vec{g.Radius, g.Length / 2, g.Radius}
	case geom3.Capsule:
		return formCapsule, geom3.Capsule{Radius: 1, Length: g.Length / g.Radius}, wire.Vec{g.Radius, g.Radius, g.Radius}
	case geom3.Plane:
		return formPlane, geometry, wire.Vec{1, 1, 1}
	default:
		return formOther, geometry, wire.Vec{1, 1, 1}
	}
}

// wheelSolid3D returns the geometry that draws a wheel, and its rotation on that.
func wheelSolid3D(radius, width float64) (geom3.Geometry, geom3.Rot) {
	return geom3.Cylinder{Radius: radius, Length: width}, geom3.Quat(1, 0, 0, 1)
}

func appendMesh3D(b *wire.Buffer, geometry geom3.Geometry) {
	for facet := range geom3.Facets(geometry, sides3D) {
		for i, corner := range facet.Corners {
			b.Vertex(pack3D(corner), pack3D(facet.Normals[i]))
		}
	}
}

// outline3D draws a convex geometry that only this dimension has.
func outline3D(geometry geom3.Geometry, line func(from, to geom3.Vec)) {
	switch g := geometry.(type) {
	case geom3.Sphere:
		ballOutline3D(geom3.Vec{}, g.Radius, line)
	case geom3.Cylinder:
		circle3D(geom3.Vec{Y: g.Length / 2}, g.Radius, 0, 2, line)
		circle3D(geom3.Vec{Y: -g.Length / 2}, g.Radius, 0, 2, line)
		rodSides3D(g.Radius, g.Length, line)
	case *geom3.Hull:
		corners := g.Vertices()
		for _, face := range g.Faces() {
			for i, from := range face {
				if to := face[(i+1)%len(face)]; from < to { // each edge is in two faces
					line(corners[from], corners[to])
				}
			}
		}
	}
}
