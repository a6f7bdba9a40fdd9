//carom:derive

package sim

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/store"
)

// SetIgnored has two different bodies ignore each other, or meet again.
func (s *Sim) SetIgnored(a, b int32, ignored bool) {
	if s.Ignored.Has(a, b) == ignored {
		return
	}
	s.Ignored.Set(a, b, ignored)
	if s.Bodies[a].Born != s.Steps && s.Bodies[b].Born != s.Steps { // a new body may be meant to start asleep
		s.wakeDynamic(a, b)
	}
	// Each of their pairs has a shape of either, so the cheaper body will do.
	if s.IsDynamic(b) && !s.IsDynamic(a) || s.IsDynamic(a) == s.IsDynamic(b) && s.ShapesOf.Len(b) < s.ShapesOf.Len(a) {
		a = b
	}
	s.RenewPairs(a)
	for shape := range s.ShapesOf.All(a) {
		s.Contacts.EndFiltered(shape)
	}
}

// SetFilter gives a shape another filter. The shape keeps its box in the broad phase, and the contacts that are
// still allowed keep their warm start.
func (s *Sim) SetFilter(i int32, filter store.Filter) {
	shape := &s.Shapes[i]
	old := shape.Def.Filter
	if filter == old {
		return
	}
	s.SetShapeFilter(i, filter)
	if !shape.InPlay {
		return
	}
	if s.Sleepers > 0 {
		s.wakeRefiltered(i, &old)
		s.Water.Refilter(i, &old)
	}
	s.Vehicles.LeaveShape(i)
	s.Vehicles.Lift(shape.Body)
	s.Contacts.EndFiltered(i)
	s.Broad.Renew(i)
}

// wakeRefiltered wakes the bodies for which a shape's new filter differs from its old one.
func (s *Sim) wakeRefiltered(i int32, old *store.Filter) {
	shape := &s.Shapes[i]
	filter := &shape.Def.Filter
	for field := range s.Fields.Slots.All {
		if mask := s.Fields.All[field].Def.Mask; mask.Admits(old) != mask.Admits(filter) {
			s.wakeDynamic(shape.Body)
		}
	}
	if shape.Def.Sensor {
		return
	}
	// A body that starts asleep has no contacts yet, and a sleeper's box may just fail to touch what it leans on.
	near := s.Broad.Partners(i, s.scratch.indices)
	slices.Sort(near)
	for end := range s.Contacts.Of.All(i) {
		c := &s.Contacts.All[end/2]
		near = append(near, c.A^c.B^i)
	}
	s.scratch.indices = near
	for _, index := range near {
		other := &s.Shapes[index]
		if other.Body != shape.Body && !other.Def.Sensor && old.Meets(&other.Def.Filter) != filter.Meets(&other.Def.Filter) {
			s.wakeDynamic(shape.Body, other.Body)
		}
	}
}

// wakeDynamic wakes those of some bodies that are dynamic. A kinematic one would needlessly wake all that it bears.
func (s *Sim) wakeDynamic(bodies ...int32) {
	for _, i := range bodies {
		if s.IsDynamic(i) {
			s.Wake(i)
		}
	}
}
