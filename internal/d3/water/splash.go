//carom:derive

package water

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/slot"
)

// A Splash is a body entering or leaving the water. Going from one pool to the next is neither.
type Splash struct {
	Water, Body slot.Handle
	Point       geom3.Vec // on the surface
	Speed       float64   // m/s against the water
	Entered     bool
}

// splash describes a body that crosses the surface of a shape's water near a point.
func (ws *Set) splash(water slot.Handle, body int32, point geom3.Vec, entered bool) Splash {
	st := ws.deps.Store
	velocity := st.Bodies[body].VelocityAt(point)
	if at, found := ws.place(water.Index); found {
		sample, _ := ws.sample(&ws.pools[at], point)
		point, velocity = sample.Surface, velocity.Sub(sample.Velocity)
	}
	return Splash{water, st.BodySlots.Handle(body), point, velocity.Len(), entered}
}

// note follows the gauging of a body, and reports whether it has crossed the surface.
func (ws *Set) note(body int32, g *gauge) (splash Splash, crossed bool) {
	st, was, now := ws.deps.Store, ws.In[body], slot.Handle{}
	if g.wettest != nil {
		now = st.ShapeSlots.Handle(g.wettest.shape)
	}
	ws.In[body] = now
	switch {
	case now == was:
	case was == slot.Handle{}:
		return ws.splash(now, body, g.center.Add(g.wetAt), true), true
	case now == slot.Handle{}:
		return ws.splash(was, body, st.Bodies[body].Center, false), true
	}
	return splash, false
}

// Withdraw has a body that is taken out of play leave the water.
func (ws *Set) Withdraw(body int32) {
	if int(body) < len(ws.In) && ws.In[body] != (slot.Handle{}) {
		ws.Splashes.Add(ws.splash(ws.In[body], body, ws.deps.Store.Bodies[body].Center, false))
		ws.In[body] = slot.Handle{}
	}
}

// Audit panics unless splashes that were read from a snapshot name things of the world.
func (ws *Set) Audit() {
	check.Require(ws.Splashes.Sound(), "events are miscounted")
	for _, e := range ws.Splashes.Items {
		ws.deps.Store.RequireNameable(e.Water)
		check.Require(ws.deps.Store.BodySlots.Remembers(e.Body), "an event names no body")
	}
}
