//carom:derive

package sim

import "iter"

// HasIsland reports whether a body is in an island.
func (s *Sim) HasIsland(body int32) bool { return s.Bodies[body].InPlay && s.IsDynamic(body) }

// IslandHead returns the body that stands for the island of another.
func (s *Sim) IslandHead(body int32) int32 { return s.islands.First(body) }

// IslandMembers visits the bodies of a body's island.
func (s *Sim) IslandMembers(body int32) iter.Seq[int32] { return s.islands.Members(body) }

// IslandSubsteps returns the substeps with which a body's island starts its next step.
func (s *Sim) IslandSubsteps(body int32) int { return s.Substeps << s.islands.Effort(body).Tier }

// IslandConstraints counts the contacts and joints of a body's island.
func (s *Sim) IslandConstraints(body int32) (contacts, joints int) {
	for i := range s.islands.Members(body) {
		counts := func(other int32) bool { return !s.IsDynamic(other) || i < other } // or else the other body does
		for c := range s.Contacts.OfBody(i) {
			if counts(s.Contacts.Partner(c, i)) {
				contacts++
			}
		}
		for end := range s.Joints.Of.All(i) {
			if s.Joints.All[end/2].Engaged && counts(s.Joints.Other(end)) {
				joints++
			}
		}
	}
	return contacts, joints
}
