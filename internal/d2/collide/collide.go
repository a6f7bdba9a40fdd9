package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// MaxPoints is the most points that a manifold has.
const MaxPoints = 2

// Point is one point of contact between shapes a and b.
type Point struct {
	OnA geom2.Vec // on a's surface, in world axes, relative to a's position; b's point is OnA + Gap*Normal
	Gap float64   // negative when overlapping
	ID  uint32    // the same while the same features meet
}

// set stores field by field. Go would build a whole Point on the stack and copy it in wider pieces, which stalls.
func (p *Point) set(onA geom2.Vec, gap float64, id uint32) { p.OnA, p.Gap, p.ID = onA, gap, id }

// Manifold is the contact between shapes a and b.
type Manifold struct {
	Normal geom2.Vec // unit, in world axes, from a to b; a separating axis when Count is 0
	Gap    float64   // the least gap of the points; when Count is 0, the gap along Normal
	Count  int
	Points [MaxPoints]Point
}

// Separation is where shapes a and b come nearest, or overlap deepest.
type Separation struct {
	Distance float64   // negative when overlapping
	Normal   geom2.Vec // unit, in world axes, from a to b
	OnA      geom2.Vec // as in Point
}

// Collide sets m to the contact between two shapes. It has at least one point if they are at most margin apart, and no
// point whose gap is greater. Points less than slop apart count as one, and so do corners: they meet along the normal
// of a face. Two planes never meet.
func Collide(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin, slop float64, cache *Cache, m *Manifold) {
	switch {
	case a.form == point || b.form == point:
		collideBall(a, poseA, b, poseB, margin, m)
	case a.form == halfPlane || b.form == halfPlane:
		collidePlane(a, poseA, b, poseB, margin, slop, m)
	case *cache == Cache{} || !cache.stillApart(a, poseA, b, poseB, margin, m):
		collideFaces(a, poseA, b, poseB, margin, slop, m)
		*cache = (Cache{})
		if m.Count == 0 {
			cache.x, cache.y = float32(m.Normal.X), float32(m.Normal.Y)
		}
	}
}

// collideFaces serves the pairs in which both cores have faces.
func collideFaces(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin, slop float64, m *Manifold) {
	var f facing
	var near bool
	if a.form == rectangle && b.form == rectangle {
		near = f.ofRectangles(a, poseA, b, poseB, margin)
	} else {
		near = f.ofOutlines(a, poseA, b, poseB, margin)
	}
	if near {
		f.contact(a.radius, b.radius, margin, slop, m)
	} else {
		m.Normal, m.Gap, m.Count = f.fromA(f.normal), f.separation-(a.radius+b.radius), 0
	}
}

// collidePlane serves a plane and any shape whose core is not a point.
func collidePlane(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin, slop float64, m *Manifold) {
	if a.form == b.form {
		m.Normal, m.Gap, m.Count = poseA.Rotation.Apply(a.normal()), math.Inf(1), 0
		return
	}
	var f facing
	f.ofPlane(a, poseA, b, poseB)
	f.contact(a.radius, b.radius, margin, slop, m)
}

// Distance returns the exact separation of two shapes, apart or overlapping. That of two planes is +Inf.
func Distance(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose) Separation {
	var m Manifold
	Collide(a, poseA, b, poseB, math.Inf(1), 0, &Cache{}, &m)
	return Separation{m.Gap, m.Normal, m.Deepest().OnA}
}

// RoughDistance is Distance, which needs no search in the plane, and so no tolerance.
func RoughDistance(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, _ float64) Separation {
	return Distance(a, poseA, b, poseB)
}

// collideBall serves the pairs in which either core is a point. They have one contact point, whose ID never changes.
func collideBall(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64, m *Manifold) {
	offset := poseB.Position.Sub(poseA.Position)
	var normal, onA geom2.Vec
	var gap float64
	switch a.form {
	case b.form:
		normal, gap = direction(offset)
		gap -= a.radius + b.radius
		onA = normal.Scale(a.radius)
	case point:
		normal, gap = b.nearest(poseB.Rotation.Unapply(offset.Neg()))
		normal, gap = poseB.Rotation.Apply(normal).Neg(), gap-a.radius
		onA = normal.Scale(a.radius)
	default:
		normal, gap = a.nearest(poseA.Rotation.Unapply(offset))
		normal = poseA.Rotation.Apply(normal)
		onA, gap = offset.AddScaled(normal, -gap), gap-b.radius
	}
	m.Normal, m.Gap, m.Count = normal, gap, int(bit(gap <= margin))
	m.Points[0].set(onA, gap, 0)
}
