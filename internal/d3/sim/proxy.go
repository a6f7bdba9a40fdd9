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
	s.Events.Impacts = slices.DeleteFunc(s.Events.Impacts, s.isOnlyOfProxy)
}

// isOnlyOfProxy reports whether an impact is a proxy's and not its character's. A proxy runs into each stair that its
// character then walks up, and again in each step into what that leans on.
func (s *Sim) isOnlyOfProxy(e event.Impact) bool {
	var leaning float64 // m/s
	for _, pair := range [...][2]int32{{e.A.Index, e.B.Index}, {e.B.Index, e.A.Index}} {
		c := s.Characters.ProxyOf(s.Shapes[pair[0]].Body)
		if c == nil {
			continue
		}
		o, other := &s.scratch.outcomes[s.Bodies[c.Body].Character-1], s.BodyOf(pair[1]).Type
		if other == store.Static || other == store.Kinematic && o.Rattles(pair[1]) {
			return true
		}
		leaning += s.Characters.Leaning(c, o, pair[1])
	}
	return e.Speed < leaning
}

// crossed is a [contact.Crossing]. A proxy goes where its character has yet to go, so it counts only against something faster.
func (s *Sim) crossed(a, b *store.Shape, visiting bool) (met, stays bool) {
	var leads [2]geom3.Vec // m that the next move will go
	for n, pair := range [...][2]*store.Shape{{a, b}, {b, a}} {
		if c := s.Characters.ProxyOf(pair[0].Body); c != nil {
			if c.Stride.LenSq() > s.Bodies[pair[1].Body].Velocity.Sub(s.Bodies[c.Body].Velocity).Add(c.Stride).LenSq() {
				return false, false
			}
			leads[n] = c.Stride.Scale(s.DT)
		}
	}
	met = visiting || s.Pass.Crossed(a, b)
	if !met || leads[0] == leads[1] {
		return met, false
	}
	poseA, poseB := s.PoseOf(a), s.PoseOf(b)
	poseA.Position, poseB.Position = poseA.Position.Add(leads[0]), poseB.Position.Add(leads[1])
	return true, a.Overlaps(&poseA, &b.Form, &poseB)
}
