//carom:derive

package store

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Balance is what a user gives in place of the centre of mass and the inertia of a body's shapes.
type Balance struct {
	Center    geom3.Vec     // in the body's frame
	Moments   geom3.Angular // about the centre of mass, along the body's axes; zero if they are not given
	HasCenter bool
}

func (b *Balance) hash(h *digest.Hash) {
	if *b != (Balance{}) {
		h.Flags(b.HasCenter)
		space.HashVec(h, b.Center)
		space.HashAngular(h, b.Moments)
	}
}

// UpdateMass derives all that follows from a body's type, shapes, given mass, balance and locks.
func (b *Body) UpdateMass() {
	b.Mass, b.InverseMass, b.Inertia, b.LocalCenter, b.Locks = 0, 0, space.Inertia{}, geom3.Vec{}, 0
	if d := &b.distribution; b.Type == Dynamic {
		b.Mass = min(max(cmp.Or(b.givenMass, d.Mass, 1), tuning.MinMass), tuning.MaxMass)
		b.InverseMass, b.LocalCenter, b.Locks = 1/b.Mass, d.Center, b.givenLocks
		if b.balance.HasCenter {
			b.LocalCenter = b.balance.Center
		}
		if b.balance.Moments != space.Still() {
			b.Inertia = space.NewInertia(space.Diagonal(b.balance.Moments), 1)
		} else if d.Mass > 0 {
			b.Inertia = space.NewInertia(d.Inertia, b.Mass/d.Mass)
		}
		if b.fixedRotation {
			b.Locks |= space.LockRotation
		}
	}
	b.ArmSquared = 0
	b.Velocity, b.Spin = b.Locks.Linear(b.Velocity), b.Locks.Angular(b.Spin)
	b.Center, b.Measured = b.Pose.Apply(b.LocalCenter), false
}

// LeastMoment returns the least moment of inertia that the solver gives the body: see tuning.MinGyrationPerArm.
func (b *Body) LeastMoment() float64 {
	size := fmath.Min(b.Size, b.Reach) // zero for a body without shapes
	return fmath.Max(b.ArmSquared, size*size) * tuning.MinGyrationPerArm * b.Mass
}

// Redistribute sums the mass of a body's shapes afresh. UpdateMass must follow.
func (st *Store) Redistribute(i int32) {
	b := &st.Bodies[i]
	b.distribution = space.Distribution{}
	for s := range st.ShapesOf.All(i) {
		st.Shapes[s].addMassTo(&b.distribution)
	}
}

func (s *Shape) addMassTo(d *space.Distribution) {
	if !s.Def.Disabled {
		d.Add(s.Form.Mass(s.Def.Density.Or(DefaultDensity)*s.Def.Fill.Or(1)), s.Def.Pose)
	}
}

// Measures are the lengths that follow from a body's shapes, in m. They are found when a step first
// needs them, so that adding many shapes takes linear time.
type Measures struct {
	Size      float64 // the least of its shapes'
	Reach     float64 // from its centre to the farthest point, planes aside
	CoreReach float64 // the same without rounding, which turning does not move
}

// Measure finds a body's Measures, unless it has them.
func (st *Store) Measure(i int32) {
	if !st.Bodies[i].Measured {
		st.measure(i)
	}
}

func (st *Store) measure(i int32) {
	b := &st.Bodies[i]
	b.Measures, b.Measured, b.Room = Measures{Size: math.Inf(1)}, true, math.Inf(-1)
	for index := range st.ShapesOf.All(i) {
		if s := &st.Shapes[index]; s.InPlay && !s.Form.IsPlane() {
			center := s.Def.Pose.Unapply(b.LocalCenter)
			s.CoreReach = s.Form.CoreReach(center)
			b.Size, b.Reach, b.CoreReach = min(b.Size, s.Size), max(b.Reach, s.Form.Reach(center)), max(b.CoreReach, s.CoreReach)
		}
	}
	if b.Reach == 0 {
		b.Size = 1
	}
}
