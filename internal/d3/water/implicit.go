//carom:derive

package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
)

// Water can be far too stiff for a step: it would throw a beach ball out at a thousand times gravity. A linearly
// implicit step cures that, and is the same as a plain one of a body whose mass M has become M + dt·C, for a damping
// C that covers the stiffness too. Any added mass that is large enough gives the same draught and the same terminal speed, so estimates
// will do for C. Where contacts or joints hold the body, the solver gets that mass too, and so they balance the
// water's force exactly.

// A patch says how the water resists a part of a shape, along the shape's axes. It has either damping or bob.
type patch struct {
	rotation  geom3.Rot
	lever     geom3.Vec // from the body's centre
	spread    geom3.Vec // m²: its variance about there
	damping   geom3.Vec // N·s/m along each axis
	quadratic geom3.Vec // N·s²/m²: how that grows with speed
	up        geom3.Vec
	bob       float64 // N·s/m along up, of its waterplane
	turning   float64 // N·m·s about any axis
}

// newPatch begins one at a point of the shape.
func (g *gauge) newPatch(at geom3.Vec) *patch {
	g.patches = append(g.patches, patch{})
	p := &g.patches[len(g.patches)-1]
	p.rotation, p.lever, p.spread = g.shape.rotation, g.shape.lever.Add(at), g.shape.spreadAbout(at)
	if isBall(&g.shape.Form) { // all pressure on it passes through its centre
		p.lever, p.spread = g.shape.lever, geom3.Vec{}
	}
	return p
}

// An effect is what the rest of a step needs to know of a body in water.
type effect struct {
	afloat         bool          // it pierces the surface
	hasAddedMass   bool          // the solver is to be given what follows
	share          geom3.Vec     // its mass over that with the added mass, along each of the world's axes
	inverseInertia space.Matrix  // with the added mass
	spinGain       geom3.Angular // rad/s²
}

// push gives a body the force that has been gauged. It returns the share of that which is too stiff for a plain step.
func (g *gauge) push(b *store.Body, gravity geom3.Vec) (excess float64) {
	g.gravity = gravity.Scale(b.GravityScale) // that of fields is in its force
	b.Force, b.Torque = b.Force.Add(g.buoyancy), space.Add(b.Torque, g.righting)
	g.drive, g.driveTorque = b.Force.AddScaled(g.gravity, b.Mass).Len(), b.Torque
	b.Force, b.Torque = b.Force.Add(g.drag), space.Add(b.Torque, g.dragTorque)

	// The share of any velocity that the water could take in a step. Up to 1, a plain step is stable.
	taken, nimblest := 0.0, b.Inertia.MostInverse()
	drive := g.drive + math.Sqrt(space.Dot(g.driveTorque, g.driveTorque)*nimblest*b.Mass)
	for i := range g.patches {
		p := &g.patches[i]
		damping := sum(p.damping) + p.bob + float64(sum(p.quadratic)*drive*b.InverseMass*g.dt/2)
		taken += float64(damping*(b.InverseMass+float64(nimblest*(p.lever.LenSq()+sum(p.spread))))) + float64(p.turning*nimblest)
	}
	if taken*g.dt <= 1 {
		return 0
	}
	return 1 - 1/(taken*g.dt)
}

// A mobility bounds a body's inverse mass along each of the world's axes, and its inverse inertia about each. It is zero where that is locked.
type mobility struct {
	linear  geom3.Vec
	angular geom3.Angular
}

// invertPivot returns the inverse of a pivot of a body's mass. Added mass only lowers that, so the bound changes nothing but
// rounding, unless it is zero. It then takes a locked axis out of the system.
func invertPivot(pivot, most float64) float64 { return fmath.Min(1/math.Abs(pivot), most) }

// addMass gives a body the mass of a share of its patches' damping.
func (g *gauge) addMass(b *store.Body, e *effect, share float64, constrained bool) {
	var inertia space.Matrix
	b.Inertia.SetMatrix(&inertia, b.LeastMoment(), b.Pose.Rotation)
	most := mobility{b.Locks.Linear(space.Uniform(b.InverseMass)), b.Locks.Angular(aboutEach(b.Inertia.MostInverse()))}
	// Drag grows with the speed that the other forces give within the step. A torque counts as the force that gives as much energy.
	drive := g.drive + math.Sqrt(math.Abs(space.Dot(solveAngular(&inertia, &most, g.driveTorque), g.driveTorque))*b.Mass)
	seconds, rate, turning := share*g.dt, space.Uniform(b.Mass/g.dt), 0.0
	var m mass
	for i := range g.patches {
		p := &g.patches[i]
		turning += float64(p.turning * seconds)
		if p.bob > 0 {
			m.addBob(p, p.bob*seconds)
			continue
		}
		// This takes a body that has no mass to its terminal speed in one step, and adds next to nothing to a heavy one.
		growth := roots(rate.Mul(rate).AddScaled(p.quadratic, drive)).Sub(rate)
		m.addDrag(p, p.damping.Add(growth).Scale(seconds))
	}
	m.addUniform(0, turning)
	if constrained {
		m.decouple()
	}
	m.addUniform(b.Mass, 0)
	m.angular.Add(inertia)
	if constrained {
		var inverseMass geom3.Vec
		inverseMass, e.inverseInertia = m.inverse(&most)
		e.hasAddedMass, e.share, e.spinGain = true, inverseMass.Scale(b.Mass), e.inverseInertia.Apply(b.Torque)
		b.Torque = inertia.Apply(e.spinGain)
		return
	}
	acceleration, spinGain := m.solve(&most, b.Force.AddScaled(g.gravity, b.Mass), b.Torque)
	acceleration, spinGain = g.keepPassive(b, &inertia, acceleration, spinGain, drive)
	b.Force, b.Torque = acceleration.Sub(g.gravity).Scale(b.Mass), inertia.Apply(spinGain)
}

// keepPassive scales a body's motion after the step down to the energy that the currents and the other forces could have given it.
// The estimate of C is poor for a small wet corner, which would fling a light body round.
func (g *gauge) keepPassive(b *store.Body, inertia *space.Matrix, acceleration geom3.Vec, spinGain geom3.Angular, drive float64) (geom3.Vec, geom3.Angular) {
	// A speed is that of the same energy without any spin.
	squaredSpeed := func(v geom3.Vec, spin geom3.Angular) float64 {
		return v.LenSq() + float64(space.Dot(spin, inertia.Apply(spin))*b.InverseMass)
	}
	velocity, spin := b.Velocity.AddScaled(acceleration, g.dt), space.Add(b.Spin, space.Scale(spinGain, g.dt))
	before, after, most := squaredSpeed(b.Velocity, b.Spin), squaredSpeed(velocity, spin), float64(drive*b.InverseMass*g.dt)
	if after <= float64(most*most)+before { // then it is below the square of the sum too
		return acceleration, spinGain
	}
	most += math.Sqrt(before) + math.Sqrt(4*g.current)
	kept := fmath.Min(most/math.Sqrt(after), 1)
	return acceleration.AddScaled(velocity, (kept-1)/g.dt), space.Add(spinGain, space.Scale(spin, (kept-1)/g.dt))
}

// Weigh adds the added mass of an awake body to what the solver is told of it, for substeps of some seconds.
func (ws *Set) Weigh(b *store.Body, start *solver.Body, substep float64) {
	if e := &ws.step.effects[b.AwakeAt]; e.hasAddedMass {
		b.Acceleration, start.Gain.Linear, start.InverseMass = b.Acceleration.Mul(e.share), start.Gain.Linear.Mul(e.share), start.InverseMass.Mul(e.share)
		start.InverseInertia, start.Gain.Angular = e.inverseInertia, space.Scale(e.spinGain, store.DecayOver(substep, b.AngularDamping).Once)
	}
}

// Holds reports whether an awake body floats in the running step, so that the water will bring it to rest.
func (ws *Set) Holds(b *store.Body) bool { return ws.Active() && ws.step.effects[b.AwakeAt].afloat }

// Weighs reports whether Weigh changes what the solver is told of an awake body.
func (ws *Set) Weighs(b *store.Body) bool {
	return ws.Active() && ws.step.effects[b.AwakeAt].hasAddedMass
}
