package view

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	dimensions2D = 2
	blastRays2D  = 120
	sides2D      = 48
)

// Camera2D places the camera. The zero value looks at the whole scene.
type Camera2D struct {
	// Frame is the box to fit in view; zero means all shapes and particles, but for those that have left the rest far behind.
	Frame geom2.Bounds
	// Follow is a body for the camera to move with. Frame is then measured from that body.
	Follow phys2.Body
	// Y says which way y points on the page, until the user flips it.
	Y YAxis
}

// A YAxis says which way up a 2D world is drawn.
type YAxis uint8

// The ways up.
const (
	// YByGravity is YDown if the first gravity that the viewer sees points mainly along +y, and otherwise YUp.
	YByGravity YAxis = iota
	// YUp is as in a graph.
	YUp
	// YDown is as in pixel coordinates.
	YDown
)

func (c Camera2D) shot(gravity wire.Vec) wire.Shot {
	return wire.Shot{
		Frame: corners2D(c.Frame), Follow: bodyNumber(uint64(c.Follow.ID())),
		YDown: c.Y == YDown || c.Y == YByGravity && gravity[1] > math.Abs(gravity[0]),
	}
}

// Pointer2D is where the mouse or a finger is in a 2D world.
type Pointer2D struct {
	// Point is in the world's frame.
	Point geom2.Vec
	// Primary is the left button or one finger, and Secondary the right button or two fingers.
	Primary, Secondary bool
}

func pointerOn2D(ray wire.Ray, primary, secondary bool) Pointer2D {
	return Pointer2D{unpack2D(ray.Point), primary, secondary}
}

func pack2D(v geom2.Vec) wire.Vec        { return wire.Vec{v.X, v.Y} }
func unpack2D(v wire.Vec) geom2.Vec      { return geom2.V(v[0], v[1]) }
func angles2D(a geom2.Angular) []float64 { return []float64{a} }

func steadied2D(spin geom2.Angular) geom2.Angular { return spin * gripSpinKept }

func quat2D(r geom2.Rot) (q [4]float64) {
	q[2], q[3] = math.Sincos(r.Angle() / 2)
	return q
}

var unitBall2D, unitBox2D geom2.Geometry = geom2.Circle{Radius: 1}, geom2.Box{Size: geom2.V(2, 2)}

// model2D returns the geometry whose mesh draws some other, and what to scale it by.
func model2D(geometry geom2.Geometry) (form, geom2.Geometry, wire.Vec) {
	switch g := geometry.(type) {
	case geom2.Circle:
		return formBall, unitBall2D, wire.Vec{g.Radius, g.Radius, g.Radius}
	case geom2.Box:
		return formBox, unitBox2D, wire.Vec{g.Size.X / 2, g.Size.Y / 2, 1}
	case geom2.Capsule:
		return formCapsule, geom2.Capsule{Radius: 1, Length: g.Length / g.Radius}, wire.Vec{g.Radius, g.Radius, g.Radius}
	case geom2.Plane:
		return formPlane, geometry, wire.Vec{1, 1, 1}
	default:
		return formOther, geometry, wire.Vec{1, 1, 1}
	}
}

func wheelSolid2D(radius, _ float64) (geom2.Geometry, geom2.Rot) {
	return geom2.Circle{Radius: radius}, geom2.Rot{}
}

// appendMesh2D appends flat triangles. The z of a vertex is its depth below the nearest edge, and its normal is
// that edge's. A negative z marks a vertex of a line, which the page moves a few pixels along the normal.
func appendMesh2D(b *wire.Buffer, geometry geom2.Geometry) {
	for contour := range geom2.Contours(geometry, sides2D) {
		switch plane, ok := geometry.(geom2.Plane); {
		case ok:
			appendGround(b, contour.Points, plane.Normal.Unit())
		case contour.Solid:
			appendSolid(b, contour.Points)
		default:
			appendStroke(b, contour.Points)
		}
	}
}

func appendSolid(b *wire.Buffer, points []geom2.Vec) {
	var middle geom2.Vec
	for _, point := range points {
		middle = middle.AddScaled(point, 1/float64(len(points)))
	}
	for i, from := range points {
		to := points[(i+1)%len(points)]
		outward := from.Sub(to).Perp().Unit()
		b.Vertex(wire.Vec{middle.X, middle.Y, from.Sub(middle).Dot(outward)}, pack2D(outward))
		b.Vertex(pack2D(from), pack2D(outward))
		b.Vertex(pack2D(to), pack2D(outward))
	}
}

func appendGround(b *wire.Buffer, corners []geom2.Vec, up geom2.Vec) {
	for _, i := range [...]int{0, 1, 2, 0, 2, 3} {
		b.Vertex(wire.Vec{corners[i].X, corners[i].Y, max(0, -corners[i].Dot(up))}, pack2D(up))
	}
}

func appendStroke(b *wire.Buffer, points []geom2.Vec) {
	for i, to := range points[1:] {
		from := points[i]
		left := to.Sub(from).Perp().Unit()
		ends, sides := [...]geom2.Vec{from, to, to, from, to, from}, [...]float64{-1, -1, 1, -1, 1, 1}
		for j, end := range ends {
			b.Vertex(wire.Vec{end.X, end.Y, -1}, pack2D(left.Scale(sides[j])))
		}
	}
}

// outline2D draws a convex geometry that only this dimension has.
func outline2D(geometry geom2.Geometry, line func(from, to geom2.Vec)) {
	switch g := geometry.(type) {
	case geom2.Circle:
		ballOutline2D(geom2.Vec{}, g.Radius, line)
	case *geom2.Polygon:
		corners := g.Vertices()
		for i, from := range corners {
			to := corners[(i+1)%len(corners)]
			out := geom2.V(to.Y-from.Y, from.X-to.X).Unit().Scale(g.Radius())
			line(from.Add(out), to.Add(out))
			if g.Radius() > 0 {
				ballOutline2D(from, g.Radius(), line)
			}
		}
	}
}
