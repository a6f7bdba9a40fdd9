//carom:derive

package sim

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// EditLevel has edit change a level within a box along the world's axes, and wakes the bodies next to that.
func (s *Sim) EditLevel(i int32, box geom3.Bounds, edit func(form *collide.Shape)) {
	shape := &s.Shapes[i]
	before := shape.Form.Bounds(geom3.Pose{})
	edit(&shape.Form)
	s.SetShape(i, &shape.Form, shape.Def)
	if !shape.InPlay {
		return
	}
	if shape.Form.Bounds(geom3.Pose{}) != before {
		s.Broad.Remove(i)
		s.EnterBroadPhase(i)
	}
	s.Broad.Renew(i)
	s.Contacts.RecheckSensors(i)
	s.Vehicles.LeaveShape(i)
	if !shape.Def.Sensor {
		s.disturbAround(i, box)
	}
}

// disturbAround follows a change to a solid shape within a box. Which edges of its neighbours are internal may have changed too.
func (s *Sim) disturbAround(i int32, box geom3.Bounds) {
	// A sleeper's box in the tree may be tight, so that it only just fails to touch what it leans on.
	s.scratch.indices = s.Broad.Within(box.Grow(float64(box.Size().Len()*tuning.PaddingPerSize)), s.scratch.indices)
	slices.Sort(s.scratch.indices)
	for _, other := range s.scratch.indices {
		if s.Collides(i, other) {
			s.Wake(s.Shapes[other].Body)
			s.Contacts.Expire(s.Shapes[other].Body)
		}
	}
}
