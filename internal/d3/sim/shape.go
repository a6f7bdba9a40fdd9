//carom:derive

package sim

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// AddShape gives a body another shape, and returns its index.
func (s *Sim) AddShape(body int32, form *collide.Shape, def *store.ShapeDef, tag uint64) int32 {
	i := s.NewShape(body, form, def, tag)
	s.Contacts.Reserve()
	s.allowKeels()
	s.updateMass(body)
	s.showShape(i)
	return i
}

// RemoveShape takes a shape off its body, and wakes what it touched.
func (s *Sim) RemoveShape(i int32) {
	s.hideShape(i)
	s.ReleaseShape(i)
	s.Redistribute(s.Shapes[i].Body)
	s.updateMass(s.Shapes[i].Body)
}

// ChangeShape gives a shape another form or def, and wakes what it touches.
func (s *Sim) ChangeShape(i int32, form *collide.Shape, def *store.ShapeDef) {
	shape := &s.Shapes[i]
	old := shape.Def
	reenters := def.Sensor != old.Sensor || def.Disabled != old.Disabled || form.IsPlane() != shape.Form.IsPlane() || form.IsLevel() != shape.Form.IsLevel()
	reweighs := *form != shape.Form || def.Density != old.Density || def.Disabled != old.Disabled || def.Pose != old.Pose
	if reenters {
		s.hideShape(i)
		s.SetShape(i, form, def)
		s.showShape(i)
	} else {
		s.liftShape(i)
		s.SetShape(i, form, def)
		s.placeShape(i)
		s.Contacts.EndFiltered(i)
	}
	s.allowKeels()
	if reweighs {
		s.Redistribute(shape.Body)
		s.updateMass(shape.Body)
	}
}

// allowKeels readies the solver once any shape has had a friction axis.
func (s *Sim) allowKeels() {
	if s.Directed {
		s.Solver.AllowKeels()
	}
}

// showShape brings a shape into play, unless it or its body is disabled.
func (s *Sim) showShape(i int32) {
	shape := &s.Shapes[i]
	shape.InPlay = s.Bodies[shape.Body].InPlay && !shape.Def.Disabled
	if shape.InPlay && shape.Def.Sensor {
		s.Sensors++
	}
	s.placeShape(i)
}

// hideShape takes a shape out of play, and ends its contacts.
func (s *Sim) hideShape(i int32) {
	s.liftShape(i)
	s.Contacts.EndAll(i)
	shape := &s.Shapes[i]
	if shape.InPlay && shape.Def.Sensor {
		s.Sensors--
	}
	shape.InPlay = false
}

// liftShape takes a shape out of the broad phase before it changes, and wakes what may have leant on it.
func (s *Sim) liftShape(i int32) {
	if s.Shapes[i].InPlay {
		s.Contacts.Forget(i)
		s.Vehicles.LeaveShape(i)
		s.wakeAround(i, math.MaxInt)
		s.Broad.Remove(i)
	}
}

// placeShape undoes liftShape.
func (s *Sim) placeShape(i int32) {
	if !s.Shapes[i].InPlay {
		return
	}
	s.EnterBroadPhase(i)
	if !s.BodyOf(i).Awake() && s.Steps > 0 {
		s.arrivals = append(s.arrivals, i)
	}
}

// FlipCell makes a solid cell of a grid empty, or an empty one solid, and wakes the bodies next to it.
func (s *Sim) FlipCell(i int32, cell geom3.Cell) {
	shape := &s.Shapes[i]
	before := shape.Form.Bounds(geom3.Pose{})
	shape.Form.FlipCell(cell)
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
	s.disturbCell(i, cell)
}

// SetCellMaterial gives a solid cell of a grid the number of a material, and wakes the bodies next to it.
func (s *Sim) SetCellMaterial(i int32, cell geom3.Cell, number uint8) {
	s.Shapes[i].Form.SetCellMaterial(cell, number)
	if s.Shapes[i].InPlay {
		s.Broad.Renew(i)
		s.disturbCell(i, cell)
	}
}

func (s *Sim) disturbCell(i int32, cell geom3.Cell) {
	if shape := &s.Shapes[i]; !shape.Def.Sensor {
		var changed collide.Part
		shape.Form.SetPart(&changed, new(s.PoseOf(shape)), shape.Form.PartNamed(0, cell))
		s.disturbAround(i, changed.Shape.Bounds(changed.Pose))
	}
}

// disturbAround follows a change to a solid shape within a box. Which edges of its neighbours are internal may have changed too.
func (s *Sim) disturbAround(i int32, box geom3.Bounds) {
	// A sleeper's box in the tree may be tight, so that it only just fails to touch what it leans on.
	s.scratch.indices = s.Broad.Within(box.Grow(float64(box.Size().Len()*tuning.PaddingPerSize)), s.scratch.indices)
	slices.Sort(s.scratch.indices)
	for _, other := range s.scratch.indices {
		if _, _, collides := s.Contacts.SolidPair(i, other); collides {
			s.Wake(s.Shapes[other].Body)
			s.Contacts.Expire(s.Shapes[other].Body)
		}
	}
}
