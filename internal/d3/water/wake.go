//carom:derive

package water

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/store"
)

// wakeReached wakes the bodies within a margin of a pool, in m. Those that are new may be meant to start asleep.
func (ws *Set) wakeReached(p *pool, margin float64) {
	st, near := ws.deps.Store, ws.step.near[:0]
	if water := &st.Shapes[p.shape]; water.Form.IsPlane() {
		for i := range st.ShapeSlots.All {
			near = append(near, i)
		}
	} else {
		near = st.Broad.Within(p.bounds.Grow(margin), near)
		slices.Sort(near)
	}
	ws.step.near = near
	for _, i := range near {
		s := &st.Shapes[i]
		if b := &st.Bodies[s.Body]; b.Type != store.Dynamic || b.Born == st.Steps || s.Body == st.Shapes[p.shape].Body || !displaces(s) {
			continue
		}
		middle, _ := boxOf(&s.Form)
		if p.reaches(st.PoseOf(s).Apply(middle), s.Extent+margin) {
			ws.deps.Host.Wake(s.Body)
		}
	}
}

// wakeListed wakes the bodies that are listed as in the water of a shape, so that the next step looks at them again.
func (ws *Set) wakeListed(shape int32) {
	for body, water := range ws.In {
		if water == ws.deps.Store.ShapeSlots.Handle(shape) {
			ws.deps.Host.Wake(int32(body))
		}
	}
}

// Refilter wakes the bodies that water may now hold or drop, as a shape's filter is no longer the old one.
func (ws *Set) Refilter(shape int32, old *store.Filter) {
	st := ws.deps.Store
	if at, found := ws.place(shape); found {
		ws.wakeReached(&ws.pools[at], 0)
		return
	}
	s := &st.Shapes[shape]
	for i := range ws.pools {
		if water := &st.Shapes[ws.pools[i].shape].Def.Filter; st.IsDynamic(s.Body) && water.Meets(old) != water.Meets(&s.Def.Filter) {
			ws.deps.Host.Wake(s.Body)
		}
	}
}
