//carom:derive

package vehicle

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A weight is what the defaults of a vehicle follow.
type weight struct {
	mass, gravity float64 // kg, m/s²
	center        geom3.Vec
}

func weightOf(st *store.Store, body int32) weight {
	const earth = 9.81 // m/s², for a world whose gravity comes from fields
	b := &st.Bodies[body]
	gravity := cmp.Or(st.Gravity.Len()*math.Abs(b.GravityScale), earth)
	return weight{cmp.Or(b.Mass, 1), clamp(gravity, 1/tuning.MaxSpeed, tuning.MaxSpeed), b.LocalCenter}
}

// A setup is a def with its defaults filled in, for one weight.
type setup struct {
	weight
	forward, up, right geom3.Vec // along the chassis's axes
	frame              geom3.Rot // of a wheel

	upright     geom3.Rot     // of a crown that is not steered
	crowns      collide.Shape // a box round all the crowns, along those axes
	crownsAt    geom3.Vec     // its middle, on the chassis
	crownsReach float64       // m from there to its corners

	pace    float64 // m/s: the square root of gravity times its wheelbase, which its speeds are measured by
	beat    float64 // s in which it covers a wheelbase at that pace
	base    float64 // m from the centre of mass to the nearer of the first and last axles
	stance  float64 // m from there to the nearer side
	height  float64 // m from there down to the ground
	spread  Planar  // m²: the variance of the places of its wheels
	lever   float64 // m from the pivot, the axle that it turns about, forward to the farthest steered one
	lock    float64 // the tangent of the most that it steers there
	scrub   float64 // how much the slip of tracks is, against the turn that it gives
	inLine  bool    // its wheels are in one row, like a motorcycle's
	brakes  float64 // N for a N of load
	drag    float64 // N at 1 m/s
	top     float64 // m/s
	gearing float64 // m/s of the driven rims at the engine's highest speed, for a ratio of 1
	power   float64 // W: the engine's peak torque times its highest speed
}

// A mount is a wheel's def with its defaults filled in.
type mount struct {
	place              Planar  // m from the middle of the pivot
	radius, width      float64 // m
	travel, sag        float64 // m up to the bump stop, and down to where the spring is slack
	mass               float64 // kg of the chassis that it bears
	stiffness, damping float64 // N/m, N·s/m
	bar                float64 // N/m against its partner
	partner            int32
	rimMass            float64 // kg: its moment of inertia over its radius squared
	drive              float64 // its share of the engine's torque
	steered, handbrake bool
	peak               Planar // the slip ratio, and the tangent of the slip angle, at which it grips most
	sliding            float64
	solid, crown       collide.Shape
	solidTurn          geom3.Rot
}

// Defaults, chosen by driving.
const (
	radiusPerWheelbase, radiusPerTrack = 0.13, 0.23
	widthPerRadius                     = 0.65
	travelPerRadius, sagPerRadius      = 0.55, 0.4
	rimMassShare, beltMassShare        = 0.03, 0.15 // of the chassis, for all wheels together
	defaultDamping, defaultAntiRoll    = 0.55, 0.5
	defaultFriction, defaultSliding    = 2, 0.85
	defaultRolling                     = 0.015
	defaultPeakSlip                    = 0.12
	frontPeakAngle, rearPeakAngle      = 0.14, 0.09 // rad. Stiffer rear tyres make it stable at any speed
	defaultSteering                    = 0.6        // rad
	defaultBrakes                      = 1.6        // times the weight
	topSpeedPerPace                    = 10
	thrustAtTop, dragAtTop             = 0.28, 0.09 // times the weight
)

// steered returns the rotation of a wheel that is steered to the right by an angle.
func (s *setup) steered(angle float64) geom3.Rot {
	return geom3.Turn(space.Scale(s.forward.Cross(s.right), angle))
}

func (s *setup) crawl() float64 { return float64(s.pace * tuning.CrawlPerPace) }

// slipSpeed returns the speed that slip is a share of.
func (s *setup) slipSpeed(speed float64) float64 {
	return fmath.Max(math.Abs(speed), float64(s.pace*tuning.SlipSpeedPerPace))
}

// tune derives a vehicle's setup and mounts.
func (v *Vehicle) tune(w weight) {
	d, s := v.Def, &v.setup
	*s = setup{weight: w}
	s.forward, s.up = d.Axes()
	s.right, s.frame = rightOf(s.forward, s.up), wheelFrame(s.forward, s.up)
	v.mounts = slices.Grow(v.mounts[:0], len(d.Wheels))[:len(d.Wheels)]
	v.measure()
	v.shareWeight()
	v.assignRoles()
	for i := range v.mounts {
		v.tuneWheel(i)
	}
	for i := range v.mounts {
		v.fitBar(i)
	}
	v.fitCrowns()
	var resisting, turning float64
	for i := range v.mounts {
		m := &v.mounts[i]
		resisting, turning = resisting+m.place.Along*m.place.Along/m.peak.Across, turning+m.place.Across*m.place.Across/m.peak.Along
	}
	if !s.inLine && turning > 0 {
		s.scrub = resisting / turning
	}
	force := float64(s.mass * s.gravity)
	s.top = cmp.Or(d.TopSpeed, s.pace*topSpeedPerPace)
	s.brakes, s.drag = d.Brakes.Or(force*defaultBrakes)/force, d.Drag.Or(force*dragAtTop/(s.top*s.top))
	s.lock = tan(cmp.Or(d.MaxSteering, defaultSteering))
	v.tuneEngine(cmp.Or(d.Engine.Power, force*thrustAtTop*s.top))
}

func tan(angle float64) float64 {
	sin, cos := fmath.Sincos(angle)
	return sin / cos
}

func (v *Vehicle) tuneWheel(i int) {
	s, w, m := &v.setup, &v.Def.Wheels[i], &v.mounts[i]
	m.travel, m.sag = cmp.Or(w.Suspension.Travel, m.radius*travelPerRadius), m.radius*sagPerRadius
	// At 1 g it pitches or rolls by the sag times the height over the spread, which must stay small under a tall chassis.
	const mostPitch, mostRoll = 0.08, 0.16 // rad
	for _, most := range [...]float64{s.spread.Along * mostPitch, s.spread.Across * mostRoll} {
		if most > m.radius*m.radius/200 && s.height > 0 { // unless its wheels are in one row, or on one axle
			m.sag = min(m.sag, most/s.height)
		}
	}
	if turn := 2 * math.Pi * w.Suspension.Hertz; turn > 0 {
		m.sag = s.gravity / (turn * turn)
	}
	m.stiffness = m.mass * s.gravity / m.sag
	m.damping = 2 * w.Suspension.Damping.Or(defaultDamping) * math.Sqrt(m.stiffness*m.mass)

	m.rimMass = s.mass * rimMassShare / float64(len(v.mounts))
	if v.Def.Tracks {
		m.rimMass *= beltMassShare / rimMassShare
	}
	angle := rearPeakAngle
	if s.lever != 0 && m.place.Along > min(s.lever, 0)+m.radius {
		angle = frontPeakAngle
	}
	m.peak, m.sliding = Planar{cmp.Or(w.Tyre.PeakSlip, defaultPeakSlip), tan(cmp.Or(w.Tyre.PeakAngle, angle))}, cmp.Or(w.Tyre.Sliding, defaultSliding)
	if w.Solid {
		geometry, turn := wheelSolid(m.radius, m.width)
		m.solid, m.solidTurn = collide.NewShape(geometry), s.frame.Mul(turn)
	}
}

// fitBar joins a wheel to the one across from it, if there is one.
func (v *Vehicle) fitBar(i int) {
	m := &v.mounts[i]
	m.partner = int32(i)
	for k := range v.mounts {
		o := &v.mounts[k]
		if reach := min(m.radius, o.radius); m.place.Across*o.place.Across < 0 && math.Abs(m.place.Along-o.place.Along) < reach && math.Abs(m.place.Across+o.place.Across) < reach {
			own, other := v.Def.Wheels[i].Suspension.AntiRoll, v.Def.Wheels[k].Suspension.AntiRoll
			m.partner, m.bar = int32(k), min(m.stiffness*own.Or(defaultAntiRoll), o.stiffness*other.Or(defaultAntiRoll))/2
		}
	}
}
