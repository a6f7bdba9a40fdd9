//carom:derive

package contact

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Side is one shape of a pair, at the pose where the pair is looked at.
type Side struct {
	Shape, Visitor int32
	Pose           *geom3.Pose
	MidStep        bool              // its body is not at that pose, as the impact pass looks at it within a step
	GaveWay        *store.ShapePairs // in the replay that is looking, if any
}

// HasSeams reports whether a shape may have neighbours that cover some of it, and so have internal edges.
func (cs *Set) HasSeams(s *store.Shape) bool {
	b := &cs.st.Bodies[s.Body]
	return b.Type != store.Dynamic || (b.Compound || !b.Awake()) && cs.st.ShapesOf.Len(s.Body) > 1 // the flags are in the cache
}

// CorrectInternalEdges rids the manifold between a part of shape a and shape b of covered features, and reports whether it changed it.
func (cs *Set) CorrectInternalEdges(a, b Side, partA *collide.Part, approach *collide.Approach, m *collide.Manifold) bool {
	var ofA, ofB collide.Neighbours
	shapeA, shapeB, deepest := &cs.st.Shapes[a.Shape], &cs.st.Shapes[b.Shape], m.Deepest()
	onB := deepest.OnA.AddScaled(m.Normal, deepest.Gap).Add(partA.Pose.Position.Sub(b.Pose.Position))
	if cs.HasSeams(shapeB) && !cs.leads(&b, onB, m.Normal.Neg()) {
		ofB = func(spot collide.Spot) (geom3.Vec, bool) { return cs.covers(&b, &spot) }
	}
	if cs.HasSeams(shapeA) && (ofB != nil || !cs.leads(&a, deepest.OnA, m.Normal)) {
		ofA = func(spot collide.Spot) (geom3.Vec, bool) { return cs.covers(&a, &spot) }
	}
	if ofA == nil && ofB == nil {
		return false
	}
	return collide.CorrectInternalEdges(partA, &collide.Part{Shape: shapeB.Form, Pose: *b.Pose}, approach, m, ofA, ofB)
}

// isSmallCompound reports whether a body is dynamic, and has so few shapes that they are quicker to try than to look up.
func (cs *Set) isSmallCompound(body int32) bool {
	const fewShapes = 8
	return cs.st.IsDynamic(body) && cs.st.ShapesOf.Len(body) <= fewShapes
}

// leads reports whether no other part of a small compound reaches further along a normal than a point, which is relative to
// the side's position. The normal is then one of the whole body, so nothing needs correcting.
func (cs *Set) leads(own *Side, point, normal geom3.Vec) bool {
	st, s := cs.st, &cs.st.Shapes[own.Shape]
	if !cs.isSmallCompound(s.Body) {
		return false
	}
	// In the body's frame.
	top := point.Dot(normal) + float64(s.Size*(tuning.SlopPerSize*tuning.SeamSlope))
	normal = own.Pose.Rotation.Unapply(normal)
	if s.Offset {
		normal = s.Def.Pose.Rotation.Apply(normal)
		top += s.Def.Pose.Position.Dot(normal)
	}
	for i := st.ShapesOf.First(s.Body); i != chain.End; i = st.ShapesOf.Next(i) {
		if c := &st.Shapes[i]; i != own.Shape && c.Def.Pose.Position.Dot(normal)+c.Form.Extent(c.Def.Pose.Rotation.Unapply(normal)) > top {
			return false
		}
	}
	return true
}

// LevelManifolds returns the manifolds between level a and shape b. They hold until the gatherer is used again.
// The gap is that of [collide.Gatherer.Collide].
func (cs *Set) LevelManifolds(g *collide.Gatherer, a, b Side, approach *collide.Approach, farthest float64) (facings []collide.Facing, gap float64) {
	var ofB collide.Neighbours
	if cs.HasSeams(&cs.st.Shapes[b.Shape]) {
		ofB = func(spot collide.Spot) (geom3.Vec, bool) { return cs.covers(&b, &spot) }
	}
	ofA := func(spot collide.Spot) (geom3.Vec, bool) { return cs.covers(&a, &spot) }
	return g.Collide(&cs.st.Shapes[a.Shape].Form, a.Pose, &collide.Part{Shape: cs.st.Shapes[b.Shape].Form, Pose: *b.Pose}, approach, farthest, ofA, ofB)
}

// covers reports whether a spot on a shape is covered by the shape's other parts, or by a shape that moves with it.
// Many workers may call it at once.
func (cs *Set) covers(own *Side, spot *collide.Spot) (normal geom3.Vec, covered bool) {
	st := cs.st
	s := &st.Shapes[own.Shape]
	normal, covered = s.Form.Covers(own.Pose, spot, true)
	if covered {
		return normal, true
	}
	// The lowest neighbour answers, so that no result depends on the form of a tree.
	lowest := int32(math.MaxInt32)
	visit := func(i int32) bool {
		if i < lowest && i != own.Shape && cs.mayCover(i, own) {
			c := &st.Shapes[i]
			pose := st.PoseOf(c)
			if own.MidStep {
				pose = own.Pose.Mul(st.PoseOf(s).Inverse().Mul(pose))
			}
			if c.OneWay && pose.Rotation.Apply(c.Def.OneWay).Dot(spot.ToVisitor()) <= 0 {
				return true
			}
			if found, ok := c.Form.Covers(&pose, spot, false); ok {
				lowest, normal, covered = i, found, true
			}
		}
		return true
	}
	if cs.isSmallCompound(s.Body) {
		for i := range st.ShapesOf.All(s.Body) {
			visit(i)
		}
	} else {
		st.Broad.VisitUnburied(cs.whereStored(own, spot.Bounds()), visit)
	}
	return normal, covered
}

// whereStored carries a box on one side's body to the pose that the store has for it. The broad phase surely has a
// dynamic body's shapes there, and may not have them where an impact has sent it.
func (cs *Set) whereStored(own *Side, box geom3.Bounds) geom3.Bounds {
	s := &cs.st.Shapes[own.Shape]
	if !own.MidStep || !cs.st.IsDynamic(s.Body) {
		return box
	}
	center := cs.st.PoseOf(s).Apply(own.Pose.Unapply(box.Center()))
	return geom3.Bounds{Min: center, Max: center}.Grow(box.Size().Len() / 2)
}

// mayCover reports whether a shape moves with one side of a pair, and is solid to the other.
func (cs *Set) mayCover(index int32, own *Side) bool {
	c, s := &cs.st.Shapes[index], &cs.st.Shapes[own.Shape]
	if c.Body != s.Body {
		a, b := &cs.st.Bodies[s.Body], &cs.st.Bodies[c.Body]
		if a.Type == store.Dynamic || b.Type == store.Dynamic || a.Spin != b.Spin || a.VelocityAt(b.Center) != b.Velocity {
			return false
		}
	}
	_, _, solid := cs.SolidPair(index, own.Visitor)
	return solid && c.InPlay && !cs.IsPierced(index, own.Visitor, own.GaveWay)
}

// IsPierced reports whether two shapes pass through each other: since an earlier step, or as they are among those that gave way in
// this one, which may be nil.
func (cs *Set) IsPierced(a, b int32, gaveWay *store.ShapePairs) bool {
	return cs.st.Pierced.Has(a, b) || gaveWay != nil && gaveWay.Has(a, b)
}
