//carom:derive

package sample

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// Full returns a world with every feature. Its parts stand apart along x, on a floor at y = 0.
func Full() *Run {
	const steps = 150 // enough for bodies to fall asleep, and for motors to wind a few turns
	r := &Run{open: record.Ledger{}}
	r.world = phys3.NewWorld(phys3.WorldDef{Gravity: xy(0, -9), Substeps: 5, SubstepLimit: 320, MinImpactSpeed: phys3.Some(0.3)})
	r.world.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, phys3.ShapeDef{Tag: 1})
	r.world.SetGravity(xy(0, -10))

	parts := []part{r.geometries(), r.settings(), r.joints(), r.characters(), r.ambient(), r.events(), r.probes(), r.rules(), r.water(), r.materials(), r.vehicles()}
	for left := steps - 1; left >= 0; left-- {
		r.step()
		for _, act := range parts {
			act(left)
		}
	}
	return r
}

// A part acts after each step, and is told how many are left. What it does at zero is pending in the snapshot.
type part func(left int)

// Plain returns a world that has the settings which [Full] cannot: no gravity, and no sleep. It has taken no step.
func Plain() *Run {
	r := &Run{world: phys3.NewWorld(phys3.WorldDef{NoSleep: true}), open: record.Ledger{}}
	r.world.AddCharacter(phys3.CharacterDef{}).Move(xy(1, 2), dt)
	r.solid(ball(1), phys3.BodyDef{Position: xy(5, 0)}, phys3.ShapeDef{})
	return r
}

// solid adds a body of one shape.
func (r *Run) solid(geometry geom3.Geometry, body phys3.BodyDef, shape phys3.ShapeDef) phys3.Body {
	b := r.world.AddBody(body)
	b.AddShape(geometry, shape)
	return b
}

// slab adds a level box to the ground, whose top is at a point.
func (r *Run) slab(top geom3.Vec, def phys3.ShapeDef) phys3.Shape {
	def.Position = top.Sub(xy(0, 0.25))
	return r.world.Ground().AddShape(geom3.Box{Size: xyz(4, 0.5, 4)}, def)
}

func xy(x, y float64) geom3.Vec { return xyz(x, y, 0) }

func cube(size float64) geom3.Box { return geom3.Box{Size: xyz(size, size, size)} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
