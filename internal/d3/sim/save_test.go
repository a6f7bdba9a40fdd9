//carom:derive

package sim

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/island"
	"github.com/carom-physics/carom/internal/simd"
)

// strained returns a world in which a heavy cube rests on a light one, and the light one.
func strained(substepLimit int) (s *Sim, light int32) {
	s = new(Sim)
	s.Init(store.Settings{Gravity: geom3.Vec{Y: -10}, Substeps: 4, SubstepLimit: substepLimit, NoSleep: true}, simd.Best(), 1)
	add := func(def store.BodyDef, y float64, geometry geom3.Geometry) int32 {
		def.Pose.Position.Y, def.GravityScale = y, 1
		i := s.AddBody(&def)
		s.AddShape(i, new(collide.NewShape(geometry)), &store.ShapeDef{}, 0)
		return i
	}
	add(store.BodyDef{Type: store.Static}, 0, geom3.Plane{Normal: geom3.Vec{Y: 1}})
	light = add(store.BodyDef{Mass: 1}, 0.5, geom3.Box{Size: space.Uniform(1)})
	add(store.BodyDef{Mass: 1000}, 1.5, geom3.Box{Size: space.Uniform(1)})
	for range 10 {
		s.Step(1.0 / 60)
		s.Audit()
	}
	return s, light
}

func TestTheAuditRefusesTiersThatNoStepCouldReach(t *testing.T) {
	for name, effort := range map[string]island.Effort{
		"past the last":     {Tier: solver.MaxTier + 1, Finest: solver.Fallback},
		"past the fallback": {Finest: solver.Fallback + 1},
		"past the finest":   {Tier: 2, Finest: 1},
		"past the limit":    {Tier: 3, Finest: 3},
	} {
		t.Run(name, func(t *testing.T) {
			s, light := strained(16)
			*s.islands.Effort(light) = effort
			defer func() {
				if recover() == nil {
					t.Errorf("%+v passes", effort)
				}
			}()
			s.Audit()
		})
	}
}

func TestNoFloatOfAnEffortTakesAnIslandPastTheLimit(t *testing.T) {
	for _, wrong := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, -1e30, 1e30} {
		for field := range 4 {
			s, light := strained(16)
			e := s.islands.Effort(light)
			if floats := []*float32{&e.Flow, &e.Calm, &e.Jammed}; field < len(floats) {
				*floats[field] = float32(wrong)
			} else {
				e.Energy = wrong
			}
			for range 10 {
				s.Step(1.0 / 60)
				s.Audit()
			}
			if !s.Bodies[light].Center.IsFinite() {
				t.Errorf("with %v in field %d, a body is lost", wrong, field)
			}
		}
	}
}
