//carom:derive

package vehicle

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// The drivetrain is worked out at the rims of the wheels: torques as forces, and spins as speeds.

// Defaults. Revs are shares of the engine's highest speed.
const (
	defaultRPM           = 7000
	idleRevs, launchRevs = 0.12, 0.5  // the clutch slips below these, without throttle and with all of it
	upRevs, downRevs     = 0.96, 0.78 // an automatic shifts up past the first, and down if that leaves it below the second
	shiftPerBeat         = 0.25
	defaultBraking       = 0.15
	defaultLimitedSlip   = 0.3
	beltForce            = 3 // times the weight: the most that one track pulls against the other
)

var (
	defaultCurve = [...]float64{0.5, 0.7, 0.9, 1, 1, 0.95, 0.8}
	defaultGears = [...]float64{3.8, 2.45, 1.7, 1.27, 1} // against the top one
)

func (e *Engine) curve() []float64 {
	if len(e.Curve) == 0 {
		return defaultCurve[:]
	}
	return e.Curve
}

// torque returns the height of the curve at some revs.
func (e *Engine) torque(revs float64) float64 {
	curve := e.curve()
	at := float64(clamp(revs, 0, 1) * float64(len(curve)-1))
	if math.IsNaN(at) { // its chassis is leaving the range of numbers
		return 0
	}
	i := int(at)
	return curve[i] + float64((curve[min(i+1, len(curve)-1)]-curve[i])*(at-float64(i)))
}

// tuneEngine scales the torque curve to a peak power, in W.
func (v *Vehicle) tuneEngine(power float64) {
	e, s := &v.Def.Engine, &v.setup
	curve := e.curve()
	peak := curve[len(curve)-1]
	for i := range len(curve) - 1 {
		// Power is a parabola along each piece of the curve.
		n := float64(len(curve) - 1)
		revs := float64(i+1) / n
		if slope := float64((curve[i+1] - curve[i]) * n); slope < 0 {
			revs = clamp(float64((float64(i)/n-curve[i]/slope)/2), float64(i)/n, revs)
		}
		peak = max(peak, revs*e.torque(revs))
	}
	s.power, s.gearing = power/peak, s.top
	if len(v.Def.Gearbox.Ratios) > 0 {
		s.gearing = 0
		for i := range v.mounts {
			s.gearing += float64(v.mounts[i].drive * v.mounts[i].radius * cmp.Or(e.MaxRPM, defaultRPM) * (2 * math.Pi / 60))
		}
	}
}

// gearSpeed returns the speed of the rims at the engine's highest, in m/s, in a gear that is not neutral. It is negative in reverse.
func (v *Vehicle) gearSpeed(gear int32) float64 {
	g := &v.Def.Gearbox
	ratios := g.Ratios
	if len(ratios) == 0 {
		ratios = defaultGears[:]
	}
	if gear < 0 {
		return -v.setup.gearing / cmp.Or(g.Reverse, ratios[0])
	}
	return v.setup.gearing / ratios[gear-1]
}

// driveImpulse returns what the engine gives all the rims in a substep. It never takes itself past its highest speed.
func (r *run) driveImpulse() float64 {
	if r.throttle == 0 || r.geared == 0 {
		return 0
	}
	var speed, coasting, compliance float64
	for i := range r.patches {
		p, m := &r.patches[i], &r.mounts[i]
		speed += float64(m.drive * p.rim)
		coasting += float64(m.drive * (p.rim - p.impulse.Along/m.rimMass))
		compliance += m.drive * m.drive / m.rimMass
	}
	revs := fmath.Max(speed/r.geared, slippingRevs(r.throttle))
	impulse := r.throttle * r.Def.Engine.torque(revs) * r.setup.power / r.geared * r.h
	if r.geared < 0 {
		return clamp((r.geared-coasting)/compliance, impulse, 0)
	}
	return clamp((r.geared-coasting)/compliance, 0, impulse)
}

func slippingRevs(throttle float64) float64 {
	return idleRevs + float64((launchRevs-idleRevs)*throttle)
}

// shareTorque is the differential: it moves impulse from the driven wheels that run ahead to those that lag, up to a share
// of the engine's. Tracks are wheels that are locked together, with a difference between the sides that steers.
func (r *run) shareTorque(drive float64) {
	most := math.Abs(drive) * r.Def.LimitedSlip.Or(defaultLimitedSlip)
	if r.Def.Tracks {
		most = float64(r.setup.mass * r.setup.gravity * r.h * beltForce)
	}
	ahead := func(i int) float64 {
		return r.patches[i].rim + r.patches[i].rimGain + float64(r.spread*r.mounts[i].place.Across)
	}
	var mean, driven, over float64
	for i := range r.patches {
		if r.mounts[i].drive > 0 && most > 0 {
			mean, driven = mean+ahead(i), driven+1
		}
	}
	for i := range r.patches {
		if p, m := &r.patches[i], &r.mounts[i]; m.drive > 0 && most > 0 {
			p.transfer -= float64((ahead(i) - mean/driven) * m.rimMass)
			over = fmath.Max(over, math.Abs(p.transfer)*driven/most)
		} else {
			p.transfer = 0
		}
	}
	if over > 1 {
		for i := range r.patches {
			r.patches[i].transfer /= over
		}
	}
}

// motor returns what turns and brakes a wheel in a substep, given its impulse from the engine.
func (r *run) motor(i int, drive float64) motor {
	p, m, s, d := &r.patches[i], &r.mounts[i], &r.setup, r.Def
	load, weight := p.spring+p.stop, float64(m.mass*s.gravity*r.h)
	// The brakes follow the load, so that all wheels are as near to locking.
	resistance := float64(r.brake*s.brakes*fmath.Max(load, weight/2)) + float64(p.resistance*fmath.Max(load, weight)) + float64(r.retarding*m.drive*r.h)
	speed := p.speed.Along - float64(r.scrubbing*m.place.Across) // of a rim that neither drives nor brakes
	if m.handbrake && r.Controls.Handbrake > 0 {
		const strength = 4 // times the load: it locks the wheel on any ground
		resistance += float64(r.Controls.Handbrake * strength * fmath.Max(load, weight))
		return motor{0, drive - resistance, drive + resistance}
	}
	if net := math.Abs(drive) - resistance; net > 0 {
		target := math.Inf(1)
		if !d.NoTractionControl {
			target = float64(r.spareSlip(i)*s.slipSpeed(speed)) + float64(speed*math.Copysign(1, drive))
			target += float64(math.Abs(r.scrubbing*m.place.Across) / 2) // a track that slides needs more slip for the same pull
		}
		if drive < 0 {
			return motor{-target, -net, 0}
		}
		return motor{target, 0, net}
	}
	if d.NoAntiLock || math.Abs(speed) < s.crawl() {
		return motor{0, drive - resistance, drive + resistance}
	}
	target := speed * (1 - r.spareSlip(i))
	if speed < 0 {
		return motor{target, 0, drive + resistance}
	}
	return motor{target, drive - resistance, 0}
}

// spareSlip returns the slip ratio that the anti-lock brakes and traction control allow a wheel: what cornering leaves of
// its peak. A steered wheel keeps more, as it is the others that stop a spin.
func (r *run) spareSlip(i int) float64 {
	const steered, fixed = 0.8, 0.2
	p, m := &r.patches[i], &r.mounts[i]
	cornering, least := p.speed.Across/(r.setup.slipSpeed(p.speed.Along)*m.peak.Across), fixed
	if m.steered || r.Def.Tracks {
		least = steered
	}
	return float64(m.peak.Along * fmath.Max(1-math.Abs(cornering), least))
}
