//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// crowds has what the impact pass cannot afford one pair at a time: impact zones, and bounces in the solver.
func (t *tour) crowds() {
	t.floor()

	// A ram drives a crowd and a gate into a wall.
	t.fix(box(1, 4, 4), phys3.ShapeDef{Position: xy(-6, 2)})
	t.put(box(0.04, 1.5, 2), xy(-8.6, 0.75))
	for n := range 16 {
		t.put(cube(0.3), nth(n/4, nth(n%4, xy(-10, 0.15), xy(0.3, 0)), xy(0, 0.3)))
	}
	t.add(cube(1.2), phys3.BodyDef{Position: xy(-14, 0.65), Velocity: xy(70, 0), Mass: 50}, phys3.ShapeDef{})

	// Bouncy balls pour into a trough.
	for _, x := range []float64{-0.8, 0.8} {
		t.fix(box(0.2, 4, 4), phys3.ShapeDef{Position: xy(x, 2)})
	}
	for n := range 36 {
		at := nth(n/6, nth(n%6, xy(-0.55, 1), xy(0.21, 0)), xy(0, 0.21)).Add(t.vec(0.004))
		t.add(ball(0.1), phys3.BodyDef{Position: at}, phys3.ShapeDef{Restitution: 0.5})
	}

	// A press crushes a ball and dust, and lets go.
	t.put(ball(0.2), xy(5, 0.2))
	t.AddParticleSystem(phys3.ParticleSystemDef{Collide: true, Radius: 0.05}).Add(phys3.Particle{Position: xy(5.5, 0.1)})
	press := t.add(geom3.Box{Size: xyz(2, 1, 2)}, phys3.BodyDef{Type: phys3.Kinematic, Position: xy(5, 1.5), Velocity: xy(0, -2)}, phys3.ShapeDef{})
	t.after(30, func() { press.SetVelocity(xy(0, 1)) })
}

// births has bodies that are born in one place, so that most are buried.
func (t *tour) births() {
	t.floor()
	for n := range 24 {
		t.put(ball(0.2), xy(0, 0.5))
		t.after(10+n/8, func() { t.put(cube(0.3), xy(0, 0.5).Add(t.vec(0.05))) })
	}
}
