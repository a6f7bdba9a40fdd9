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
	if cs.Neighbours(shape) < tuning.Throng {
		return false
	}
	b, slow := &cs.st.Bodies[s.Body], s.Size
	return b.Type == store.Dynamic && float64(b.Velocity.LenSq()*dt)*dt < slow*slow && float64(space.Len(b.Spin)*dt)*s.CoreReach < slow
}

// InCrowd reports whether every dynamic shape of a pair is crowded.
func (cs *Set) InCrowd(a, b int32) bool {
	return cs.crowded(b) && (cs.crowded(a) || cs.st.BodyOf(a).Type != store.Dynamic)
}

// LeftToSolver reports whether a pair is in a crowd, and so far from elastic that exact impacts would show nothing.
func (cs *Set) LeftToSolver(a, b int32) bool {
	return cs.InCrowd(a, b) && cs.Restitution(a, b) < tuning.ElasticRestitution
}

// Restitution returns that of a pair in this step. A jammed shape has none, so that the solver takes it over.
func (cs *Set) Restitution(a, b int32) float64 {
	restitution := Mix(&cs.st.Shapes[a], &cs.st.Shapes[b]).Restitution
	if restitution > 0 && (cs.jammed(a) || cs.jammed(b)) {
		return 0
	}
	return restitution
}

// jammed reports whether a shape's body joined a zone a moment ago, or a little longer if it is still packed.
func (cs *Set) jammed(shape int32) bool {
	st, body := cs.st, cs.st.Shapes[shape].Body
	step := st.Motions[body].JammedIn
	return step > st.Bodies[body].Born && (step >= st.Steps-1 || float64(st.Steps-step)*st.DT < tuning.JammedSeconds && cs.packed(shape))
}
