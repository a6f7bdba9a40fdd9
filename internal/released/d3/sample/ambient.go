//carom:derive

package sample

import (
	"image/color"

	"github.com/carom-physics/carom/phys3"
)

// ambient has every type of field, particles, emitters and shrapnel, from x = 400.
func (r *Run) ambient() part {
	w := r.world
	swayed := phys3.Layer(5) // only the sparks are in it, so the fields leave the other parts alone
	oldField := w.AddField(phys3.FieldDef{Layers: swayed})
	for _, def := range []phys3.FieldDef{
		{
			Type: phys3.PointField, Position: xyz(400, 5, 1), Radius: 9, Strength: -2, Falloff: phys3.Some(1),
			Softening: phys3.Some(0.5), Force: true, Ignores: phys3.Layer(6), Tag: 70,
		},
		{Type: phys3.UniformField, Acceleration: xyz(1, 2, 3), Disabled: true},
		{Type: phys3.VortexField, Position: xy(400, 0), Strength: 1, Axis: spin(-2), Falloff: phys3.Some(0), Softening: phys3.Some(0)},
		{Type: phys3.TurbulenceField, Strength: 1.5, Size: 2, Seed: 1<<63 + 7, Frequency: 0.5},
		{Type: phys3.WindField, Strength: 0.25, Velocity: xyz(1, 0, -1)},
	} {
		def.Layers = swayed
		w.AddField(def)
	}

	oldSystem := w.AddParticleSystem(phys3.ParticleSystemDef{})
	oldSystem.AddEmitter(phys3.EmitterDef{Rate: 1})
	sparks := w.AddParticleSystem(phys3.ParticleSystemDef{
		Capacity: 20, Mass: 0.5, Radius: 0.1, Drag: 0.2, GravityScale: phys3.Some(0.5), Collide: true, Restitution: 0.3, Friction: 0.4,
		Filter: phys3.Filter{Layers: swayed, Ignores: phys3.Layer(7), Group: -2},
		Sizes:  []float64{0.2, 0.3, 0}, Colors: []color.NRGBA{{R: 255, G: 200, B: 1, A: 255}, {R: 9}}, Tag: 71,
	})
	carrier := w.AddBody(phys3.BodyDef{Type: phys3.Kinematic, Position: xy(400, 1), Velocity: xy(0.5, 0)})
	sparks.AddEmitter(phys3.EmitterDef{
		Body: carrier, Position: xyz(0, 1, 0.5), Radius: 0.2, Size: xyz(1, 0.5, 0.25), Rotation: turn(0.6), Velocity: xyz(1, -2, 0.5),
		Spread: 0.3, InheritVelocity: 0.5, Rate: 22, Life: 1, SpeedVariation: 0.1, LifeVariation: 0.2, Seed: 8, Tag: 72,
	})
	sparks.AddEmitter(phys3.EmitterDef{Rate: 5, Disabled: true})
	doomed := w.AddBody(phys3.BodyDef{Type: phys3.Static, Position: xy(405, 1)})
	sparks.AddEmitter(phys3.EmitterDef{Body: doomed})
	rain := w.AddParticleSystem(phys3.ParticleSystemDef{DieOnContact: true})

	// Its next birth is due 10 steps after the snapshot, and 80 if the share that has passed were lost.
	counted := w.AddParticleSystem(phys3.ParticleSystemDef{GravityScale: phys3.Some(0), Tag: probe})
	counted.AddEmitter(phys3.EmitterDef{Position: xy(410, 5), Rate: 0.75})

	return func(left int) {
		switch left {
		case 15:
			// The fragments have 30 steps left to live at the snapshot.
			w.Explode(phys3.BlastDef{Center: xy(450, 30), Shrapnel: phys3.ShrapnelDef{
				Count: 3, Speed: 4, Mass: 0.1, Radius: 0.05, Life: 0.75, Restitution: phys3.Some(0.5), Tag: 73,
			}})
		case 0:
			rain.Add(phys3.Particle{Position: xyz(420, 1, 2), Velocity: xyz(1, 2, 3), Life: 2, Age: 0.25}, phys3.Particle{Position: xy(421, 1)})
			rain.Add(phys3.Particle{Position: xy(20000.1, 900), Velocity: xy(0.01, 0)}) // it has an anchor
			counted.AddEmitter(phys3.EmitterDef{Position: xy(410, 6), Burst: 3})
			oldField.Remove()
			oldSystem.Remove()
			doomed.Remove() // its emitter keeps a slot until the next step
		}
	}
}
