package playground

import (
	"fmt"
	"image/color"
	"math"
	"strconv"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

const (
	// handbrakeSteps is how long one press pulls the handbrake: enough to start a turn.
	handbrakeSteps = 36
	// A vehicle that is on its roof, sunk or aground for so many steps is put back.
	rescueSteps = 2 * hertz
)

var mooring = geom3.Pose{Position: geom3.V(-30, seaLevel, -8)}

// rally is a lap of an island with jumps, a hairpin and a ford, and a lake to take a boat on.
type rally struct {
	set3D
	*island
	vehicle     phys3.Vehicle
	boat        phys3.Body
	dust, spray phys3.ParticleSystem

	kind  int // of the fleet
	stick geom2.Vec
	state rallyState
}

type rallyState struct {
	passed         int // points of the road
	lapSteps       int
	bestLap        int
	handbrakeUntil int // a step
	stranded       int // steps
}

func (r *rally) reset() {
	r.newWorld()
	r.island, r.state = theIsland(), rallyState{}
	r.addTo(r.world)
	r.boat = addBoat(r.world)
	r.boat.SetPose(mooring)
	r.addVehicle()
	cloud := func(tint color.NRGBA, gravity float64, sizes ...float64) phys3.ParticleSystem {
		return r.world.AddParticleSystem(phys3.ParticleSystemDef{
			Capacity: 2000, Drag: 1.5, GravityScale: phys3.Some(gravity), Sizes: sizes, Colors: []color.NRGBA{tint, {R: tint.R, G: tint.G, B: tint.B}},
		})
	}
	r.dust, r.spray = cloud(color.NRGBA{R: 205, G: 185, B: 150, A: 110}, 0, 0.25, 1.3), cloud(color.NRGBA{R: 235, G: 245, B: 255, A: 200}, 1, 0.15, 0.35)
}

// addVehicle puts the chosen one on the road. While that is the boat, the car waits there.
func (r *rally) addVehicle() {
	kind := r.kind
	if kind == rallyBoat {
		kind = rallyCar
	}
	r.vehicle = addLandVehicle(r.world, kind)
	r.putOnRoad()
}

// putOnRoad stands the vehicle at the last point that it passed, or on the nearest level road before that.
func (r *rally) putOnRoad() {
	for ; ; r.state.passed-- {
		p, level := r.point(r.state.passed), true
		for _, along := range []float64{-3, 0, 3} {
			at := p.AddScaled(r.heading(r.state.passed), along)
			hit, _ := r.world.CastRay(above(at, 3), above(at, -3), phys3.QueryFilter{Skip: r.vehicle.Body()})
			level = level && math.Abs(hit.Point.Y) < 0.05
		}
		if level || r.state.passed <= 0 {
			setDown(r.vehicle.Body(), geom3.Pose{Position: above(p, 0.05), Rotation: facing(r.heading(r.state.passed))})
			return
		}
	}
}

func (r *rally) driven() phys3.Body {
	if r.kind == rallyBoat {
		return r.boat
	}
	return r.vehicle.Body()
}

func (r *rally) rescue() {
	r.state.stranded = 0
	if r.kind == rallyBoat {
		setDown(r.boat, mooring)
	} else {
		r.putOnRoad()
	}
}

func (r *rally) control(v *view.Viewer) float64 {
	v.Heading("Rally", "Drive with the arrow keys, WASD or a gamepad. Space pulls the handbrake, for the hairpin. Take the ford flat out, or change to the boat.")
	if v.Button("Handbrake") {
		r.state.handbrakeUntil = r.world.Stats().Steps + handbrakeSteps
	}
	if v.Button("Put it back") {
		r.rescue()
	}
	if v.Choice("Drive", &r.kind, rallyFleet...) {
		r.reset()
	}
	r.stick = v.Stick()
	v.Readout("Speed", fmt.Sprintf("%.0f km/h", 3.6*r.driven().Velocity().Len()))
	if r.kind != rallyBoat {
		v.Readout("Gear", strconv.Itoa(r.vehicle.Gear()))
		v.Readout("RPM", fmt.Sprintf("%.0f", math.Round(r.vehicle.RPM()/100)*100))
		v.Readout("Lap", fmt.Sprintf("%.1f s", float64(r.state.lapSteps)*dt))
	}
	if r.state.bestLap > 0 {
		v.Readout("Best lap", fmt.Sprintf("%.2f s", float64(r.state.bestLap)*dt))
	}
	return 1
}

func (r *rally) step(v *view.Viewer) {
	var controls phys3.Controls
	if r.kind != rallyBoat {
		controls.Throttle, controls.Steering = r.stick.Y, r.stick.X
		if r.world.Stats().Steps < r.state.handbrakeUntil {
			controls.Handbrake = 1
		}
	} else if motor(r.world, r.boat, r.stick) {
		r.spray.Emit(phys3.EmitterDef{Position: r.boat.Pose().Apply(propeller), Burst: 5, Velocity: geom3.V(0, 4, 0), Spread: 0.7, Life: 0.7})
	}
	r.vehicle.SetControls(controls)
	r.world.Step(dt)
	knock3D(v, r.world, view.Sound{Volume: 0.6, Pitch: 160, Seconds: 0.1, Noise: 0.5}, 12)
	r.stirUp(v)
	r.timeLap()
	r.rescueIfStranded()
}

// stirUp throws dust from the wheels that skid, and spray from those in the water and from what falls in.
func (r *rally) stirUp(v *view.Viewer) {
	speed := r.vehicle.Body().Velocity().Len()
	for _, wheel := range r.vehicle.Wheels() {
		switch at := wheel.Ground.Point; {
		case !wheel.OnGround || speed < 2:
		case at.Y < seaLevel:
			r.spray.Emit(phys3.EmitterDef{Position: above(onMap(at), seaLevel), Burst: 4, Velocity: geom3.V(0, speed/2, 0), Spread: 0.8, Life: 0.8})
		case math.Hypot(wheel.Slip, wheel.SlipAngle) > 0.16:
			r.dust.Emit(phys3.EmitterDef{Position: at, Burst: 1, Velocity: geom3.V(0, 1.2, 0), Spread: 1, Life: 1.1})
		}
	}
	for splash := range r.world.Splashes() {
		if splash.Entered && splash.Speed > 3 {
			r.spray.Emit(phys3.EmitterDef{Position: splash.Point, Burst: 120, Velocity: geom3.V(0, min(splash.Speed/2, 8), 0), Spread: 0.9, Life: 1})
			v.Play(view.Sound{Volume: 0.5, Pitch: 300, Seconds: 0.4, Noise: 1})
		}
	}
}

// timeLap follows the vehicle along the road, and times its laps.
func (r *rally) timeLap() {
	const reach = 2 * roadWidth // within which a point counts as passed
	s, at := &r.state, onMap(r.vehicle.Body().Position())
	for next := r.point(s.passed + 1); at.Dist(next) < min(reach, at.Dist(r.point(s.passed))); next = r.point(s.passed + 1) {
		s.passed++
	}
	if s.passed > 0 || s.lapSteps > 0 {
		s.lapSteps++
	}
	if s.passed >= len(r.line) {
		if s.bestLap == 0 || s.lapSteps < s.bestLap {
			s.bestLap = s.lapSteps
		}
		s.passed, s.lapSteps = s.passed-len(r.line), 1
	}
}

func (r *rally) rescueIfStranded() {
	s, body, helpless := &r.state, r.driven(), true
	if r.kind == rallyBoat {
		_, wet := r.world.WaterAt(body.Pose().Apply(propeller))
		helpless = !wet
	} else {
		for _, wheel := range r.vehicle.Wheels() {
			helpless = helpless && !wheel.OnGround
		}
		helpless = helpless && body.Velocity().Len() < 3 || body.Position().Y < seaLevel-1
	}
	s.stranded++
	if !helpless {
		s.stranded = 0
	} else if s.stranded > rescueSteps {
		r.rescue()
	}
}

func (r *rally) keep() (restore func()) { return keep(&r.state) }

func (r *rally) show(v *view.Viewer) {
	r.present(v, view.Camera3D{
		Frame: geom3.Bounds{Min: geom3.V(-3, -1, -3), Max: geom3.V(3, 4.5, 3)}, From: geom3.V(-1, 0.3, 0), Follow: r.driven(), Ride: true,
	})
}
