//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// rules has a given balance, mixing rules, a kick, a pierced slab, ignored pairs, regions,
// local frames, a servo, a gear, a ratchet, a pulley, a general joint and a change of settings, from x = -50.
func (r *Run) rules() part {
	w := r.world
	r.slab(xy(-50, 3), phys3.ShapeDef{FrictionMix: phys3.MixMean, RestitutionMix: phys3.MixMin})
	r.slab(xy(-60, 3), phys3.ShapeDef{Kick: 3})
	toy := r.solid(cube(1), phys3.BodyDef{Position: xy(-50, 3.5), CenterOfMass: phys3.SomeVec(xyz(0.1, -0.3, 0.2)), Inertia: moments()}, phys3.ShapeDef{})
	ghost := r.solid(cube(1), phys3.BodyDef{Position: xy(-50, 3.5), CenterOfMass: phys3.SomeVec(xy(0, 0))}, phys3.ShapeDef{})
	ghost.SetIgnored(toy, true)
	for _, region := range append(ownConvexes(), cube(2)) {
		def := phys3.FieldDef{Type: phys3.UniformField, Acceleration: xy(0, 1), Position: xy(-70, 9), Rotation: turn(0.3), Region: region}
		if def.Validate() == nil { // a segment has no inside
			w.AddField(def)
		}
	}
	r.slab(xy(-90, 3), phys3.ShapeDef{MaxImpulse: phys3.Some(0.01)})
	r.solid(cube(1), phys3.BodyDef{Position: xy(-90, 3.6), Velocity: xy(0, -0.5), GravityScale: phys3.Some(0)}, phys3.ShapeDef{}) // is still in it when saved
	car := r.solid(cube(1), phys3.BodyDef{Position: xy(-80, 5), Rotation: turn(0.5)}, phys3.ShapeDef{})
	rail, shoe := phys3.FrameAlong(xy(-80, 5), xy(1, 0)), phys3.FrameAlong(xy(0, 0.1), xy(1, 1))
	servo := phys3.Spring{Stiffness: 900, Viscosity: 40, Rest: 0.2, MaxForce: phys3.Some(150)}
	slide := w.AddJoint(phys3.SliderJoint, w.Ground(), car, rail, shoe, phys3.JointDef{Spring: servo})
	pinion := r.solid(cube(1), phys3.BodyDef{Position: xy(-83, 5)}, phys3.ShapeDef{})
	axle := w.AddJoint(phys3.HingeJoint, w.Ground(), pinion, geom3.Pose{Position: xy(-83, 5)}, geom3.Pose{}, phys3.JointDef{Ratchet: 0.1})
	w.AddGear(slide, axle, 40, phys3.JointDef{})
	weight := r.solid(cube(1), phys3.BodyDef{Position: xy(-86, 5)}, phys3.ShapeDef{})
	w.AddPulley(car, weight, xy(-80, 5), xy(-86, 5), xy(-80, 9), xy(-86, 9), 2, phys3.JointDef{})
	driven := phys3.AxisDef{Free: true, Limits: phys3.Between(-1, 90), Motor: phys3.Motor{Speed: 30, MaxForce: 500}, Spring: servo}
	axes := phys3.Axes{phys3.AlongX: {Free: true, Spring: phys3.Spring{Hertz: 2, Damping: 0.3}}, phys3.AboutZ: driven}
	turret := r.solid(cube(1), phys3.BodyDef{Position: xy(-76, 5)}, phys3.ShapeDef{})
	w.AddGeneral(w.Ground(), turret, turret.Pose(), axes, phys3.JointDef{})
	return func(left int) {
		if left == 0 {
			ghost.SetIgnored(w.Ground(), true)
			def := w.Def()
			def.SubstepLimit /= 2
			w.SetDef(def)
		}
	}
}
