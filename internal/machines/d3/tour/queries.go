//carom:derive

package tour

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// queries casts along the joins of a wall and from where a crate rests, and sets off blasts where things hit a shell.
func (t *tour) queries() {
	frame := geom3.Pose{Position: xy(-20, 1), Rotation: geom3.Turn(t.spin(2))}
	for n := range 4 {
		t.fix(cube(1), phys3.ShapeDef{Position: frame.Apply(nth(n, xy(0, 0.5), xy(0, 1))), Rotation: frame.Rotation})
	}
	shell := everyLevel(t)[0]
	t.fix(shell, phys3.ShapeDef{Position: centered(shell, geom3.Vec{})})
	crate := t.put(cube(1), xy(0, 1.5))
	sparks := t.AddParticleSystem(phys3.ParticleSystemDef{Collide: true, Restitution: 0.4})
	t.every(6, func() {
		height := float64(t.random.Int32N(5))
		t.Note("joins", t.CastRayAll(frame.Apply(xy(-3, height)), frame.Apply(xy(3, height)), phys3.QueryFilter{}, nil))
		filter := phys3.QueryFilter{SkipLeaving: true}.Where(func(s phys3.Shape) bool { return s.Body() != crate })
		t.Note("casts", t.CastShapeAll(cube(1), crate.Pose(), crate.Position().Add(t.vec(5)), filter, nil))
		from := xy(0, 6).Add(t.vec(2))
		t.shoot(from, crate.Position().Add(t.vec(1)))
		if hit, ok := t.CastRay(from, from.Add(xy(t.within(3), -10)), filter); ok {
			t.explode(phys3.BlastDef{Center: hit.Point, Radius: 3, Impulse: 1, Shrapnel: phys3.ShrapnelDef{Count: 4, Speed: 30, Life: 0.1}})
			sparks.Emit(phys3.EmitterDef{Position: hit.Point, Velocity: xy(4, 0), Spread: 3, Burst: 10, Life: 0.5})
		}
	})
	t.every(1, func() {
		noteAll(t, "ownImpacts", crate.Impacts())
		noteAll(t, "ownTouches", crate.Touches())
	})
}
