// Package collide measures convex shapes and finds how they meet: contacts, distances, rays and casts.
// Nothing in it allocates or keeps state, so any number of goroutines may call it.
//
// Spheres, planes and pairs of capsules or of boxes have closed forms. Other pairs first try the feature that met last
// time. Failing that they find the axis of least overlap or greatest gap (GJK when apart; a pruned separating-axis test
// or EPA when overlapping), and then clip the features that face each other along it.
package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Shares of the slop.
const (
	favorShare = 1.0 / 4   // how much worse a face axis may be and still be chosen; twice this for the cached one
	padShare   = 1.0 / 8   // how far faces are widened, so that flush borders do not cross by rounding
	mergeShare = 1.0 / 2   // points nearer than this are one
	deeperBy   = 1.0 / 256 // how much deeper a point must be to displace a well-placed one
)

// Collide fills m with the contact between two shapes. If they are within margin of each other there is at least one
// point, and no point has a greater gap than margin. Two planes never meet.
//
// For steadiness it prefers faces to edges and the cached feature to a new one, which can shift gaps and points by
// less than slop. A smaller slop gives a more exact answer.
func Collide(a *Shape, poseA *geom3.Pose, b *Shape, poseB *geom3.Pose, margin, slop float64, cache *Cache, m *Manifold) {
	if a.Kind < b.Kind {
		Collide(b, poseB, a, poseA, margin, slop, cache, m)
		m.exchange(poseB.Position.Sub(poseA.Position))
		return
	}
	switch {
	case !poseB.Position.Sub(poseA.Position).IsFinite():
		m.setApart(vec{Y: 1}, math.Inf(1))
	case b.Kind == Sphere || b.Kind == Plane:
		s := Distance(a, poseA, b, poseB)
		m.setPoint(s.Normal, s.OnA, s.Distance)
		if !(s.Distance <= margin) || b.Kind == Plane {
			m.Count = 0
		}
	case cache.kind() == cachedAxis && stillApart(a, poseA, b, poseB, cache.axis(), margin, m):
	default:
		var c contact // filled in place, as copying a large literal stalls the processor
		c.a, c.b, c.poseA, c.poseB = a, b, poseA, poseB
		c.margin, c.slop, c.cache, c.m = margin, slop, cache, m
		c.setRelative(poseA, poseB)
		c.find()
	}
}

// stillApart reports whether the shapes are more than margin apart along a world axis, and if so says it in m.
func stillApart(a *Shape, poseA *geom3.Pose, b *Shape, poseB *geom3.Pose, axis vec, margin float64, m *Manifold) bool {
	// A cached axis is so nearly unit that a short series can stand in for a root and a division.
	excess := axis.LenSq() - 1
	scale := 1 + float64(excess*(float64(0.375*excess)-0.5))
	gap := poseB.Position.Sub(poseA.Position).Dot(axis)
	gap -= a.coreExtent(poseA.Rotation.Unapply(axis)) + b.coreExtent(poseB.Rotation.Unapply(axis.Neg()))
	gap = float64(gap*scale) - a.radius - b.radius
	m.setApart(axis.Scale(scale), gap)
	return gap > margin && math.Abs(excess) < 1e-5 && a.Kind != Plane
}

// pair is two shapes, seen from the first. Its methods work on their cores and leave out the radii.
type pair struct {
	a, b      *Shape
	frame             // of b
	tolerance float64 // m by which a search may fall short, besides rounding
}

// witness is the closest or deepest pair of points of two cores: onA and onA + gap*normal.
type witness struct {
	normal, onA vec
	gap         float64
}

func (w *witness) onB() vec { return w.onA.AddScaled(w.normal, w.gap) }

// lowestOfB returns the point of b that is farthest against a direction.
func (p *pair) lowestOfB(dir vec) vec { return p.apply(p.b.coreSupport(p.unrotate(dir.Neg()))) }

// contact is one call of Collide in progress.
type contact struct {
	pair
	poseA, poseB *geom3.Pose
	margin, slop float64
	flipped      bool // a and b are exchanged, to clip against a face of the caller's b
	cache        *Cache
	m            *Manifold
}

func (c *contact) favor() float64 { return float64(c.slop * favorShare) }

// coreMargin is the margin between the cores.
func (c *contact) coreMargin() float64 { return c.margin + c.a.radius + c.b.radius }

// exchange swaps a and b. What is written to the manifold and the cache keeps the caller's order.
func (c *contact) exchange() {
	c.a, c.b, c.poseA, c.poseB = c.b, c.a, c.poseB, c.poseA
	c.flipped = !c.flipped
	c.invert()
}

func (c *contact) find() {
	switch {
	case c.a.Kind == Plane:
		c.onPlane()
	case c.a.Kind == Triangle:
		c.onTriangle()
	case c.a.Kind == Capsule:
		if w := c.capsules(); !c.reportIfApart(&w) {
			c.alongEdges(&w, feature{}, feature{})
		}
	case c.a.Kind == Box && c.b.Kind == Box:
		if !c.boxes() {
			c.search()
		}
	case !c.reuse():
		c.search()
	}
}

func (c *contact) onPlane() {
	normal := c.a.half
	under := c.lowestOfB(normal)
	w := witness{normal: normal, gap: under.Dot(normal)}
	if !(w.gap <= c.coreMargin()) {
		c.reportApart(normal, w.gap)
		return
	}
	w.onA = under.AddScaled(normal, -w.gap)
	var points patch
	c.startPatch(&points)
	c.clip(&points, 0, c.b.featureToward(c.unrotate(normal.Neg())), normal, 0)
	points.offer(w.onA, w.gap)
	c.report(&points, normal)
}

// search finds the contact with no help but a first direction.
func (c *contact) search() {
	start := c.centerLine()
	if c.cache.kind() == cachedAxis {
		start = c.poseA.Rotation.Unapply(c.cache.axis())
	}
	var s simplex
	w, apart := c.closest(&s, start, c.coreMargin())
	if !apart {
		if c.b.poly != nil && c.overlappingPolytopes(w.onA) {
			return
		}
		w = c.deepest(&s)
	}
	if !c.reportIfApart(&w) {
		c.spread(&w)
	}
}

// reportIfApart reports a witness that is beyond the margin, and remembers its axis.
func (c *contact) reportIfApart(w *witness) bool {
	if w.gap <= c.coreMargin() {
		return false
	}
	c.reportApart(w.normal, w.gap)
	if c.a.Kind != Capsule {
		*c.cache = cacheAxis(c.m.Normal)
	}
	return true
}

func (c *contact) reportApart(normal vec, coreGap float64) {
	if c.flipped {
		normal = normal.Neg()
	}
	c.m.setApart(c.poseA.Rotation.Apply(normal), coreGap-c.a.radius-c.b.radius)
}

// surfaceGap takes the radii off a gap that is within the core margin, without letting rounding carry it past the margin.
func (c *contact) surfaceGap(coreGap float64) float64 {
	return clamp(coreGap-c.a.radius-c.b.radius, -math.MaxFloat64, c.margin)
}

func (c *contact) reportPoint(w *witness) {
	normal := c.poseA.Rotation.Apply(w.normal)
	c.m.setPoint(normal, c.poseA.Rotation.Apply(w.onA).AddScaled(normal, c.a.radius), c.surfaceGap(w.gap))
}

// report writes a patch that is in the frame of a to the manifold.
func (c *contact) report(points *patch, normal vec) {
	var world frame
	world.x, world.y, world.z = c.poseA.Rotation.Axes()
	c.reportIn(&world, points, normal)
}

// reportIn is report for a patch in any frame, given that frame's axes in the world.
func (c *contact) reportIn(world *frame, points *patch, normal vec) {
	points.finish(normal, float64(c.slop*deeperBy))
	m := c.m
	m.Normal, m.Gap, m.Count = world.rotate(normal), c.margin, points.count
	for i := range points.count {
		from, to := &points.points[i], &m.Points[i]
		to.OnA, to.Gap, to.ID = world.rotate(from.OnA).AddScaled(m.Normal, c.a.radius), c.surfaceGap(from.Gap), from.ID
		if to.Gap < m.Gap {
			m.Gap = to.Gap
		}
		if c.flipped {
			to.ID |= idFlipped
		}
	}
	if c.flipped {
		m.exchange(c.poseA.Position.Sub(c.poseB.Position))
	}
}
