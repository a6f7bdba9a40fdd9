//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// pedals are what a vehicle makes of its controls for one step.
type pedals struct {
	throttle, brake float64 // from 0 to 1
	geared          float64 // the gearSpeed of its gear, or zero while the clutch is open
	retarding       float64 // N of engine braking at all the rims
}

// A ride sums up how the wheels met their ground in the last step.
type ride struct {
	speed    float64 // m/s forward
	rim      float64 // m/s of the driven wheels
	friction float64
	peak     float64 // that of the steered tyres' peak
	upright  float64 // the cosine of its lean. A leaning wheel turns more for the same steering
}

func (r *run) ride() (sum ride) {
	sum.upright = 1
	share := 1 / float64(len(r.Wheels))
	for i := range r.Wheels {
		w, m := &r.Wheels[i], &r.mounts[i]
		sum.speed, sum.rim, sum.friction = sum.speed+float64(w.Speed.Along*share), sum.rim+float64(w.Rim*m.drive), fmath.Max(sum.friction, w.Ground.Friction)
		if m.steered {
			sum.peak = m.peak.Across
			if w.Ground.Found() {
				sum.upright = r.chassis.Pose.Rotation.Apply(r.setup.up).Dot(w.Ground.Normal)
			}
		}
	}
	return sum
}

// operate works the pedals and the gearbox.
func (r *run) operate(dt float64) {
	c, s, ride := &r.Controls, &r.setup, r.ride()
	r.throttle, r.brake = math.Abs(c.Throttle), c.Brake
	gear := c.Gear
	switch standing := math.Abs(ride.speed) < s.crawl(); {
	case r.Def.Gearbox.Manual:
		r.throttle, r.brake = fmath.Max(c.Throttle, 0), fmath.Max(c.Brake, -c.Throttle)
	case c.Throttle*ride.speed < 0 && !standing && (c.Throttle < 0) != (r.Gear < 0) && r.Gear != 0:
		gear, r.throttle, r.brake = r.Gear, 0, fmath.Max(c.Brake, r.throttle)
		if gear > 0 {
			gear = r.automatic(fmath.Max(ride.rim, ride.speed))
		}
	case c.Throttle < 0 || c.Throttle == 0 && r.Gear < 0:
		gear = -1
	default:
		gear = r.automatic(fmath.Max(ride.rim, ride.speed))
	}
	if r.Def.Tracks {
		r.skidSteer(&ride)
	}
	if !r.Def.Gearbox.Manual && c.Throttle == 0 && r.skid == 0 && math.Abs(ride.speed) < s.crawl() {
		r.brake = 1
	}
	r.shift(gear, ride.rim, dt)
	r.restless = r.restless || r.throttle > 0 || r.skid != 0
}

// automatic returns the forward gear that suits a speed of the rims.
func (r *run) automatic(rim float64) int32 {
	gear := max(r.Gear, 1)
	if r.Shifting > 0 {
		return gear
	}
	for gear < r.Def.Gears() && rim > r.gearSpeed(gear)*upRevs {
		gear++
	}
	for gear > 1 && rim < r.gearSpeed(gear-1)*downRevs {
		gear--
	}
	return gear
}

// shift selects a gear, and finds the engine's speed.
func (r *run) shift(gear int32, rim, dt float64) {
	s, before := &r.setup, r.Revs
	r.Shifting = fmath.Max(r.Shifting-dt, 0)
	if gear != r.Gear && gear > 0 && r.Gear > 0 {
		r.Shifting = r.Def.Gearbox.ShiftTime.Or(s.beat * shiftPerBeat)
	}
	r.Gear = gear
	revs := idleRevs + float64((1-idleRevs)*r.throttle)
	if gear != 0 {
		revs = clamp(rim/r.gearSpeed(gear), slippingRevs(r.throttle), 1)
	}
	if gear != 0 && r.Shifting == 0 {
		r.geared = r.gearSpeed(gear)
		r.retarding = (1 - r.throttle) * r.Def.Engine.Braking.Or(defaultBraking) * s.power * math.Abs(rim) / (r.geared * r.geared)
	}
	const revsPerBeat = 2
	most := dt * revsPerBeat / s.beat
	if revs >= 0 { // and not NaN, as for a chassis that is about to leave the range of numbers
		r.Revs = clamp(revs, r.Revs-most, r.Revs+most)
	}
	r.restless = r.restless || r.Revs != before
}
