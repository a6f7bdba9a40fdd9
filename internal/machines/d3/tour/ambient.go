//carom:derive

package tour

import (
	"image/color"

	"github.com/carom-physics/carom/phys3"
)

// fields moves bodies and particles through every type of field.
func (t *tour) fields() {
	t.floor()
	t.scatter(20, xy(0, 1))
	well := t.AddField(phys3.FieldDef{Position: xy(0, 5), Strength: 60})
	t.every(5, func() { well.SetPosition(xy(0, 5).Add(t.vec(0.5))) })
	for _, def := range []phys3.FieldDef{
		{Position: xy(3, 3), Strength: -5, Radius: 3, Falloff: phys3.Some(1), Force: true},
		{Type: phys3.UniformField, Acceleration: xy(1, 4), Radius: 4, Layers: phys3.Layer(1)},
		{Type: phys3.VortexField, Position: xy(-2, 2), Strength: 6, Axis: about(0.2, 1, 0.5)},
		{Type: phys3.TurbulenceField, Strength: 8, Size: 2, Seed: 7, Frequency: 1.5},
		{Type: phys3.WindField, Velocity: xy(-4, 0), Strength: 0.5},
	} {
		t.AddField(def)
	}
	rocket := t.add(ball(0.3), phys3.BodyDef{Position: xy(-6, 3), Velocity: xy(6, 5), AngularVelocity: t.spin(6)}, phys3.ShapeDef{})
	for _, def := range []phys3.ParticleSystemDef{
		{Drag: 0.5, Sizes: []float64{0.1, 0.3, 0}, Colors: []color.NRGBA{{R: 255, A: 255}, {B: 200}}},
		{Capacity: 100, GravityScale: phys3.Some(0), Filter: phys3.Filter{Layers: phys3.Layer(1)}},
		{Collide: true, Radius: 0.05, Mass: 0.01, Restitution: 0.5, Friction: 0.4},
		{Collide: true, DieOnContact: true},
	} {
		system := t.AddParticleSystem(def)
		system.AddEmitter(phys3.EmitterDef{Position: xy(0, 4), Radius: 1, Velocity: xy(0, -6), Spread: 3, Burst: 70, SpeedVariation: 0.5})
		system.AddEmitter(phys3.EmitterDef{Body: rocket, Size: xyz(1, 0.2, 0.5), InheritVelocity: 0.5, Rate: 130, Life: 0.7, LifeVariation: 0.5})
	}
}

// blasts sets off every kind of blast among solids, walls and particles.
func (t *tour) blasts() {
	t.floor()
	t.fix(box(0.3, 3, 3), phys3.ShapeDef{Position: xy(2.2, 1.5)})
	t.scatter(30, xy(0, 1))
	smoke := t.AddParticleSystem(phys3.ParticleSystemDef{Mass: 0.01, Radius: 0.1, Drag: 2, GravityScale: phys3.Some(0)})
	smoke.Emit(phys3.EmitterDef{Position: xy(0, 2), Radius: 2, Burst: 100})
	for n, def := range []phys3.BlastDef{
		{Radius: 6, Impulse: 30},
		{Radius: 4, Impulse: -10, NoFalloff: true},
		{Radius: 8, Impulse: 20, ThroughWalls: true},
		{Radius: 3, Impulse: 10, Shrapnel: phys3.ShrapnelDef{Count: 40, Speed: 120, Mass: 0.005, Life: 0.4}},
	} {
		def.Center = xy(t.within(2), 0.5)
		t.after(15*n+20, func() { t.explode(def) })
	}
}

func (t *tour) explode(def phys3.BlastDef) {
	t.Note("exposures", t.MeasureBlast(def, nil), t.BlastRays(def, 20, nil))
	t.Explode(def)
}
