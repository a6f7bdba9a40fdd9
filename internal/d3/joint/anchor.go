//carom:derive

package joint

import (
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// adrift is the anchor of an articulation that nothing holds in place, such as a ragdoll or a car.
const adrift = -1

// anchorage says to which body that is not dynamic the joints of each limb lead.
type anchorage struct {
	of    []int32 // by body; the Ground for one that sleeps
	queue []int32
}

// FindAnchors follows Prepare, and readies Anchor for the running step.
func (js *Set) FindAnchors() {
	a, st := &js.anchorage, js.deps.Store
	clear(a.of)
	a.queue = a.queue[:0]
	for _, i := range js.limbs {
		if !st.IsDynamic(i) {
			continue
		}
		a.of = slot.Grow(a.of, i)
		a.of[i] = adrift
		for end := range js.Of.All(i) {
			if other := js.Other(end); a.of[i] == adrift && js.All[end/2].Engaged && !st.IsDynamic(other) {
				a.of[i], a.queue = other, append(a.queue, i)
			}
		}
	}
	for n := 0; n < len(a.queue); n++ {
		for end := range js.Of.All(a.queue[n]) {
			if other := js.Other(end); js.All[end/2].Engaged && js.Anchor(other) == adrift {
				a.of[other], a.queue = a.of[a.queue[n]], append(a.queue, other)
			}
		}
	}
}

// Anchor returns the body that is not dynamic which is fewest joints away from an anchored limb.
func (js *Set) Anchor(limb int32) int32 {
	if int(limb) < len(js.anchorage.of) {
		return js.anchorage.of[limb]
	}
	return store.Ground
}

// IsAnchored reports whether a body is a limb whose joints lead to a body that is not dynamic. One that sleeps counts as such.
func (js *Set) IsAnchored(body int32) bool { return js.IsLimb(body) && js.Anchor(body) != adrift }
