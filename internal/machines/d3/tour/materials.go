//carom:derive

package tour

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// materials has solids, a ski, a character and particles on each kind of level, whose parts are of ice, rubber, sand and belts.
func (t *tour) materials() {
	sparks := t.AddParticleSystem(phys3.ParticleSystemDef{Collide: true, Radius: 0.02, Friction: 0.3})
	materials := []phys3.Material{
		{Friction: phys3.Some(0.02), FrictionMix: phys3.MixMin, Tag: 1}, {Restitution: 0.7, Kick: 0.5, Tag: 2},
		{RollingResistance: 0.3, RestitutionMix: phys3.MixMin, Tag: 3}, {Conveyor: xyz(1, 0, 0.5), FrictionAxis: xyz(1, 0.2, 1), AxisFriction: 2, Tag: 4},
	}
	for i, level := range everyLevel(t)[:3] { // a segment has no parts
		origin := nth(i, geom3.Vec{}, xy(40, 0))
		shape := t.fix(t.numbered(level), phys3.ShapeDef{Position: centered(level, origin)})
		shape.SetMaterials(materials)
		t.scatter(8, origin.Add(xy(0, 2)))
		t.add(box(2, 0.1, 0.5), phys3.BodyDef{Position: origin.Add(xy(-4, 1)), Velocity: xyz(4, -3, 1)}, phys3.ShapeDef{FrictionAxis: xy(1, 0), AxisFriction: 0.01})
		t.walk(phys3.CharacterDef{Position: origin.Add(xy(-6.5, 1.5))}, xyz(4, 0, 0.3))
		sparks.AddEmitter(phys3.EmitterDef{Position: origin.Add(xy(0, 3)), Velocity: xy(0, -12), Spread: 1, Rate: 30})
		t.ask(origin, 3)
		t.after(60, func() { shape.SetMaterials(materials[1:]) })
		if grid, ok := level.(*geom3.Grid); ok {
			t.every(5, func() { shape.SetCellMaterial(grid.CellAt(xy(t.within(5), -0.25)), t.numbers(1)[0]) })
		}
	}
}

// numbered gives the parts of a level random materials.
func (t *tour) numbered(level geom3.Geometry) geom3.Geometry {
	if grid, ok := level.(*geom3.Grid); ok {
		return must(grid.WithMaterials(slices.Collect(grid.Cells()), t.numbers(grid.Len())))
	}
	return t.numberedShell(level)
}

func (t *tour) numbers(count int) []uint8 {
	numbers := make([]uint8, count)
	for i := range numbers {
		numbers[i] = uint8(t.random.Int32N(5))
	}
	return numbers
}

// earthworks digs and heaps each kind of level under some solids, or else scales it.
func (t *tour) earthworks() {
	for i, level := range everyLevel(t)[:3] { // a segment has no parts
		origin := nth(i, geom3.Vec{}, xy(40, 0))
		shape := t.fix(level, phys3.ShapeDef{Position: centered(level, origin)})
		t.scatter(8, origin.Add(xy(0, 2)))
		t.ask(origin, 3)
		if _, isGrid := level.(*geom3.Grid); !isGrid {
			t.reshape(shape)
			continue
		}
		t.every(20, func() {
			t.Note("dug", shape.ClearCells(ball(1), geom3.Pose{Position: origin.Add(xy(t.within(4), 0))}))
			t.Note("heaped", shape.FillCells(cube(1.5), geom3.Pose{Position: origin.Add(xy(t.within(4), -0.5))}, 1))
		})
	}
}
