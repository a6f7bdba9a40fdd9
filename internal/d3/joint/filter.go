//carom:derive

package joint

import (
	"iter"

	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

func (j *Joint) stopsCollision() bool { return !j.Def.Collide && j.Type != Target }

// KeepApart reports whether a joint keeps two shapes from colliding. Many workers may call it at once.
//
// Ground stands for the whole level, so a joint to it turns off only the shapes that it holds its body in.
func (js *Set) KeepApart(a, b *store.Shape) bool {
	if b.Body == store.Ground {
		a, b = b, a
	}
	for i := range js.between(a.Body, b.Body) {
		if a.Body != store.Ground || js.holdsIn(i, a, b) {
			return true
		}
	}
	return false
}

// between visits the joints between two bodies that stop collisions.
func (js *Set) between(a, b int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		if js.Of.Len(b) < js.Of.Len(a) {
			a, b = b, a
		}
		for end := js.Of.First(a); end != chain.End; end = js.Of.Next(end) {
			if js.Other(end) == b && js.All[end/2].stopsCollision() && !yield(end/2) {
				return
			}
		}
	}
}

// holdsIn reports whether a shape overlaps one of Ground's where the frames of their joint meet, as they did when it was made.
// The frames of a distance joint, a gear or a pulley never meet.
func (js *Set) holdsIn(i int32, fixed, moving *store.Shape) bool {
	if js.All[i].Type == Distance || js.All[i].Type.Transmits() || moving.Form.IsLevel() || moving.Form.IsPlane() {
		return false
	}
	st, frames := js.deps.Store, js.Mounts[i].Frames
	if js.Mounts[i].Bodies[0] != store.Ground {
		frames[0], frames[1] = frames[1], frames[0]
	}
	pose, at := st.PoseOf(fixed), st.Bodies[store.Ground].Pose.Mul(frames[0]).Mul(frames[1].Inverse()).Mul(moving.Def.Pose)
	return fixed.Form.Within(&pose, &moving.Form, &at, -float64(moving.Size*tuning.SlopPerSize))
}

// refilter follows a change in whether a joint keeps its bodies apart.
func (js *Set) refilter(i int32) {
	if body := js.DynamicBody(i); js.deps.Store.IsDynamic(body) {
		js.deps.Host.Refilter(body)
	}
}
