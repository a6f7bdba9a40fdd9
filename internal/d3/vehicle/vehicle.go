//carom:derive

// Package vehicle drives chassis bodies on wheels that are cast against the world, and have no bodies of their own.
//
// Before the solver runs, each wheel finds its ground. In each substep, springs and tyres then act on the velocities
// of the chassis and of that ground, in turn with the contacts and joints.
package vehicle

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Vehicle is a chassis with wheels.
type Vehicle struct {
	Def      *Def `save:"shared"`
	Body     int32
	Controls Controls
	State
	Wheels []Wheel

	setup  setup
	mounts []mount // by wheel
}

// Controls are what the driver does. The public type documents its fields.
type Controls struct {
	Throttle, Brake, Handbrake, Steering float64
	Gear                                 int32
}

// A State is what steps change of a vehicle, besides its wheels.
type State struct {
	Gear     int32   // negative in reverse, and zero in neutral
	Shifting float64 // s until the clutch closes
	Revs     float64 // the engine's speed, as a share of its highest
	Helm     float64 // from -1 to 1: it follows the steering of the controls
	Righting float64 // N·m with which the rider of a motorcycle rolls it to the right
}

// A Wheel is what steps change of one wheel.
type Wheel struct {
	Ground      Ground
	Compression float64 // m up from its place in the def
	Steering    float64 // rad to the right
	Angle       float64 // rad that it has rolled, within a turn
	Rim         float64 // m/s of its tread about its hub
	Speed       Planar  // m/s of its hub over the ground

	// In N.
	Spring, Stop float64 // along the ground's normal
	Force        Planar  // of the ground on the tyre
	Transfer     float64 // at the rim, from the other wheels of the differential
}

// A Planar is a vector in the plane of a wheel's ground.
type Planar struct{ Along, Across float64 }

// A Ground is where a wheel met a shape. Its Shape is zero if it met none.
type Ground struct {
	Shape         slot.Handle
	Part          int64
	Point, Normal geom3.Vec
	Friction      float64 // between it and the tyre
}

// Found reports whether there is any.
func (g *Ground) Found() bool { return g.Shape != slot.Handle{} }

// Touches reports whether a wheel is on its ground, and not just about to land.
func (v *Vehicle) Touches(wheel int) bool {
	w := &v.Wheels[wheel]
	return w.Ground.Found() && w.Compression > -v.mounts[wheel].sag
}

// Size returns the radius and width of a wheel, in m.
func (v *Vehicle) Size(wheel int) (radius, width float64) {
	return v.mounts[wheel].radius, v.mounts[wheel].width
}

// Slip returns how much faster a wheel's tread runs than its ground, as a share of the speed, and its slip angle in rad.
func (v *Vehicle) Slip(wheel int) (ratio, angle float64) {
	w := &v.Wheels[wheel]
	speed := v.setup.slipSpeed(w.Speed.Along)
	return (w.Rim - w.Speed.Along) / speed, fmath.Atan2(w.Speed.Across, speed)
}

// LocalPose returns that of a wheel on its chassis.
func (v *Vehicle) LocalPose(wheel int) geom3.Pose {
	w, s := &v.Wheels[wheel], &v.setup
	rolled := geom3.Turn(space.Scale(s.up.Cross(s.forward), w.Angle))
	return geom3.Pose{Position: v.Def.Wheels[wheel].Position.AddScaled(s.up, w.Compression), Rotation: s.steered(w.Steering).Mul(rolled).Mul(s.frame)}
}

// RPM returns the engine's speed.
func (v *Vehicle) RPM() float64 { return v.Revs * cmp.Or(v.Def.Engine.MaxRPM, defaultRPM) }

// Speed returns how fast the chassis goes forward through the world, in m/s.
func (v *Vehicle) Speed(chassis *store.Body) float64 {
	return chassis.Velocity.Dot(chassis.Pose.Rotation.Apply(v.setup.forward))
}

// Gears counts those that go forward.
func (d *Def) Gears() int32 { return int32(cmp.Or(len(d.Gearbox.Ratios), len(defaultGears))) }

// Validate checks the state of a vehicle that came from outside.
func (v *Vehicle) Validate() error {
	const endless = check.Unlimited
	err := cmp.Or(check.Range("Gear", float64(v.Gear), -1, float64(v.Def.Gears())), check.Range("Shifting", v.Shifting, 0, endless),
		check.Range("Revs", v.Revs, 0, 1), check.Range("Helm", v.Helm, -1, 1), check.Range("Righting", v.Righting, -endless, endless))
	for i := range v.Wheels {
		w, g := &v.Wheels[i], &v.Wheels[i].Ground
		err = cmp.Or(err, check.Vec("Point", g.Point, endless), check.Vec("Normal", g.Normal, 2), check.Range("Friction", g.Friction, 0, endless),
			check.Range("Steering", w.Steering, -math.Pi, math.Pi), check.Range("Angle", w.Angle, -2*math.Pi, 2*math.Pi))
		for _, number := range w.motion() {
			err = cmp.Or(err, check.Range("Wheels", number, -endless, endless))
		}
	}
	return err
}

// motion lists the numbers of a wheel that substeps change.
func (w *Wheel) motion() [9]float64 {
	return [...]float64{w.Compression, w.Rim, w.Speed.Along, w.Speed.Across, w.Spring, w.Stop, w.Force.Along, w.Force.Across, w.Transfer}
}

// isSound reports whether a wheel is within the range of numbers. It leaves that when its chassis does.
func (w *Wheel) isSound() bool {
	sum := math.Abs(w.Angle)
	for _, number := range w.motion() {
		sum += math.Abs(number)
	}
	return sum < tuning.MaxMass*tuning.MaxSpeed*tuning.MaxSpeed
}

func (v *Vehicle) hash(h *digest.Hash) {
	c := &v.Controls
	v.Def.hash(h)
	h.Ints(v.Body, c.Gear, v.Gear)
	h.Floats(c.Throttle, c.Brake, c.Handbrake, c.Steering, v.Shifting, v.Revs, v.Helm, v.Righting)
	for i := range v.Wheels {
		w := &v.Wheels[i]
		motion := w.motion()
		h.Word(w.Ground.Shape.ID())
		h.Floats(w.Steering, w.Angle, w.Ground.Friction)
		h.Floats(motion[:]...)
	}
}

func clamp(x, least, most float64) float64 { return fmath.Min(fmath.Max(x, least), most) }
