package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// MaxPoints is the most points that a manifold holds.
const MaxPoints = 4

// Point is one place where two shapes touch or nearly touch. On a capsule it lies one radius along the normal from
// a point of the axis, so at the higher end of a tilted capsule it is on the end ball but inside the capsule.
type Point struct {
	OnA geom3.Vec // on a's surface, in world axes, relative to a's position; b's point is OnA + Gap*Normal
	Gap float64   // negative when overlapping
	ID  uint32    // stable while the same features meet
}

// Manifold is the contact between two shapes.
type Manifold struct {
	Normal geom3.Vec // unit, in world axes, from a to b; a separating axis when Count is 0
	Gap    float64   // the least gap of the points; when Count is 0, the gap between the shapes along Normal
	Count  int
	Points [MaxPoints]Point
}

func (m *Manifold) setApart(normal vec, gap float64) { m.Normal, m.Gap, m.Count = normal, gap, 0 }

func (m *Manifold) setPoint(normal, onA vec, gap float64) {
	m.Normal, m.Gap, m.Count = normal, gap, 1
	m.Points[0] = Point{OnA: onA, Gap: gap, ID: idClosest}
}

// The lowest two bits of an ID say how its point arose, and the next whose face was clipped against.
const (
	idClosest  = iota // the closest or deepest point, wherever that is
	idVertex          // a vertex over the face
	idCrossing        // an edge that crosses the border of the face
	idCorner          // a corner of the face itself
	idFlipped
)

func pointID(how uint32, feature, side int32) uint32 {
	return (uint32(feature)<<14+uint32(side))<<3 | how
}

// Cache remembers what Collide learnt about a pair, to make the next call quicker and its choices steadier.
// The zero Cache knows nothing. A stale one costs time but does no harm.
type Cache struct{ bits uint64 }

// What a cache holds, in its lowest bits.
const (
	cachedAxis  = iota + 1 // a direction in world axes
	cachedFaceA            // the index of a face
	cachedFaceB
	cachedEdges // the index of an edge on each shape
)

func (c Cache) kind() uint64 { return c.bits & 15 }

func (c Cache) indices() (first, second int32) {
	return int32(c.bits >> 4 & (1<<30 - 1)), int32(c.bits >> 34)
}

func cacheIndices(kind uint64, first, second int32) Cache {
	return Cache{kind | uint64(first)<<4 | uint64(second)<<34}
}

// cacheAxis rounds a unit vector to 20 bits a component, by adding a number so large that they become the lowest bits.
func cacheAxis(axis vec) Cache {
	pack := func(x float64) uint64 { return math.Float64bits(float64(x*(1<<19-1))+0x1.8p52) & (1<<20 - 1) }
	return Cache{cachedAxis | pack(axis.X)<<4 | pack(axis.Y)<<24 | pack(axis.Z)<<44}
}

// axis is of unit length only to about six digits.
func (c Cache) axis() vec {
	bits := int64(c.bits)
	return vec{X: float64(bits << 40 >> 44), Y: float64(bits << 20 >> 44), Z: float64(bits >> 44)}.Scale(1.0 / (1<<19 - 1))
}
