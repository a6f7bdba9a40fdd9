//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/store"
)

// Wake wakes a body, with its island or with all that leans on it, and starts its sleep window afresh.
func (s *Sim) Wake(i int32) {
	b := &s.Bodies[i]
	switch {
	case !b.InPlay || b.Type == store.Static:
	case b.Awake():
		s.restartRest(i)
	case b.Type == store.Kinematic:
		s.AddAwake(i)
		for c := range s.Contacts.OfBody(i) {
			s.Wake(s.Contacts.Partner(c, i))
		}
		s.Joints.Each(i, (*joint.Set).Wake)
		s.Vehicles.WakeRiders(i)
	default:
		for member := range s.islands.Members(i) {
			s.AddAwake(member)
			s.restartRest(member)
			for c := range s.Contacts.OfBody(member) {
				s.Solver.Unpark(c)
			}
			s.Joints.Each(member, (*joint.Set).Unpark)
		}
	}
}

// notePush wakes a body whose motion has been changed, so that its manifolds may no longer do.
func (s *Sim) notePush(i int32) {
	b := &s.Bodies[i]
	if b.Type == store.Kinematic && b.Still() && !b.Steered {
		return
	}
	s.Wake(i)
	if b.Awake() && !b.Pushed {
		b.Pushed, s.pushed = true, append(s.pushed, i)
	}
}

// wakeAround wakes the sleepers near a solid shape that were added before a certain step. Contacts
// do not tell of them all: a body that starts asleep has none yet.
func (s *Sim) wakeAround(index int32, bornBefore int) {
	shape := &s.Shapes[index]
	if s.Sleepers == 0 || shape.Def.Sensor {
		return
	}
	s.scratch.indices = s.Broad.Partners(index, s.scratch.indices)
	for _, other := range s.scratch.indices {
		o := &s.Shapes[other]
		b := &s.Bodies[o.Body]
		if b.Type == store.Dynamic && !b.Awake() && b.Born < bornBefore && !o.Def.Sensor && shape.Def.Filter.Meets(&o.Def.Filter) {
			s.Wake(o.Body)
		}
	}
}

// wakeArrivals wakes the sleepers that a still shape was put next to. An awake one finds them by itself.
func (s *Sim) wakeArrivals() {
	for _, shape := range s.arrivals {
		if s.Shapes[shape].InPlay {
			s.wakeAround(shape, s.Steps)
		}
	}
	s.arrivals = s.arrivals[:0]
}

// SetGravity changes gravity, and wakes the bodies that feel it.
func (s *Sim) SetGravity(gravity geom3.Vec) {
	if gravity == s.Gravity {
		return
	}
	s.Gravity = gravity
	s.Water.Remeasure()
	for i := range s.BodySlots.All {
		if b := &s.Bodies[i]; b.Type == store.Dynamic && b.GravityScale != 0 {
			s.Wake(i)
		}
	}
}

// WakeInField wakes the bodies that feel a field. It is due before and after each change to that.
func (s *Sim) WakeInField(field int32) {
	for body := range s.Fields.All[field].Reached(&s.Store) {
		s.Wake(body)
	}
}
