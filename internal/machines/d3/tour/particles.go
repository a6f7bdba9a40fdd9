//carom:derive

package tour

import "github.com/carom-physics/carom/phys3"

// spray bounces crowds of particles, enough for the kernels, among solids of every kind: near their origin and 20 km from it.
func (t *tour) spray() {
	t.floor()
	for n, solid := range everySolid() {
		t.fix(solid, phys3.ShapeDef{Position: nth(n, xy(-2, 0.6), xy(0.9, 0)).Add(t.vec(0.1))})
	}
	far := xy(20000, 1)
	t.AddField(phys3.FieldDef{Position: far, Strength: 20, Radius: 5})
	for _, def := range []phys3.ParticleSystemDef{{Restitution: 0.8, Drag: 0.3}, {Radius: 0.03, Friction: 0.5}} {
		def.Collide = true
		system := t.AddParticleSystem(def)
		system.Emit(phys3.EmitterDef{Position: xy(0, 2), Size: xyz(5, 1, 1), Velocity: xy(0, -6), Spread: 1, Burst: 300})
		system.Emit(phys3.EmitterDef{Position: far, Radius: 0.9, Velocity: xy(3, 0), Spread: 3, Burst: 10})
		system.Add(phys3.Particle{Position: xy(0, 9), Velocity: xy(2000, 0)})
	}
}
