//carom:derive

package contact

import (
	"cmp"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

// MixDirectedFriction returns the friction of a pair along the direction in which it slides most easily, and its keel:
// the direction square to that, times the friction that it has more there. If both shapes have a FrictionAxis, the
// one that makes the greater difference counts, and the other has its lesser friction along all directions.
// It also reports whether that one is b.
func MixDirectedFriction(a, b *store.Shape, part int64, poseA, poseB *geom3.Pose, normal geom3.Vec) (friction float64, keel geom3.Vec, ofSecond bool) {
	ofA, ofB := a.MaterialAt(part), b.Def
	rule := cmp.Or(ofA.FrictionMix.Against(ofB.FrictionMix), store.MixGeometric)
	leastA, mostA, hardA := frictionRange(ofA, poseA, normal)
	leastB, mostB, hardB := frictionRange(ofB, poseB, normal)
	friction = rule.Apply(leastA, leastB)
	moreA, moreB := rule.Apply(mostA, leastB)-friction, rule.Apply(leastA, mostB)-friction
	if moreA > moreB {
		return friction, hardA.Scale(moreA), false
	}
	return friction, hardB.Scale(moreB), true
}

// frictionRange returns the least and the most friction of a surface in the plane of a contact, and the direction of the most.
// An axis that leans out of the plane counts by the square of its cosine.
func frictionRange(d *store.ShapeDef, pose *geom3.Pose, normal geom3.Vec) (least, most float64, hardest geom3.Vec) {
	across := d.Friction.Or(store.DefaultFriction)
	if d.FrictionAxis == (geom3.Vec{}) {
		return across, across, geom3.Vec{}
	}
	axis := space.Without(pose.Rotation.Apply(d.FrictionAxis.Unit()), normal)
	along := max(across+float64((d.AxisFriction-across)*axis.LenSq()), 0)
	switch {
	case space.Dimensions == 2:
		return along, along, geom3.Vec{}
	case along > across:
		return across, along, axis.Unit()
	}
	return along, across, space.Swing(space.Twist(normal), axis).Unit()
}
