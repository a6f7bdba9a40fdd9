//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// A side is one shape of a pair, at the pose where the pair is looked at.
type side struct {
	shape, visitor int32
	pose           *geom3.Pose
	offCourse      bool // its body is not at that pose, as the impact pass looks at it within a step
}

// hasSeams reports whether a shape may have neighbours that cover some of it.
func (w *World) hasSeams(s *shape) bool {
	return w.shapesOf.Len(s.body) > 1 || w.bodies[s.body].kind != Dynamic
}

// mend rids the manifold between a part of shape a and shape b of covered features, and reports whether it changed it.
func (w *World) mend(a, b side, partA *collide.Part, approach *collide.Approach, m *collide.Manifold) bool {
	var ofA, ofB collide.Neighbours
	if w.hasSeams(&w.shapes[a.shape]) {
		ofA = func(spot collide.Spot) (geom3.Vec, bool) { return w.covers(&a, &spot) }
	}
	if w.hasSeams(&w.shapes[b.shape]) {
		ofB = func(spot collide.Spot) (geom3.Vec, bool) { return w.covers(&b, &spot) }
	}
	return collide.CorrectInternalEdges(partA, &collide.Part{Shape: w.shapes[b.shape].form, Pose: *b.pose}, approach, m, ofA, ofB)
}

// facings returns the manifolds between level a and shape b.
func (w *World) facings(g *collide.Gatherer, a, b side, approach *collide.Approach) []collide.Facing {
	var ofB collide.Neighbours
	if w.hasSeams(&w.shapes[b.shape]) {
		ofB = func(spot collide.Spot) (geom3.Vec, bool) { return w.covers(&b, &spot) }
	}
	ofA := func(spot collide.Spot) (geom3.Vec, bool) { return w.covers(&a, &spot) }
	return g.Collide(&w.shapes[a.shape].form, a.pose, &collide.Part{Shape: w.shapes[b.shape].form, Pose: *b.pose}, approach, ofA, ofB)
}

// covers reports whether a spot on a shape is covered by the shape's other parts, or by a shape that moves with it.
// Many workers may call it at once.
func (w *World) covers(own *side, spot *collide.Spot) (normal geom3.Vec, covered bool) {
	s := &w.shapes[own.shape]
	normal, covered = s.form.Covers(own.pose, spot, true)
	if covered {
		return normal, true
	}
	// The lowest neighbour answers, so that no result depends on the form of a tree.
	lowest := int32(math.MaxInt32)
	visit := func(i int32) bool {
		if i < lowest && i != own.shape && w.mayCover(i, own) {
			c := &w.shapes[i]
			pose := w.shapePose(c)
			if own.offCourse {
				pose = own.pose.Mul(w.shapePose(s).Inverse().Mul(pose))
			}
			if c.oneWay && pose.Rotation.Apply(c.def.OneWay).Dot(spot.ToVisitor()) <= 0 {
				return true
			}
			if found, ok := c.form.Covers(&pose, spot, false); ok {
				lowest, normal, covered = i, found, true
			}
		}
		return true
	}

	const fewShapes = 8 // are quicker to try than to look up
	dynamic := w.bodies[s.body].kind == Dynamic
	if dynamic && w.shapesOf.Len(s.body) <= fewShapes {
		for i := range w.shapesOf.All(s.body) {
			visit(i)
		}
		return normal, covered
	}
	for _, plane := range w.broad.Planes() {
		visit(plane)
	}
	trees := w.broad.Trees()
	for i := range trees {
		trees[i].Visit(spot.Bounds(), visit)
	}
	return normal, covered
}

// mayCover reports whether a shape moves with one side of a pair, and is solid to the other.
func (w *World) mayCover(index int32, own *side) bool {
	c, s := &w.shapes[index], &w.shapes[own.shape]
	if c.body != s.body {
		a, b := &w.bodies[s.body], &w.bodies[c.body]
		if a.kind == Dynamic || b.kind == Dynamic || a.spin != b.spin || a.velocityAt(b.center) != b.velocity {
			return false
		}
	}
	_, _, solid := w.solidPair(index, own.visitor)
	return solid && c.inPlay
}
