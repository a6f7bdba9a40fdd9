//carom:derive

package sim

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

// AddBody adds a body without shapes, and returns its index.
func (s *Sim) AddBody(def *store.BodyDef) int32 {
	i := s.NewBody(def)
	s.reserveRests()
	s.restartRest(i)
	s.enterPlay(i, def.Asleep)
	return i
}

// RemoveBody takes a body away with its shapes, joints, wheels and character, and wakes what they touched.
func (s *Sim) RemoveBody(i int32) {
	s.leavePlay(i)
	s.Joints.RemoveAll(i)
	s.Characters.Remove(i)
	s.Vehicles.Remove(i)
	s.Ignored.RemoveBody(i)
	for shape := range s.ShapesOf.All(i) {
		s.ReleaseShape(shape)
	}
	s.Release(&s.BodySlots, i, s.Bodies[i].Born)
}

// enterPlay lets a body that is not disabled move and collide.
func (s *Sim) enterPlay(i int32, asleep bool) {
	b := &s.Bodies[i]
	b.InPlay = !b.Disabled
	if !b.InPlay {
		return
	}
	s.Solver.Clear(s.Row(i))
	if b.Type == store.Dynamic {
		s.islands.Add(i)
		s.Sleepers++
		asleep = asleep && !b.NoSleep && !s.NoSleep
	}
	if !b.Still() || b.Type == store.Dynamic && !asleep {
		s.Wake(i)
	}
	for shape := range s.ShapesOf.All(i) {
		s.showShape(shape)
	}
	s.Joints.Each(i, (*joint.Set).Engage)
}

// leavePlay undoes enterPlay.
func (s *Sim) leavePlay(i int32) {
	b := &s.Bodies[i]
	if !b.InPlay {
		return
	}
	s.Vehicles.Lift(i)
	s.Water.Withdraw(i)
	s.Joints.Each(i, (*joint.Set).Disengage)
	for shape := range s.ShapesOf.All(i) {
		s.hideShape(shape)
	}
	if b.Awake() {
		s.RemoveAwake(i)
		s.Solver.Clear(i)
	}
	if b.Type == store.Dynamic {
		s.islands.Remove(i)
		s.Sleepers--
	}
	b.InPlay, b.Force, b.Torque = false, geom3.Vec{}, space.Still()
}

// SetBodyDef changes every setting of a body but Asleep, and wakes it.
func (s *Sim) SetBodyDef(i int32, def *store.BodyDef) {
	if c := s.Characters.ProxyOf(i); c != nil {
		own := s.defForProxy(c, *def)
		def = &own
	}
	b := &s.Bodies[i]
	reenters := def.Type != b.Type || def.Disabled != b.Disabled
	if reenters {
		s.leavePlay(i)
		b.Type, b.Disabled, b.Steered = def.Type, def.Disabled, false
	}
	moved := def.Velocity != b.Velocity || def.Spin != b.Spin
	b.Velocity, b.Spin = def.Velocity, def.Spin
	mass := b.Mass
	b.Adopt(def)
	s.Joints.MassChanged(i, mass)
	if reenters {
		s.enterPlay(i, false)
	}
	if def.Pose != b.Pose {
		s.Teleport(i, def.Pose)
	}
	b.Steered = b.Steered && !moved
	s.notePush(i)
}

// Teleport puts a body somewhere else, and wakes what it leaves and what it reaches.
func (s *Sim) Teleport(i int32, pose geom3.Pose) {
	b := &s.Bodies[i]
	for shape := range s.ShapesOf.All(i) {
		s.liftShape(shape)
	}
	b.Pose, b.Center, b.MovedIn = pose, pose.Apply(b.LocalCenter), 0
	if b.Type == store.Dynamic {
		s.Wake(i)
	}
	for shape := range s.ShapesOf.All(i) {
		s.placeShape(shape)
	}
	s.Joints.Each(i, (*joint.Set).Wake)
}

// SetMotion changes the velocity and spin of a body, and calls off its MoveTo. Those of a static body must be zero.
// It does nothing to a proxy.
func (s *Sim) SetMotion(i int32, velocity geom3.Vec, spin geom3.Angular) {
	if s.IsProxy(i) {
		return
	}
	b := &s.Bodies[i]
	b.Steered = false
	velocity, spin = b.Locks.Linear(velocity), b.Locks.Angular(spin)
	if velocity != b.Velocity || spin != b.Spin {
		b.Velocity, b.Spin = velocity, spin
		s.notePush(i)
	}
}

// MoveTo carries a kinematic body to a pose over some seconds.
func (s *Sim) MoveTo(i int32, target geom3.Pose, seconds float64) {
	b := &s.Bodies[i]
	if target == b.Pose {
		s.SetMotion(i, geom3.Vec{}, space.Still())
		return
	}
	s.Dismiss(i)
	b.Steered, b.Target, b.TimeLeft = true, target, seconds
	b.Steer(0)
	s.notePush(i)
}

// updateMass follows a change in a body's shapes.
func (s *Sim) updateMass(i int32) {
	b := &s.Bodies[i]
	before := *b
	b.UpdateMass()
	s.Water.Reshape(i)
	s.Joints.MassChanged(i, before.Mass)
	if b.Born == s.Steps {
		return // it is still being put together: its velocity is meant for the final centre, and it may stay asleep
	}
	if b.Center != before.Center {
		b.Velocity, b.MovedIn = b.Locks.Linear(before.VelocityAt(b.Center)), 0
	}
	if b.Type == store.Dynamic {
		s.notePush(i)
	}
}
