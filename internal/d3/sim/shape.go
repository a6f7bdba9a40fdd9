//carom:derive

package sim

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/store"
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
	reenters := def.Sensor != old.Sensor || def.Senses() != old.Senses() || def.Disabled != old.Disabled || form.IsPlane() != shape.Form.IsPlane() || form.IsLevel() != shape.Form.IsLevel()
	reweighs := *form != shape.Form || def.Density != old.Density || def.Fill != old.Fill || def.Disabled != old.Disabled || def.Pose != old.Pose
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
	s.Water.Reshape(shape.Body)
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
		s.Water.Leave(i)
		s.Broad.Remove(i)
	}
}

// placeShape undoes liftShape.
func (s *Sim) placeShape(i int32) {
	if !s.Shapes[i].InPlay {
		return
	}
	s.EnterBroadPhase(i)
	s.Water.Enter(i)
	if !s.BodyOf(i).Awake() && s.Steps > 0 {
		s.arrivals = append(s.arrivals, i)
	}
}
