//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// levels has solids, bullets, a character, particles and a blast on each kind of level.
func (t *tour) levels() {
	sparks := t.AddParticleSystem(phys3.ParticleSystemDef{Collide: true, Radius: 0.02, Restitution: 0.4, Friction: 0.3})
	for i, level := range everyLevel(t) {
		origin := nth(i, geom3.Vec{}, xy(40, 0))
		shape := t.fix(level, phys3.ShapeDef{Position: centered(level, origin), Rotation: geom3.Turn(about(0, 0, 0.02))})
		t.scatter(10, origin.Add(xy(0, 2)))
		t.walk(phys3.CharacterDef{Position: origin.Add(xy(-6.5, 1.5)), Shape: phys3.CharacterShape(i % 3)}, xyz(4, 0, 0.3))
		sparks.AddEmitter(phys3.EmitterDef{Position: origin.Add(xy(0, 3)), Velocity: xy(0, -12), Spread: 1, Rate: 60})
		t.ask(origin, 3)
		t.every(30, func() { t.shoot(origin.Add(xy(-5, 6)), origin.Add(t.vec(1))) })
		t.after(70, func() { t.explode(phys3.BlastDef{Center: origin.Add(xy(0, 1.5)), Radius: 6, Impulse: 20}) })
		if grid, ok := level.(*geom3.Grid); ok {
			t.every(10, func() { shape.SetCell(grid.CellAt(xy(t.within(5), -0.5)), t.within(1) > 0) })
		}
	}
	// A level that moves, and a floor of separate tiles with seams.
	t.add(everyLevel(t)[0], phys3.BodyDef{Type: phys3.Kinematic, Position: xy(-40, 0), AngularVelocity: about(0, 0.2, 0.1)}, phys3.ShapeDef{})
	t.scatter(5, xy(-38, 2))
	for n := range 10 {
		t.fix(cube(1), phys3.ShapeDef{Position: nth(n, xy(-80, -0.5), xy(1, 0))})
	}
	t.put(cube(0.5), xy(-80, 0.25)).SetVelocity(xy(9, 0))
	t.put(ball(0.25), xy(-79, 0.25)).SetVelocity(xy(9, 0))
}

// characters climb stairs and slopes, push crates, ride a platform, carry a tool, and are hit and crushed.
func (t *tour) characters() {
	t.floor()
	for n := range 5 {
		t.fix(box(3, 0.2, 4), phys3.ShapeDef{Position: nth(n, xy(3, 0.1), xy(0.4, 0.2))})
	}
	t.walk(phys3.CharacterDef{}, xyz(4, 0, 0.2))
	for n, slope := range []float64{0.4, 1.1} {
		foot := nth(n, xy(20, 0), xy(20, 0))
		t.fix(box(8, 0.2, 4), phys3.ShapeDef{Position: foot, Rotation: geom3.Turn(about(0, 0.1, slope))})
		t.walk(phys3.CharacterDef{Position: foot.Add(xy(-2, 0)), MaxSlope: phys3.Some(0.8)}, xy(4, 0))
	}
	t.put(cube(0.8), xy(-18, 0.4))
	t.walk(phys3.CharacterDef{Position: xy(-20, 0)}, xy(3, 0))
	t.walk(phys3.CharacterDef{Position: xy(-15, 0), Height: 1.2}, xy(-2, 0))
	lift := phys3.BodyDef{Type: phys3.Kinematic, Position: xy(-40, 1), Velocity: xy(1, 0.5), AngularVelocity: about(0, 1, 0.1)}
	t.add(box(4, 0.2, 4), lift, phys3.ShapeDef{OneWay: xy(0, 1)})
	t.after(40, t.walk(phys3.CharacterDef{Position: xy(-39, 1.2)}, geom3.Vec{}).Drop)

	carrier := t.walk(phys3.CharacterDef{Position: xy(60, 0), Shape: phys3.CylinderCharacter, Mass: 5}, xyz(1, 0, 0.1))
	t.AddWeld(carrier.Body(), t.put(cube(0.3), xy(60.4, 1)), xy(60.4, 1), phys3.JointDef{})
	t.put(ball(0.15), xy(61, 0.15))
	t.add(box(4, 2, 4), phys3.BodyDef{Position: xy(70, 1), Velocity: xy(-15, 0), Mass: 200}, phys3.ShapeDef{})
	flat := t.walk(phys3.CharacterDef{Position: xy(90, 0), Shape: phys3.BoxCharacter, Height: 0.6, Radius: 0.5}, geom3.Vec{})
	t.add(box(3, 0.5, 3), phys3.BodyDef{Type: phys3.Kinematic, Position: xy(90, 2), Velocity: xy(0, -2)}, phys3.ShapeDef{})
	start := flat.State()
	t.after(70, func() { flat.SetState(start) })
	t.fix(box(0.01, 9, 3), phys3.ShapeDef{Position: xy(105.4, 0), Sensor: true})
	t.walk(phys3.CharacterDef{Position: xy(100, 0), Radius: 0.1}, xy(60, 0))
}

// walk adds a character that keeps a pace, and jumps now and then.
func (t *tour) walk(def phys3.CharacterDef, pace geom3.Vec) phys3.Character {
	c := t.AddCharacter(def)
	t.every(1, func() {
		pace.Y = c.Velocity().Y - gravity*tick
		if ground, standing := c.Footing(); standing {
			t.Note("footings", ground)
			if t.within(1) > 0.95 {
				pace.Y = 3
			}
		}
		c.Move(pace, tick)
		noteAll(t, "bumps", c.Bumps())
		t.Note("character states", c.State())
	})
	return c
}
