//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// rules drops lopsided bodies of mixed materials among bumpers, and changes who meets whom, and the world's settings.
func (t *tour) rules() {
	t.floor()
	for n := range 4 {
		t.fix(ball(0.4), phys3.ShapeDef{Position: nth(n, xy(-4, 0.6), xy(2.5, 0)), Restitution: 0.3, Kick: 3})
	}
	rule := func() phys3.MixRule { return phys3.MixRule(t.random.Int32N(int32(phys3.MixMax) + 1)) }
	bodies := t.scatter(30, xy(0, 2))
	var shapes []phys3.Shape
	for n, b := range bodies {
		def := b.Def()
		def.CenterOfMass = phys3.SomeVec(t.vec(0.1))
		if n%2 == 0 {
			def.Inertia = about(0.03, 0.04, 0.05)
		}
		b.SetDef(def)
		t.Note("balance", b.LocalCenterOfMass(), b.Inertia())
		for shape := range b.Shapes() {
			def := shape.Def()
			def.Friction, def.FrictionMix, def.RestitutionMix = phys3.Some(0.5+t.within(0.4)), rule(), rule()
			shape.SetDef(def)
			shapes = append(shapes, shape)
		}
	}
	t.every(1, func() {
		n := t.random.Int32N(20)
		bodies[n].SetIgnored(bodies[n+10], !bodies[n].Ignores(bodies[n+10]))
		shapes[n].SetFilter(phys3.Filter{Group: -t.random.Int32N(2)})
	})
	t.every(20, func() {
		def := t.Def()
		def.Substeps, def.NoSleep = 2+int(t.random.Int32N(6)), !def.NoSleep
		t.SetDef(def)
	})
}

// regions has bodies, particles and a chain with frames on its links fall through bounded fields of every type.
func (t *tour) regions() {
	t.floor()
	for n, region := range append(everySolid(), cube(3), geom3.Plane{Normal: xy(1, 0)}) {
		f := t.AddField(phys3.FieldDef{
			Type: phys3.FieldType(n % 5), Position: t.vec(0.5).Add(xy(0, 2)), Region: region, Strength: 5, Acceleration: t.vec(20), Velocity: t.vec(5),
		})
		t.every(10, func() {
			def := f.Def()
			def.Rotation = geom3.Turn(t.spin(2))
			f.SetDef(def)
		})
	}
	t.scatter(10, xy(0, 3))
	t.AddParticleSystem(phys3.ParticleSystemDef{}).AddEmitter(phys3.EmitterDef{Position: xy(0, 3), Radius: 1, Rate: 200, Life: 1})
	last, end := t.Ground(), xy(-2, 6)
	for _, kind := range []phys3.JointType{phys3.HingeJoint, phys3.SliderJoint, phys3.WheelJoint, phys3.WeldJoint} {
		link := t.put(box(0.8, 0.2, 0.2), last.Pose().Apply(end).Add(xy(0.5, 0)))
		t.AddJoint(kind, last, link, phys3.FrameAlong(end, xy(1, 0.1)), phys3.FrameAlong(xy(-0.5, 0), xy(1, 0)), phys3.JointDef{})
		last, end = link, xy(0.5, 0)
	}
}

// panes throws bodies down through fixed and loose shapes that give way to some of them.
func (t *tour) panes() {
	t.floor()
	for n := range 3 {
		t.fix(box(12, 0.05, 12), phys3.ShapeDef{Position: nth(n, xy(0, 0.6), xy(0, 0.4)), MaxImpulse: phys3.Some(0.5), Restitution: 0.2})
	}
	for n, b := range t.scatter(30, xy(0, 3)) {
		b.SetVelocity(t.vec(2).Add(xy(0, -float64(n))))
		for shape := range b.Shapes() {
			if def := shape.Def(); n%5 == 0 {
				def.MaxImpulse = phys3.Some(0.3)
				shape.SetDef(def)
			}
		}
	}
}

// clockwork has a weight on a pulley draw a rack, which turns a train of gears with a ratchet.
func (t *tour) clockwork() {
	t.floor()
	rack, weight := t.put(box(1, 0.2, 0.2), xy(-2, 2)), t.put(cube(1), xy(-6, 3))
	last := t.AddSlider(t.Ground(), rack, xy(-2, 2), xy(1, 0), phys3.JointDef{})
	t.AddPulley(rack, weight, xy(-2, 2), xy(-5.8, 3.5), xy(-5, 2), xy(-6.5, 6), 2, phys3.JointDef{})
	var gear phys3.Joint
	for n := range 4 {
		at := nth(n, xy(0, 3), xy(1.5, 0))
		axle := t.AddJoint(phys3.HingeJoint, t.Ground(), t.put(cube(0.5), at), geom3.Pose{Position: at}, geom3.Pose{}, phys3.JointDef{Ratchet: 0.1 * float64(1-min(n, 1))})
		gear, last = t.AddGear(last, axle, -1.5, phys3.JointDef{}), axle
	}
	t.every(20, func() { gear.SetRatio(2 + t.within(1)) })
	t.scatter(6, xy(0, 5))
}
