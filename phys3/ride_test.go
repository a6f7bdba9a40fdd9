//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

func TestACharacterRidesAPlatform(t *testing.T) {
	for _, velocity := range []geom3.Vec{xy(3, 0), xy(0, 8), xy(-2, -8)} {
		inEveryUnit(t, func(t *testing.T, h *hike) {
			platform := h.block(-2, 19, 2, 20, BodyDef{Type: Kinematic}, ShapeDef{})
			h.put(xy(0, 20))
			h.frame(xy(0, 0))
			platform.SetVelocity(velocity.Scale(h.unit))
			near(t, "frames in the air", float64(h.walk(0, 1)+h.walk(1, 1)), 0, 0)
			nearVec(t, "the feet", h.feet(), xy(1, 20).AddScaled(velocity, 2), 1e-3)
			ground, _ := h.hero.Footing()
			nearVec(t, "the ground's velocity", ground.Velocity.Scale(1/h.unit), velocity, 1e-9)
		})
	}
}

func TestACharacterJumpsOnATrainAndLandsWhereItLeft(t *testing.T) {
	h := newHike(1, CharacterDef{})
	train := h.block(-2, 1, 2, 2, BodyDef{Type: Kinematic}, ShapeDef{})
	h.put(xy(0, 2))
	h.frame(xy(0, 0))
	train.SetVelocity(xy(20, 0))
	h.frame(xy(0, 5))
	near(t, "frames in the air", float64(h.walk(0, 2)), 61, 1)
	nearVec(t, "the feet", h.feet(), train.Position().Add(xy(0, 0.5)), 1e-3)
}

func TestAConveyorCarriesACharacter(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.block(-5, 0, 5, 1, BodyDef{Type: Static}, ShapeDef{Conveyor: xy(2, 0)})
	h.put(xy(0, 1))
	h.frame(xy(0, 0))
	h.walk(0, 1)
	nearVec(t, "the feet", h.feet(), xy(2, 1), 1e-3)
}

func TestAMovingWallShovesACharacterButNotThroughAnother(t *testing.T) {
	h := newHike(1, CharacterDef{})
	h.block(-2, 0, -1, 3, BodyDef{Type: Kinematic, Velocity: xy(2, 0)}, ShapeDef{})
	h.wall(2, 0, 2.05, 5)
	h.walk(0, 1)
	nearVec(t, "the feet", h.feet(), xy(1.3, 0), 1e-3)
	for range 120 {
		h.frame(xy(0, 0))
		if h.feet().X > 1.701 || h.feet().Y < -1e-3 {
			t.Fatalf("it was squeezed to %v", h.feet())
		}
	}
}

func TestACharacterPushesWhatItIsStrongEnoughFor(t *testing.T) {
	const strength = 400
	for _, mass := range []float64{1, 50, 100} {
		h := newHike(1, CharacterDef{MaxPush: Some(strength)})
		crate := h.block(0.3, 0, 2.3, 1, BodyDef{Mass: mass}, ShapeDef{})
		h.walk(0, 1)
		h.walk(1.5, 2)
		// It gains speed at what its push has over friction, up to its walking speed.
		gain, want := strength/mass-store.DefaultFriction*earthG, 0.0
		if gain > 0 {
			want = 3 - 1.5*1.5/(2*gain)
		}
		near(t, "the crate's way", crate.Position().X-1.3, want, 0.2)
		near(t, "the gap to the crate", crate.Position().X-h.feet().X, 1.3, 0.03)
	}
}

func TestACharacterDoesNotPushACrateThroughAWall(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70})
	crate := addCrate(h.World, xy(1, 0.5))
	h.wall(2, 0, 2.05, 3)
	h.walk(4, 3)
	nearVec(t, "the crate", crate.Position(), xy(1.5, 0.5), 0.02)
	nearVec(t, "the feet", h.feet(), xy(0.7, 0), 0.02)
}

func TestACharacterWeighsOnADynamicLiftAndRidesIt(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70})
	lift := h.block(-1, 1, 1, 1.2, BodyDef{Mass: 30}, ShapeDef{})
	rail := h.AddSlider(h.Ground(), lift, lift.Position(), xy(0, 1), JointDef{Motor: Motor{Speed: 1, MaxForce: 1e4}})
	h.put(xy(0, 1.5))
	h.walk(0, 0.5)
	near(t, "frames in the air", float64(h.walk(0, 1.5)), 0, 0)
	nearVec(t, "the feet", h.feet(), xy(0, 3.2), 0.02)
	nearVec(t, "the rail's force", rail.Force(), xy(0, 100*earthG), 1)
}

func TestWhatACharacterStandsOnFallsAsleep(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70})
	crate := addCrate(h.World, xy(0, 0.5))
	h.put(xy(0.1, 1))
	h.walk(0, 2)
	nearVec(t, "the feet", h.feet(), xy(0.1, 1), 0.01)
	if !crate.Asleep() {
		t.Error("the crate is awake")
	}
}

func TestACharacterCrossesARopeBridge(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70})
	last := h.wall(-3, 0, 0, 5)
	for i := range 16 {
		plank := h.block(float64(i)/2, 4.9, float64(i+1)/2, 5, BodyDef{Mass: 5}, ShapeDef{})
		addHinge(h.World, last, plank, xy(float64(i)/2, 4.95), JointDef{})
		last = plank
	}
	addHinge(h.World, last, h.wall(8, 0, 12, 5), xy(8, 4.95), JointDef{})
	h.put(xy(-1, 5))
	near(t, "frames in the air", float64(h.walk(2, 5)), 0, 0)
	if feet := h.feet(); feet.X < 8.5 || math.Abs(feet.Y-5) > 1e-3 {
		t.Errorf("it got to %v, and not onto the far bank", feet)
	}
}

func TestACharacterPassesOneWayPlatformsUpwardsAndDropsOnRequest(t *testing.T) {
	inEveryUnit(t, func(t *testing.T, h *hike) {
		h.block(1, 1, 5, 1.1, BodyDef{Type: Static}, ShapeDef{OneWay: xy(0, 1)})
		h.walk(3, 1)
		nearVec(t, "the feet after walking in", h.feet(), xy(3, 0), 1e-3)
		h.hero.Drop()
		h.frame(xy(0, 3))
		h.walk(0, 1)
		nearVec(t, "the feet after a low jump", h.feet(), xy(3, 0), 1e-3)
		h.frame(xy(0, 6))
		h.walk(0, 2)
		nearVec(t, "the feet after a high jump", h.feet(), xy(3, 1.1), 1e-3)
		h.hero.Drop()
		h.walk(0, 1)
		nearVec(t, "the feet after dropping", h.feet(), xy(3, 0), 1e-3)
	})
}

func TestACharacterHeedsFiltersTripsSensorsAndStopsThrownThings(t *testing.T) {
	h := newHike(1, CharacterDef{Mass: 70, Filter: Filter{Ignores: Layer(3)}})
	h.block(1, 0, 2, 3, BodyDef{Type: Static}, ShapeDef{Filter: Filter{Layers: Layer(3)}})
	h.block(3, 0, 4, 3, BodyDef{Type: Static}, ShapeDef{Sensor: true})
	visits := 0
	for range 120 {
		h.frame(xy(3, 0))
		for visit := range h.Visits() {
			if visit.Visitor.Body() == h.hero.Body() {
				visits++
			}
		}
	}
	near(t, "visits", float64(visits), 2, 0)
	nearVec(t, "the feet", h.feet(), xy(6, 0), 1e-3)
	nearVec(t, "the pose between two moves", h.hero.Body().InterpolatedPose(0.5).Position, xy(6-1.5*tick, 0), 1e-3)

	ball := addSolid(h.World, ballOf(0.05), BodyDef{Position: xy(20, 1), Velocity: xy(-200, 0)}, ShapeDef{Restitution: 0.5})
	h.walk(0, 0.2)
	near(t, "the ball's speed", ball.Velocity().X, 300*70/(70+ball.Mass())-200, 0.1)
}

// roam moves a character at random among random obstacles, and calls after each frame.
func roam(h *hike, seed uint64, frames int, after func()) {
	r := rand.New(rand.NewPCG(seed, 1))
	around := func(size float64) geom3.Vec {
		return xyz(r.Float64()-0.5, r.Float64()-0.5, r.Float64()-0.5).Scale(size)
	}
	for i := range 4 * dimensions * dimensions {
		solids := everySolid(0.3 + 2*r.Float64())
		at, turn := around(8), around(6)
		at.Y = r.Float64() * 2
		addSolid(h.World, solids[i%len(solids)], BodyDef{Type: Static, Position: at, Rotation: geom3.Turn(aboutXYZ(turn.X, turn.Y, r.Float64()*6))}, ShapeDef{})
	}
	h.put(xy(0, 6))
	var heading geom3.Vec
	for n := range frames {
		heading.Y = 0
		if n%20 == 0 {
			heading = around(16).Sub(h.feet())
			heading.Y = 0
			if h.standing() && r.IntN(3) == 0 {
				heading.Y = 6
			}
		}
		h.frame(heading)
		after()
	}
}

func TestARoamingCharacterNeverEntersAShapeOrLeaps(t *testing.T) {
	seeds := uint64(60)
	if testing.Short() {
		seeds = 4
	}
	for seed := range seeds + seeds/4 {
		h := newHike(1, CharacterDef{})
		if seed >= seeds {
			h.hero.SetDef(CharacterDef{Shape: characterShapes[1+seed%2]})
		}
		last, hung := xy(0, 6), 0
		roam(h, seed, 600, func() {
			own := shapeOf(h.hero.Body())
			for _, s := range inPlayShapes(h.World) {
				if gap := gapBetweenShapes(s, own); s != own && gap < -1e-3 {
					t.Fatalf("seed %d, step %d: it is %v m deep in shape %d", seed, h.Stats().Steps, -gap, s.ID())
				}
			}
			hung++
			if h.standing() || math.Abs(h.feet().Y-last.Y) > 1e-3 {
				hung = 0
			}
			if h.feet().Dist(last) > 0.8 || hung > 10 {
				t.Fatalf("seed %d, step %d: it went from %v to %v, after %d frames without ground", seed, h.Stats().Steps, last, h.feet(), hung)
			}
			last = h.feet()
		})
	}
}

func TestAWarmMoveAllocatesNothing(t *testing.T) {
	h := newHike(1, CharacterDef{})
	roam(h, 1, 300, func() {})
	allocatesNothing(t, "a step and a move", func() { h.frame(xy(math.Copysign(5, -h.feet().X), 0)) })
}
