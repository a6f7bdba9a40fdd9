//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// water drops light and heavy solids, a chain, a character and particles into a sea with waves, in which a drop of brine moves.
func (t *tour) water() {
	t.fix(geom3.Plane{Normal: xy(0, 1)}, phys3.ShapeDef{Position: xy(0, -1.5)})
	waves := [phys3.MaxWaves]phys3.Wave{{Height: 0.3}, {Height: 0.1, Length: 1.5, Direction: xyz(1, 0, 1), Phase: 1}}
	sea := t.fix(geom3.Plane{Normal: xy(0, 1)}, phys3.ShapeDef{Water: phys3.Water{Density: 1000, Waves: waves}})
	t.fix(box(3, 2, 3), phys3.ShapeDef{Position: xy(3, -0.9), Water: phys3.Water{Density: 1000, Flow: xy(-1, 0), Drag: phys3.Some(2)}})
	brine := t.add(ball(1), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(-4, 0), Velocity: xy(1, 0)}, phys3.ShapeDef{Water: phys3.Water{Density: 1200}})
	bodies := t.scatter(14, xy(0, 0.5))
	for n, b := range bodies {
		for shape := range b.Shapes() {
			def := shape.Def()
			def.Density = phys3.Some(float64(1 + 10*n*n))
			shape.SetDef(def)
		}
	}
	bodies[5].AddShape(box(1, 0.1, 1), phys3.ShapeDef{Position: xy(0.3, 0)})
	bodies[5].AddShape(box(1, 0.1, 1), phys3.ShapeDef{Position: xy(1.3, 0), Fill: phys3.Some(0.6)})
	t.AddDistance(bodies[0], bodies[1], bodies[0].Position(), bodies[1].Position(), phys3.JointDef{})
	hero := t.AddCharacter(phys3.CharacterDef{Position: xy(8, 0.5)})
	t.AddParticleSystem(phys3.ParticleSystemDef{Radius: 0.05, Mass: 0.2}).Emit(phys3.EmitterDef{Burst: 20, Radius: 1})
	t.every(1, func() {
		hero.Move(xy(0, -2), tick)
		noteAll(t, "splashes", t.Splashes())
	})
	t.every(10, func() {
		standing, _ := hero.Water()
		volume, center := bodies[t.random.Int32N(14)].Submerged()
		t.Note("water", standing, volume, center, sea.WaterAt(t.vec(3)), sea.WaterSurface())
	})
	t.after(70, brine.Remove)
}
