//carom:derive

package sample

import "github.com/carom-physics/carom/phys3"

// water has a pool with a current and waves, and a still one with a sleeper, from x = -300. A float is taken out at the end.
func (r *Run) water() part {
	waves := [phys3.MaxWaves]phys3.Wave{{Height: 0.1, Length: 3, Direction: xyz(1, 0, 1), Speed: phys3.Some(2), Phase: 1}, {Height: 0.05}}
	r.slab(xy(-300, 3), phys3.ShapeDef{Water: phys3.Water{Density: 3, Drag: phys3.Some(2), Flow: xy(0.1, 0), Waves: waves}, Sensor: true})
	r.slab(xy(-310, 3), phys3.ShapeDef{Water: phys3.Water{Density: 4}})
	r.solid(cube(0.4), phys3.BodyDef{Position: xy(-300, 3)}, phys3.ShapeDef{Fill: phys3.Some(0.5)})
	r.solid(cube(0.4), phys3.BodyDef{Position: xy(-310, 3.1)}, phys3.ShapeDef{})
	float := r.solid(cube(0.4), phys3.BodyDef{Position: xy(-311, 3.1)}, phys3.ShapeDef{})
	return func(left int) {
		if left == 0 {
			float.SetVelocity(xy(0, 1))
			float.Remove()
		}
	}
}
