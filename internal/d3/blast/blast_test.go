//carom:derive

package blast_test

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/simd"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}

func newSim(gravity float64) *sim.Sim {
	s := new(sim.Sim)
	s.Init(store.Settings{Gravity: geom3.Vec{Y: -gravity}, Substeps: 4}, simd.Best(), 1)
	return s
}

func at(x, y float64) geom3.Pose { return geom3.Pose{Position: geom3.Vec{X: x, Y: y}} }

// add adds a body with one shape, and returns the body's index.
func add(s *sim.Sim, body store.BodyDef, geometry geom3.Geometry, shape store.ShapeDef) int32 {
	body.GravityScale = 1
	i := s.AddBody(&body)
	s.AddShape(i, new(collide.NewShape(geometry)), &shape, 0)
	return i
}

// withTarget returns a world with a cube of 8 kg whose near face is 1 m from the origin, and 2 m wide.
func withTarget() (s *sim.Sim, target int32) {
	s = newSim(0)
	return s, add(s, store.BodyDef{Pose: at(2, 0), Mass: 8}, geom3.Box{Size: space.Uniform(2)}, store.ShapeDef{})
}

func TestCoverTakesItsShareOfABlast(t *testing.T) {
	for name, c := range map[string]struct {
		wallY, want  float64
		throughWalls bool
	}{
		"beside":        {wallY: 2, want: 1},
		"half":          {wallY: 0.25, want: 0.5},
		"whole":         {wallY: 0, want: 0},
		"through walls": {wallY: 0, want: 1, throughWalls: true},
	} {
		s, target := withTarget()
		add(s, store.BodyDef{Type: store.Static, Pose: at(0.4, c.wallY)}, geom3.Box{Size: space.Uniform(0.5)}, store.ShapeDef{})
		share := math.NaN()
		s.Blasts.Measure(blast.Def{Radius: 10, Impulse: 1, ThroughWalls: c.throughWalls}, func(e blast.Exposure) {
			if e.Body == target {
				share = e.Share
			}
		})
		near(t, name+": the share", share, c.want, 0.02)
	}
}

func TestABlastGivesTheMomentumOfTheDirectionsThatHit(t *testing.T) {
	// The mean over all directions of the x of those within the face, which spans a right angle.
	want := math.Sqrt2 / (2 * math.Pi)
	if particle.Dimensions == 3 {
		want = math.Atan(1/math.Sqrt2) / (math.Sqrt2 * math.Pi)
	}
	s, target := withTarget()
	s.Blasts.Explode(&blast.Def{Radius: 10, Impulse: 8, NoFalloff: true})
	near(t, "the error of the velocity", s.Bodies[target].Velocity.Dist(geom3.Vec{X: want}), 0, want/100)
}

func TestShrapnelIsRemovedAfterItsLife(t *testing.T) {
	s := newSim(0)
	s.Blasts.Explode(&blast.Def{Shrapnel: blast.ShrapnelDef{Count: 12, Speed: 5, Life: 0.25}})
	s.Step(0.1)
	if len(s.Awake) != 12 {
		t.Fatalf("there are %d fragments, want 12", len(s.Awake))
	}
	for _, i := range s.Awake {
		near(t, "a fragment's speed", s.Bodies[i].Velocity.Len(), 5, 1e-9)
	}
	for range 3 {
		s.Step(0.1)
	}
	if s.BodySlots.Len() != 1 {
		t.Errorf("%d bodies are left, want the ground alone", s.BodySlots.Len())
	}
}
