//carom:derive

package phys3

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// Mass returns the body's mass in kg, or zero if it is not dynamic.
func (h Body) Mass() float64 { return h.get("Mass").mass }

// CenterOfMass returns where the body's centre of mass is in the world; if it is not dynamic, its origin.
func (h Body) CenterOfMass() geom3.Vec { return h.get("CenterOfMass").center }

// AngularMomentum returns the body's angular momentum about its centre of mass, in kg·m²/s.
func (h Body) AngularMomentum() geom3.Angular {
	b := h.get("AngularMomentum")
	return b.inertia.Momentum(b.pose.Rotation, b.spin)
}

// KineticEnergy returns the energy of the body's motion and spin, in J.
func (h Body) KineticEnergy() float64 {
	b := h.get("KineticEnergy")
	return float64((float64(b.mass*b.velocity.LenSq()) + space.Dot(h.AngularMomentum(), b.spin)) / 2)
}

// updateMass derives all that follows from a body's type, distribution, given mass and locks.
func (b *body) updateMass() {
	b.mass, b.inverseMass, b.inertia, b.localCenter, b.locks = 0, 0, space.Inertia{}, geom3.Vec{}, 0
	if d := &b.distribution; b.kind == Dynamic {
		b.mass = min(max(cmp.Or(b.givenMass, d.Mass, 1), tuning.MinMass), tuning.MaxMass)
		b.inverseMass, b.localCenter, b.locks = 1/b.mass, d.Center, space.Locks(b.givenLocks)
		if d.Mass > 0 {
			b.inertia = space.NewInertia(d.Inertia, b.mass/d.Mass)
		}
		if b.fixedRotation {
			b.locks |= space.LockRotation
		}
	}
	b.limb = limb{ownInertia: b.inertia}
	b.velocity, b.spin = b.locks.Linear(b.velocity), b.locks.Angular(b.spin)
	b.center, b.measured = b.pose.Apply(b.localCenter), false
}

// reshaped follows a change in a body's distribution.
func (w *World) reshaped(i int32) {
	b := &w.bodies[i]
	before, center := *b, b.center
	b.updateMass()
	w.rebrace(i)
	if b.mass != before.mass {
		w.eachJoint(i, (*World).forgetJoint)
	}
	if b.born == w.steps {
		return // it is still being put together: its velocity is meant for the final centre, and it may stay asleep
	}
	if b.center != center {
		b.velocity, b.movedIn = b.locks.Linear(before.velocityAt(b.center)), 0
	}
	if b.kind == Dynamic {
		w.stir(i)
	}
}

// redistribute sums a body's shapes afresh.
func (w *World) redistribute(i int32) {
	b := &w.bodies[i]
	b.distribution = space.Distribution{}
	for s := range w.shapesOf.All(i) {
		w.shapes[s].addMassTo(&b.distribution)
	}
	w.reshaped(i)
}

func (s *shape) addMassTo(d *space.Distribution) {
	if !s.def.Disabled {
		d.Add(s.form.Mass(s.def.Density.Or(defaultDensity)), s.local())
	}
}

// measures are the lengths that follow from a body's shapes, in m. They are found when a step first
// needs them, so that adding many shapes takes linear time.
type measures struct {
	size      float64 // the least of its shapes'
	reach     float64 // from its centre to the farthest point, planes aside
	coreReach float64 // the same without rounding, which turning does not move
	measured  bool
}

func (w *World) measure(i int32) {
	b := &w.bodies[i]
	b.measures, b.room = measures{size: math.Inf(1), measured: true}, math.Inf(-1)
	for index := range w.shapesOf.All(i) {
		if s := &w.shapes[index]; s.inPlay && !s.form.IsPlane() {
			center := s.local().Unapply(b.localCenter)
			s.coreReach = s.form.CoreReach(center)
			b.size, b.reach, b.coreReach = min(b.size, s.size), max(b.reach, s.form.Reach(center)), max(b.coreReach, s.coreReach)
		}
	}
	if b.reach == 0 {
		b.size = 1
	}
}
