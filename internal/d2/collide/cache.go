package collide

import (
	"math"

	"github.com/carom-physics/carom/geom2"
)

// Cache carries what Collide has learnt about a pair to the next call. The zero value knows nothing, and a stale one
// does no harm.
type Cache struct {
	x, y float32 // the world axis that last kept the pair apart
}

// stillApart reports whether the cached axis keeps two shapes more than margin apart, and if so says it in m.
func (c *Cache) stillApart(a *Shape, poseA *geom2.Pose, b *Shape, poseB *geom2.Pose, margin float64, m *Manifold) bool {
	axis := geom2.V(float64(c.x), float64(c.y))
	axis = axis.Scale(1.5 - float64(0.5*axis.LenSq())) // a step of Newton's method restores unit length
	inA, inB := poseA.Rotation.Unapply(axis), poseB.Rotation.Unapply(axis)
	gap := axis.Dot(poseB.Position.Sub(poseA.Position)) - (a.radius + b.radius)
	if a.form == rectangle && b.form == rectangle {
		gap -= inA.Abs().Dot(a.half) + inB.Abs().Dot(b.half)
	} else {
		gap -= a.coreExtent(inA) + b.coreExtent(inB.Neg())
	}
	m.Normal, m.Gap, m.Count = axis, gap, 0
	return gap > margin
}

// coreExtent returns how far the core of any shape but a plane reaches along a local unit vector.
func (s *Shape) coreExtent(dir geom2.Vec) float64 {
	switch s.Kind {
	case Polygon:
		return -leastHeight(s.polygon.Corners(), dir.Neg())
	case Segment:
		return max(s.a.Dot(dir), s.b.Dot(dir))
	}
	return dir.Abs().Dot(s.half)
}

// leastHeight returns the least distance of any corner along dir.
func leastHeight(corners []corner, dir geom2.Vec) float64 {
	height := math.Inf(1)
	for i := range corners {
		height = min(height, corners[i].At.Dot(dir))
	}
	return height
}
