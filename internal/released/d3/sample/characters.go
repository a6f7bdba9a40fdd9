//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// characters has one against a wall, one on a lift, one in a jump, one about to drop, one crushed on a grid,
// one that pushes a crate and one that is knocked along, from x = 300.
func (r *Run) characters() part {
	w := r.world
	walker := w.AddCharacter(phys3.CharacterDef{
		Position: xy(300, 0), Height: 1.6, Radius: 0.35, Up: xy(0, 2), MaxSlope: phys3.Some(0.9), StepHeight: phys3.Some(0),
		Mass: 70, MaxPush: phys3.Some(500), Filter: phys3.Filter{Layers: 3, Ignores: 4, Group: -7}, Tag: 60,
	})
	r.slab(xy(303, 1), phys3.ShapeDef{Conveyor: xy(0, 0.1)})

	lift := phys3.BodyDef{Type: phys3.Kinematic, Position: xy(310, 3), Velocity: xy(0.5, 0.25)}
	r.solid(geom3.Box{Size: xyz(4, 1, 4)}, lift, phys3.ShapeDef{})
	rider := w.AddCharacter(phys3.CharacterDef{Position: xy(311, 3.5), Tag: probe})

	r.slab(xy(320, 2), phys3.ShapeDef{Conveyor: xy(0.5, 0)})
	jumper := w.AddCharacter(phys3.CharacterDef{Position: xy(319, 2), Tag: probe})

	r.slab(xy(330, 8), phys3.ShapeDef{OneWay: xy(0, 1)})
	dropper := w.AddCharacter(phys3.CharacterDef{Position: xy(330, 8), Tag: probe})

	w.Ground().AddShape(must(geom3.NewGrid(xyz(4, 1, 4), []geom3.Cell{{X: 85}})), phys3.ShapeDef{})
	crushed := w.AddCharacter(phys3.CharacterDef{Position: xyz(342, 1, 2), Shape: phys3.BoxCharacter, Height: 0.8, Radius: 0.6})
	press := r.solid(cube(2), phys3.BodyDef{Type: phys3.Kinematic, Position: xyz(342, 4, 2)}, phys3.ShapeDef{})
	press.MoveTo(geom3.Pose{Position: xyz(342, 2.5, 2)}, 1)

	pusher := w.AddCharacter(phys3.CharacterDef{Position: xy(350, 0), Shape: phys3.CylinderCharacter, Mass: 70, MaxLoad: phys3.Some(9000)})
	r.solid(cube(1), phys3.BodyDef{Position: xy(351, 0.5), Mass: 1000}, phys3.ShapeDef{})
	knocked := w.AddCharacter(phys3.CharacterDef{Position: xy(360, 0), Tag: probe})

	return func(left int) {
		pusher.Move(xy(2, -1), dt)
		walker.Move(xy(2, -1), dt)
		for _, c := range []phys3.Character{rider, jumper, dropper, crushed, knocked} {
			velocity := c.Velocity().AddScaled(w.Gravity(), dt)
			if c == jumper && left == 5 {
				velocity.Y = 6 // it keeps the conveyor's speed in the air
			}
			c.Move(velocity, dt)
		}
		if left == 0 {
			dropper.Drop()
			state := knocked.State()
			state.Knock = xy(5, 0)
			knocked.SetState(state)
		}
	}
}
