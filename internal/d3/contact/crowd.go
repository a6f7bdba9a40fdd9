//carom:derive

package contact

import (
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// The impact pass resolves impacts one at a time. In a crowd that would cost much and show nothing.

// packed reports whether a shape is on a dynamic body that has many contacts.
func (cs *Set) packed(shape int32) bool {
	return cs.Of.Len(shape) >= tuning.Crowd && cs.st.BodyOf(shape).Type == store.Dynamic
}

// inPile reports whether every dynamic shape of a pair is packed.
func (cs *Set) inPile(a, b int32) bool {
	return cs.packed(b) && (cs.packed(a) || cs.st.BodyOf(a).Type != store.Dynamic)
}

// Neighbours counts a shape's contacts, and the dynamic shapes that are near it.
func (cs *Set) Neighbours(shape int32) int { return int(cs.neighbours[shape]) + cs.Of.Len(shape) }

// crowded reports whether a shape is packed, or else is slow and has many others close by. Jointed bodies count too:
// a ragdoll that met the floor one impact at a time would hand each from limb to limb for ever.
func (cs *Set) crowded(shape int32) bool {
	s, dt := &cs.st.Shapes[shape], cs.st.DT
	if cs.packed(shape) || cs.deps.Host.IsLinked(s.Body) {
		return true
	}
	if cs.Neighbours(shape) < tuning.ThrongPerAxis*space.Dimensions {
		return false
	}
	b, slow := &cs.st.Bodies[s.Body], s.Size
	return b.Type == store.Dynamic && (cs.Of.Len(shape) > 0 || float64(b.Velocity.LenSq()*dt)*dt < slow*slow && float64(space.Len(b.Spin)*dt)*s.CoreReach < slow)
}

// alone reports whether two shapes are each a whole body, with no third dynamic one near. If both are dynamic, nothing holds them either.
func (cs *Set) alone(a, b int32) bool {
	st := cs.st
	single := func(shape int32) bool {
		return st.ShapesOf.Len(st.Shapes[shape].Body) == 1 && cs.neighbours[shape] <= 1
	}
	if !st.IsDynamic(st.Shapes[a].Body) {
		return single(b) && cs.deps.Islands.Size(st.Shapes[b].Body) == 1
	}
	return single(a) && single(b) && cs.Of.Len(a)+cs.Of.Len(b) == 0
}

// InCrowd reports whether every dynamic shape of a pair is crowded.
func (cs *Set) InCrowd(a, b int32) bool {
	return cs.crowded(b) && (cs.crowded(a) || cs.st.BodyOf(a).Type != store.Dynamic)
}

// LeftToSolver reports whether a pair is in a crowd in which exact impacts would be countless, and show nothing. That
// is inelastic collapse, which sets in once the bodies together lose more than an impact brings.
func (cs *Set) LeftToSolver(a, b int32, part int64) bool {
	if !cs.InCrowd(a, b) {
		return false
	}
	restitution := MixRestitution(&cs.st.Shapes[a], &cs.st.Shapes[b], part)
	if restitution > 0 && MixKick(&cs.st.Shapes[a], &cs.st.Shapes[b], part) > 0 {
		return cs.Restitution(a, b, part) == 0 // only the impact pass kicks
	}
	return restitution < tuning.ElasticRestitution || cs.Restitution(a, b, part) == 0 ||
		float64(cs.crowdSize(cs.st.Shapes[b].Body))*(1-restitution) > tuning.CollapseLoss
}

// Restitution returns that of a pair in this step, at a part of a. A jammed shape has none, so that the solver takes it over.
func (cs *Set) Restitution(a, b int32, part int64) float64 {
	restitution := MixRestitution(&cs.st.Shapes[a], &cs.st.Shapes[b], part)
	if restitution > 0 && (cs.jammed(a) || cs.jammed(b)) {
		return 0
	}
	return restitution
}

// jammed reports whether a shape's body joined a zone a moment ago, or a little longer if it is still packed.
func (cs *Set) jammed(shape int32) bool {
	st, body := cs.st, cs.st.Shapes[shape].Body
	step := st.Motions[body].JammedIn
	return (step >= st.Steps-1 || float64(st.Steps-step)*st.DT < tuning.JammedSeconds && cs.packed(shape)) && step > st.Bodies[body].Born
}
