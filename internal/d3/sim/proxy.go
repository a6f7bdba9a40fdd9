//carom:derive

package sim

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/store"
)

// These stages take characters through a step, as proxies: see package character.

// launchProxies comes before all else in a step.
func (s *Sim) launchProxies() {
	all := s.Characters.All
	s.scratch.outcomes = slices.Grow(s.scratch.outcomes[:0], len(all))[:len(all)]
	for i := range all {
		s.adopt(&all[i])
	}
	for i := range all {
		if c := &all[i]; c.Proxy && s.Bodies[c.Body].InPlay {
			s.Characters.Launch(c, &s.scratch.outcomes[i])
			if s.Bodies[c.Body].Awake() {
				s.Refilter(c.Body)
				s.Contacts.Expire(c.Body)
			}
		}
	}
}

// Grip is that of [contact.Gripper].
func (s *Sim) Grip(own, other *store.Shape, normal geom3.Vec) (friction float64, stride geom3.Vec, grips bool) {
	c := s.Characters.ProxyOf(own.Body)
	if c == nil {
		return 0, stride, false
	}
	friction, grips = s.Characters.Grip(c, other, normal)
	return friction, c.Stride, grips
}

// eachStepped visits the characters whose proxies the running step has moved.
func (s *Sim) eachStepped(yield func(*character.Character, *character.Outcome) bool) {
	for i := range s.Characters.All {
		c := &s.Characters.All[i]
		if b := &s.Bodies[c.Body]; c.Proxy && b.Awake() && !b.Faulty && !yield(c, &s.scratch.outcomes[i]) {
			return
		}
	}
}

// weighProxies follows the solver, and notes what contacts and joints did to each proxy.
func (s *Sim) weighProxies() {
	for c, o := range s.eachStepped {
		for i := range s.Contacts.OfBody(c.Body) {
			contact, r := &s.Contacts.All[i], s.Solver.Read(i)
			t := character.Touch{Shape: s.ShapeSlots.Handle(contact.A), Point: s.BodyOf(contact.B).Center.Add(r.Arm), Normal: r.Normal.Unit()}
			if s.Shapes[contact.A].Body == c.Body {
				t.Shape, t.Normal = s.ShapeSlots.Handle(contact.B), t.Normal.Neg()
			}
			s.Characters.AddContact(c, o, &t, s.Solver.Impulse(i), contact.Touching)
		}
		for end := range s.Joints.Of.All(c.Body) {
			if s.Joints.All[end/2].Engaged {
				onSecond, _ := s.Solver.JointLoad(end / 2)
				o.AddPull(onSecond.Scale(float64(s.DT * float64(2*(end%2)-1))))
			}
		}
	}
}

// recallProxies follows the impact pass. Each character takes in what happened to its proxy, and puts that back.
func (s *Sim) recallProxies() {
	if len(s.Characters.All) == 0 {
		return
	}
	for a, b := range s.Pass.Collided {
		for _, pair := range [...][2]int32{{a, b}, {b, a}} {
			if c := s.Characters.ProxyOf(s.Shapes[pair[0]].Body); c != nil {
				s.Characters.AddImpact(c, &s.scratch.outcomes[s.Bodies[c.Body].Character-1], &s.Shapes[pair[1]])
			}
		}
	}
	for c, o := range s.eachStepped {
		s.Characters.Recall(c, o)
	}
	for c, o := range s.eachStepped {
		s.Characters.Respond(c, o)
	}
	for i := range s.Characters.All {
		if c := &s.Characters.All[i]; c.Proxy {
			c.Moved, s.Bodies[c.Body].Force = false, geom3.Vec{}
		}
	}
	// A proxy runs into each stair that its character then walks up.
	s.Events.Impacts = slices.DeleteFunc(s.Events.Impacts, func(e event.Impact) bool {
		return s.IsProxy(s.Shapes[e.B.Index].Body) && s.BodyOf(e.A.Index).Type == store.Static
	})
}

// crossed reports whether two shapes overlapped in the step. A proxy goes where its character has yet to go,
// so it counts only against something faster.
func (s *Sim) crossed(a, b *store.Shape) bool {
	outruns := func(own, other *store.Shape) bool {
		c := s.Characters.ProxyOf(own.Body)
		return c != nil && c.Stride.LenSq() > s.Bodies[other.Body].Velocity.Sub(s.Bodies[own.Body].Velocity).Add(c.Stride).LenSq()
	}
	return (len(s.Characters.All) == 0 || !outruns(a, b) && !outruns(b, a)) && s.Pass.Crossed(a, b)
}
