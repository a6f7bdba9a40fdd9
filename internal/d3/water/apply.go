//carom:derive

package water

import (
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

// Apply adds the water's force to the awake bodies from some place in their list on, and reports their splashes.
func (ws *Set) Apply(first int) {
	if !ws.Active() {
		return
	}
	st, step := ws.deps.Store, &ws.step
	count := len(st.Awake) - first
	ws.In = slot.Grow(ws.In, int32(len(st.Bodies))-1)
	ws.covers, ws.covered = slot.Grow(ws.covers, int32(len(st.Shapes))), slot.Grow(ws.covered, int32(len(st.Bodies)))
	step.first, step.effects, step.gauges = first, slot.Grow(step.effects, int32(len(st.Awake))), slot.Grow(step.gauges, int32(count/grain))
	step.crossed.Reset(count, grain)
	step.fast.Reset(count, grain)
	ws.loop.For(count, grain, (*Set).applyRange)
	for splash := range step.crossed.All() {
		ws.Splashes.Add(*splash)
	}
	for body := range step.fast.All() {
		ws.plunge(*body)
	}
}

func (ws *Set) applyRange(from, to int) {
	st, g := ws.deps.Store, &ws.step.gauges[from/grain]
	for n := from + ws.step.first; n < to+ws.step.first; n++ {
		st.PrefetchAwake(n)
		i, e := st.Awake[n], &ws.step.effects[n]
		b := &st.Bodies[i]
		st.Measure(i)
		if ws.isFast(i, g) {
			e.afloat, e.hasAddedMass = false, false
			ws.step.fast.Add(from, i)
			continue
		}
		// A force that is sampled half way through the step and then held keeps the energy of a swing.
		g.measure(ws, i, b.Reach+ws.step.travel, 0, st.DT)
		if splash, crossed := ws.note(i, g); crossed {
			ws.step.crossed.Add(from, splash)
		}
		e.afloat, e.hasAddedMass = g.afloat, false
		if b.Type != store.Dynamic || b.Character != 0 {
			continue
		}
		if g.restless {
			ws.deps.Host.Wake(i)
		}
		if len(g.patches) > 0 {
			if excess := g.push(b, st.Gravity); excess > 0 {
				g.addMass(b, e, excess, ws.deps.Host.Constrained(i))
			}
		}
	}
}
