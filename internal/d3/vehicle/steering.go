//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/internal/fmath"
)

// A helm is what a vehicle makes of its steering for one step. Angles are tangents, to the right.
type helm struct {
	wish    float64 // the angle that the driver asks for
	counter float64 // how much is added to it for each unit of skid
	aim     float64 // the angle as the step begins
	skid    float64 // rad/s to the right at which its tracks are to turn it

	// Of the running substep, in m/s for a m to the right: how much slower the tracks run, and how much of that is slip.
	spread, scrubbing float64
}

// steer turns the wheels so that all their axles point at one centre, as Ackermann's linkage does.
func (r *run) steer(dt float64) {
	s, to := &r.setup, r.Controls.Steering
	if !r.Def.NoSteeringAid {
		const sweepPerBeat = 2.5
		most := dt * sweepPerBeat / s.beat
		to = clamp(to, r.Helm-most, r.Helm+most)
	}
	r.restless, r.Helm = to != r.Helm, to
	var curvature float64 // 1/m, of the pivot's path
	if s.lever != 0 && s.right.LenSq() > 0 {
		r.wish = float64(r.Helm * s.lock)
		if !r.Def.NoSteeringAid {
			r.aid()
		}
		r.aim = r.aimFor(r.slide(func(i int) Planar { return r.Wheels[i].Speed }))
		curvature = r.aim / math.Abs(s.lever)
	}
	for i := range r.Wheels {
		r.Wheels[i].Steering = 0
		if m := &r.mounts[i]; m.steered && curvature != 0 {
			r.Wheels[i].Steering = fmath.Atan2(m.place.Along*curvature, 1-float64(m.place.Across*curvature))
		}
	}
}

// aid asks for no tighter turn than the tyres can give, and steers into a skid unless the handbrake is meant to make one.
func (r *run) aid() {
	const (
		scrub   = 0.6 // of the front tyres' peak angle, beyond what the turn itself takes
		counter = 1.5 // past 1, a skid eases the front tyres
	)
	s, ride, most := &r.setup, r.ride(), r.setup.lock
	if turn := math.Abs(s.lever) * ride.friction * s.gravity; turn < ride.speed*ride.speed*s.lock {
		most = fmath.Min(turn/(ride.speed*ride.speed)+float64(scrub*ride.peak), most)
	}
	r.wish = float64(r.Helm * most * ride.upright)
	if ride.speed > 0 && s.lever > 0 {
		r.counter = counter * ride.upright * (1 - r.Controls.Handbrake)
	}
}

func (r *run) aimFor(slide float64) float64 {
	return clamp(r.wish+float64(r.counter*slide), -r.setup.lock, r.setup.lock)
}

// slide returns the angle by which the wheels that do not steer skid to the right, given their speeds.
func (r *run) slide(speedOf func(wheel int) Planar) float64 {
	const early = 0.6 // of the peak angle, where a tyre has five sixths of its grip
	var sum, count float64
	for i := range r.mounts {
		if m := &r.mounts[i]; !m.steered && r.Wheels[i].Ground.Found() {
			speed := speedOf(i)
			angle := speed.Across / r.setup.slipSpeed(speed.Along)
			sum, count = sum+angle-clamp(angle, -m.peak.Across*early, m.peak.Across*early), count+1
		}
	}
	return sum / fmath.Max(count, 1)
}

// resteer returns how far the aid has steered since the step began, in rad. Once a step would be too late for a small car.
func (r *run) resteer() float64 {
	if r.counter == 0 {
		return 0
	}
	aim := r.aimFor(r.slide(func(i int) Planar { return r.patches[i].speed }))
	return (aim - r.aim) / (1 + fmath.Max(aim*r.aim, 0))
}

// skidSteer chooses how fast the tracks are to turn it.
func (r *run) skidSteer(ride *ride) {
	const (
		turnPerBeat    = 0.7 // rad, on the spot
		cornering      = 0.7 // of what the tracks could hold
		counterPerBeat = 2   // rad into a skid of 1
	)
	s := &r.setup
	most := turnPerBeat / s.beat
	if r.Def.NoSteeringAid {
		r.skid = r.Helm * most
		return
	}
	if hold := cornering * ride.friction * s.gravity; hold < most*math.Abs(ride.speed) {
		most = hold / math.Abs(ride.speed)
	}
	r.skid = float64(r.Helm * most)
	if ride.speed > s.crawl() {
		r.skid += r.slide(func(i int) Planar { return r.Wheels[i].Speed }) * counterPerBeat / s.beat
	}
}

// steerTracks finds how much slower a track must run for each m that it is to the right. Tracks slip as they turn,
// so that is more than the rate of the turn, and more again while the turn lags.
func (r *run) steerTracks() {
	const gain = 1.5
	var turn float64
	for i := range r.patches {
		turn -= float64(r.patches[i].speed.Along * r.mounts[i].place.Across)
	}
	turn /= r.setup.spread.Across * float64(len(r.patches))
	r.spread = r.skid + float64(r.setup.scrub*(r.skid+float64(gain*(r.skid-turn))))
	r.scrubbing = r.spread - turn
}
