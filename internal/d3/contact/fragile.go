//carom:derive

package contact

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/tuning"
)

// A fragile shape gives at most some impulse to one blow. Only the impact pass knows the whole of a blow, so it decides.
// A pair that gave way is pierced: its shapes pass through each other until a step ends with them apart.

// MaxImpulse returns the most that a pair gives to one blow, in N·s: the smaller. A character moves by casts, which
// every shape stops, so its pairs have no bound.
func (cs *Set) MaxImpulse(a, b *store.Shape) optional.Float {
	if !a.Fragile && !b.Fragile || cs.st.Bodies[a.Body].Character|cs.st.Bodies[b.Body].Character != 0 {
		return optional.Float{}
	}
	return optional.Float{Value: fmath.Min(a.Def.MaxImpulse.Or(math.Inf(1)), b.Def.MaxImpulse.Or(math.Inf(1))), Set: true}
}

// mayGiveWay reports whether the blow that a fragile pair is closing on may be more than it gives.
func (cs *Set) mayGiveWay(v *view, patch *solver.Patch) bool {
	most := cs.MaxImpulse(v.a, v.b)
	if !most.Set || patch.Gap < -patch.Slop*tuning.MarginPerSlop { // only the solver resolves penetration
		return false
	}
	dt, travel := cs.st.DT, 0.0
	for i := range patch.Count {
		travel = fmath.Max(travel, float64(v.closingSpeed(patch, i)*dt))
	}
	if travel <= float64(v.size*tuning.CreepPerSize) {
		return false // a load that rests is no blow
	}
	if cs.deps.Host.IsLinked(v.a.Body) || cs.deps.Host.IsLinked(v.b.Body) {
		return travel > v.fall // its joints may bring any mass
	}
	change := (travel + v.fall) / dt * (1 + MixRestitution(v.a, v.b, v.part))
	return change > most.Value*(v.bodyA.InverseMass+v.bodyB.InverseMass)
}

// Pierce has two shapes pass through each other.
func (cs *Set) Pierce(a, b int32) {
	cs.st.Pierced.Add(a, b)
	cs.Expire(cs.st.Shapes[b].Body)
}

// ReleasePierced makes those pierced pairs solid again that have parted.
func (cs *Set) ReleasePierced() {
	cs.st.Pierced = slices.DeleteFunc(cs.st.Pierced, func(pair [2]int32) bool {
		a, b, solid := cs.SolidPair(pair[0], pair[1])
		shapeA, shapeB := &cs.st.Shapes[a], &cs.st.Shapes[b]
		if !solid || !shapeA.InPlay || !shapeB.InPlay {
			return true
		}
		return (cs.st.BodyOf(a).Awake() || cs.st.BodyOf(b).Awake()) && cs.haveParted(shapeA, shapeB)
	})
}

// haveParted reports whether the shapes of a pair are farther apart than at a time of impact.
func (cs *Set) haveParted(a, b *store.Shape) bool {
	poseA, poseB := cs.st.PoseOf(a), cs.st.PoseOf(b)
	return !a.Form.Within(&poseA, &b.Form, &poseB, float64(cs.PairSize(a, b)*tuning.SlopPerSize))
}
