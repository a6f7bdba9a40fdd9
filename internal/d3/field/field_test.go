//carom:derive

package field

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

// forceOn returns the force of some fields, in a step of 0.01 s, on 2 kg at rest at x = 10.
func forceOn(defs ...Def) geom3.Vec {
	st, fields := &store.Store{DT: 0.01}, new(Set)
	body := st.NewBody(&store.BodyDef{Pose: geom3.Pose{Position: geom3.Vec{X: 10}}, Mass: 2})
	for i := range defs {
		fields.Add(&defs[i])
	}
	fields.BeginStep(st.DT)
	fields.Apply(st, body)
	return st.Bodies[body].Force
}

func TestEachFieldGivesTheForceOfItsFormula(t *testing.T) {
	up, sharp := geom3.Vec{Y: 3}, optional.Some(0)
	for name, c := range map[string]struct {
		def  Def
		want geom3.Vec
	}{
		"inverse square": {Def{Kind: Point, Strength: 100, Softening: sharp}, geom3.Vec{X: -2}},
		"inverse":        {Def{Kind: Point, Strength: 100, Softening: sharp, Falloff: optional.Some(1)}, geom3.Vec{X: -20}},
		"vortex":         {Def{Kind: Vortex, Strength: 5, Softening: sharp}, space.Swing(Upright(), geom3.Vec{X: 10})},
		"acceleration":   {Def{Kind: Uniform, Acceleration: up}, geom3.Vec{Y: 6}},
		"force":          {Def{Kind: Uniform, Acceleration: up, Force: true}, up},
		"out of range":   {Def{Kind: Uniform, Acceleration: up, Radius: 9}, geom3.Vec{}},
		"another layer":  {Def{Kind: Uniform, Acceleration: up, Mask: store.Mask{Layers: 2}}, geom3.Vec{}},
		"disabled":       {Def{Kind: Uniform, Acceleration: up, Disabled: true}, geom3.Vec{}},
	} {
		near(t, name+": the error", forceOn(c.def).Dist(c.want), 0, 1e-3)
	}
}

func TestAStiffWindActsLastAndDoesNotOvershoot(t *testing.T) {
	force := forceOn(Def{Kind: Wind, Strength: 1e8, Velocity: geom3.Vec{X: 4}}, Def{Kind: Uniform, Acceleration: geom3.Vec{Y: 50}})
	near(t, "the error of the final velocity", force.Scale(0.01/2).Dist(geom3.Vec{X: 4}), 0, 1e-4)
}
