//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// A tyre's force rises with its slip s, in units of the slip at its peak, as s(2 - s), and then falls to a share for sliding.
// Slip is a speed over the speed of travel, so the tyre is a damper that gets stiffer as it slows, and is solved as one,
// implicitly. At a standstill it is a rigid constraint, which does not creep.

// A tread is the problem of one tyre in one substep.
type tread struct {
	free          Planar  // m/s of the hub over the ground, without the tyre's impulse
	compliance    Planar  // m/s by which a N·s changes that and the slip
	limit         float64 // N·s: the radius of the friction circle
	rim           float64 // m/s of the tread, likewise without the impulse
	rimCompliance float64
}

// A motor turns a wheel towards a speed at its rim, with an impulse between two bounds. It stands for the engine and the brakes.
type motor struct{ target, least, most float64 }

// solveTyres solves the tyres, with the spin of their wheels.
func (r *run) solveTyres() {
	if r.Def.Tracks && !r.setup.inLine {
		r.steerTracks()
	}
	drive := r.driveImpulse()
	r.shareTorque(drive)
	traction := twist{Linear: r.airDrag()}
	for i := range r.patches {
		p, m := &r.patches[i], &r.mounts[i]
		moving := twist{r.velocity.Linear.Sub(r.surface(p)), r.velocity.Angular}
		p.speed = Planar{p.heading.dot(&moving), p.side.dot(&moving)}
		t := r.tread(i)
		impulse, rim := t.turn(r.motor(i, float64(drive*m.drive)))
		p.impulse, p.rimGain, p.rim, p.rolled = impulse, rim-p.rim, rim, p.rolled+float64(rim*r.h)
		p.addTraction(&traction)
		traction.Angular = space.Sub(traction.Angular, space.Scale(p.axle, p.rimGain)) // the torque that spun the wheel up
		r.pushBack(p)
	}
	change := traction
	change.add(&r.traction, -1)
	r.traction = traction
	r.push(&change)
}

// addTraction adds the tyre's impulse to one on the chassis.
func (p *patch) addTraction(to *twist) {
	to.add(&p.heading, p.impulse.Along)
	to.add(&p.side, p.impulse.Across)
}

// tread sets up a tyre's problem, at the point of its slip curves where it now is.
func (r *run) tread(i int) tread {
	p, m := &r.patches[i], &r.mounts[i]
	t := tread{rimCompliance: 1 / m.rimMass, limit: float64(r.Wheels[i].Ground.Friction * (p.spring + p.stop))}
	t.rim = p.rim + float64(p.transfer*t.rimCompliance)
	if t.limit == 0 {
		return t
	}
	speed, rate := math.Abs(p.speed.Along), 1/r.setup.slipSpeed(p.speed.Along)
	x, y := (p.rim-p.speed.Along)*rate/m.peak.Along, p.speed.Across*rate/m.peak.Across
	slip := math.Sqrt(float64(x*x) + float64(y*y))
	if slip > 1 {
		const fade = 4 // half of the fall has come at two peaks' slip past the peak
		past := float64((slip - 1) * (slip - 1))
		t.limit *= 1 - (1-m.sliding)*past/(past+fade)
	}
	softness := speed / (t.limit * (2 - fmath.Min(slip, 1)))
	t.free = Planar{p.speed.Along - float64(p.compliance.Along*p.impulse.Along), p.speed.Across - float64(p.compliance.Across*p.impulse.Across)}
	t.compliance = Planar{p.compliance.Along + float64(softness*m.peak.Along), p.compliance.Across + float64(softness*m.peak.Across)}
	return t
}

// turn returns the tyre's impulse and the speed of its rim, under a motor.
func (t *tread) turn(m motor) (impulse Planar, rim float64) {
	// Mostly the motor does not reach its target, and one try is enough.
	driven := m.least
	if t.rim < m.target {
		driven = m.most
	}
	impulse, rim = t.spin(driven)
	if driven == m.most && rim <= m.target || driven == m.least && rim >= m.target {
		return impulse, rim
	}
	impulse = t.solve(m.target, 0)
	needed := (m.target-t.rim)/t.rimCompliance + impulse.Along
	if needed >= m.least && needed <= m.most {
		return impulse, m.target
	}
	return t.spin(clamp(needed, m.least, m.most))
}

// spin is turn for a motor that gives a known impulse.
func (t *tread) spin(driven float64) (impulse Planar, rim float64) {
	rim = t.rim + float64(driven*t.rimCompliance)
	impulse = t.solve(rim, t.rimCompliance)
	return impulse, rim - float64(impulse.Along*t.rimCompliance)
}

// solve returns the tyre's impulse for a rim that runs at a speed, and gives way to it by so much.
func (t *tread) solve(rim, rimCompliance float64) Planar {
	if t.limit == 0 {
		return Planar{}
	}
	const (
		rounds = 2
		least  = 1e-40 // m/s for a N·s, along an axis that is locked or missing
	)
	slip := Planar{rim - t.free.Along, -t.free.Across}
	compliance := Planar{t.compliance.Along + rimCompliance + least, t.compliance.Across + least}
	for round := 0; ; round++ {
		x, y := slip.Along/compliance.Along, slip.Across/compliance.Across
		square := float64(x*x) + float64(y*y)
		if square <= t.limit*t.limit {
			return Planar{x, y}
		}
		size := math.Sqrt(square)
		if round == rounds {
			return Planar{x * t.limit / size, y * t.limit / size}
		}
		// It slides, and so gives way more, alike in both directions. Newton's method finds how much puts it on the circle.
		more := (size/t.limit - 1) * square / (x*x/compliance.Along + y*y/compliance.Across)
		compliance = Planar{compliance.Along + more, compliance.Across + more}
	}
}
