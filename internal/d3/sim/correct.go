//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

// These bring a body into line with the same one in another world, and disturb nothing else.

// Correct puts a body at a pose. Unlike a teleport, that keeps the warm start of its contacts and wakes nothing.
func (s *Sim) Correct(i int32, pose geom3.Pose) {
	if s.Bodies[i].Type == store.Static {
		s.Teleport(i, pose) // the sleepers beside it have no contacts to renew
		return
	}
	s.shift(i, pose)
	s.Contacts.Expire(i)
	for shape := range s.ShapesOf.All(i) {
		s.Contacts.RecheckSensors(shape)
	}
}

// shift moves a body and its boxes, and leaves its contacts alone.
func (s *Sim) shift(i int32, pose geom3.Pose) {
	b := &s.Bodies[i]
	b.Pose, b.Center = pose, pose.Apply(b.LocalCenter)
	for shape := range s.ShapesOf.All(i) {
		if s.Shapes[shape].InPlay {
			s.Broad.Remove(shape)
			s.EnterBroadPhase(shape)
		}
	}
}

// Lull puts the island of a dynamic body to sleep, if all of its bodies are meant to.
func (s *Sim) Lull(i int32, meant func(body int32) bool) {
	if s.NoSleep || !s.IsDynamic(i) || !s.Bodies[i].Awake() {
		return
	}
	s.islands.Split(i, (*bodyGraph)(s), s.Steps, 0)
	for member := range s.islands.Members(i) {
		if !meant(member) || s.Bodies[member].NoSleep {
			return
		}
	}
	for member := range s.islands.Members(i) {
		s.putToSleep(member)
	}
}
