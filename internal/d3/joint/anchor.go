//carom:derive

package joint

import "github.com/carom-physics/carom/internal/slot"

// anchorage says which limbs are of articulations that nothing holds in place, such as a ragdoll or a car.
type anchorage struct {
	adrift []bool // by body
	queue  []int32
}

// FindAnchors follows Prepare, and readies IsAnchored for the running step.
func (js *Set) FindAnchors() {
	a := &js.anchorage
	clear(a.adrift)
	a.queue = a.queue[:0]
	for _, i := range js.limbs {
		a.adrift = slot.Grow(a.adrift, i)
		a.adrift[i] = js.deps.Store.IsDynamic(i)
		for end := range js.Of.All(i) {
			if a.adrift[i] && js.All[end/2].Engaged && !js.deps.Store.IsDynamic(js.Other(end)) {
				a.adrift[i], a.queue = false, append(a.queue, i)
			}
		}
	}
	for n := 0; n < len(a.queue); n++ {
		for end := range js.Of.All(a.queue[n]) {
			if other := js.Other(end); js.All[end/2].Engaged && js.isAdrift(other) {
				a.adrift[other], a.queue = false, append(a.queue, other)
			}
		}
	}
}

func (js *Set) isAdrift(body int32) bool {
	return int(body) < len(js.anchorage.adrift) && js.anchorage.adrift[body]
}

// IsAnchored reports whether a body is a limb whose joints lead to a body that is not dynamic. One that sleeps counts as such.
func (js *Set) IsAnchored(body int32) bool { return js.IsLimb(body) && !js.isAdrift(body) }
