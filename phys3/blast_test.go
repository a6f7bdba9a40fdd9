//carom:derive

package phys3

import (
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/scatter"
)

// evenBlast is at the origin, reaches 100 m, and does not fade.
func evenBlast() BlastDef { return BlastDef{Radius: 100, Impulse: 1000, NoFalloff: true} }

// pushOnBallAt returns what an evenBlast gives a ball in plain view: the sum of the cosines over its outline.
func pushOnBallAt(distance, radius float64) float64 {
	if dimensions == 2 {
		return 1000 * radius / distance / math.Pi
	}
	return 1000 * radius * radius / (4 * distance * distance)
}

func momentumOfBody(b Body) geom3.Vec { return b.Velocity().Scale(b.Mass()) }

// addCover adds a static wall at x = 2, whose top is at some height.
func addCover(w *World, top float64, def ShapeDef) Body {
	return addSolid(w, geom3.Box{Size: xyz(0.1, 20, 20)}, BodyDef{Type: Static, Position: xy(2, top-10)}, def)
}

func exposureOf(t *testing.T, b Body, def BlastDef) Exposure {
	t.Helper()
	for _, e := range b.world.MeasureBlast(def, nil) {
		if e.Body == b {
			return e
		}
	}
	t.Fatalf("the blast does not report the body at %v", b.Position())
	return Exposure{}
}

func TestABallTakesItsShareOfABlastAtAnySizeAndInAnyDirection(t *testing.T) {
	for _, c := range []struct{ distance, radius float64 }{{1.1, 1}, {5, 0.5}, {90, 0.005}} {
		for i := range 20 {
			w, direction := NewWorld(WorldDef{}), scatter.Evenly(i, 20)
			ball := addBall(w, direction.Scale(c.distance), c.radius)
			w.Explode(evenBlast())
			want := pushOnBallAt(c.distance, c.radius)
			nearVec(t, "the momentum", momentumOfBody(ball), direction.Scale(want), 0.005*want)
		}
	}
}

func TestABlastFadesToNothingAtItsRadius(t *testing.T) {
	for _, distance := range []float64{2, 5, 9, 10.1} {
		w := NewWorld(WorldDef{})
		pebble := addBall(w, xy(distance, 0), 0.001)
		w.Explode(BlastDef{Radius: 10, Impulse: -1000})
		want := -pushOnBallAt(distance, 0.001) * max(1-distance/10, 0)
		near(t, "the momentum from an implosion", momentumOfBody(pebble).X, want, -0.003*want)
	}
}

func TestEveryKindOfShapeGivesCover(t *testing.T) {
	everyParticleFloor(func(name string, w *World) {
		def := evenBlast()
		def.Center = xy(0, 3)
		below, above := addBall(w, xy(0, -6), 0.1), addBall(w, xy(0, 12), 0.1)
		w.Explode(def)
		nearVec(t, name+": the momentum behind it", momentumOfBody(below), geom3.Vec{}, 0)
		near(t, name+": the momentum in the open", momentumOfBody(above).Y/pushOnBallAt(9, 0.1), 1, 0.005)
	})
}

func TestHalfCoverGivesHalfThePushAndASpin(t *testing.T) {
	w := NewWorld(WorldDef{})
	crate := addCrate(w, xy(20.5, 0))
	whole := exposureOf(t, crate, evenBlast())
	addCover(w, 0, ShapeDef{})
	half := exposureOf(t, crate, evenBlast())
	near(t, "the share in the open", whole.Share, 1, 1e-6)
	near(t, "the share behind cover", half.Share, 0.5, 0.01)
	near(t, "the push over the whole", half.Impulse.X/whole.Impulse.X, 0.5, 0.01)
	nearVec(t, "the mean point", half.Point, xy(20, 0.25), 0.01)

	w.Explode(evenBlast())
	nearVec(t, "the momentum", momentumOfBody(crate), half.Impulse, 1e-9)
	spin := 6 * (-0.5*half.Impulse.Y - 0.25*half.Impulse.X) // the lever is (-0.5, 0.25), and the inertia a sixth
	near(t, "the spin", zOf(crate.AngularVelocity()), spin, -0.02*spin)
}

func TestABlastsOptionsChooseWhatItSees(t *testing.T) {
	for name, c := range map[string]struct {
		wall   ShapeDef
		change func(def *BlastDef, wall Body)
		share  float64
	}{
		"a wall":           {ShapeDef{}, func(*BlastDef, Body) {}, 0},
		"a sensor":         {ShapeDef{Sensor: true}, func(*BlastDef, Body) {}, 1},
		"through walls":    {ShapeDef{}, func(d *BlastDef, _ Body) { d.ThroughWalls = true }, 1},
		"a skipped wall":   {ShapeDef{}, func(d *BlastDef, wall Body) { d.Skip = wall }, 1},
		"an ignored wall":  {ShapeDef{Filter: Filter{Layers: Layer(1)}}, func(d *BlastDef, _ Body) { d.Ignores = Layer(1) }, 1},
		"an unlisted wall": {ShapeDef{Filter: Filter{Layers: Layer(1)}}, func(d *BlastDef, _ Body) { d.Layers = Layer(0) }, 1},
		"an unlisted ball": {ShapeDef{Sensor: true}, func(d *BlastDef, _ Body) { d.Layers = Layer(1) }, 0},
	} {
		w, def := NewWorld(WorldDef{}), evenBlast()
		c.change(&def, addCover(w, 10, c.wall))
		ball, dust := addBall(w, xy(5, 0), 0.5), addParticle(w, ParticleSystemDef{Radius: 0.1, Mass: 2}, xy(4, 0), geom3.Vec{})
		w.Explode(def)
		near(t, name+": a ball's share", momentumOfBody(ball).X/pushOnBallAt(5, 0.5), c.share, 0.005)
		near(t, name+": a particle's share", 2*dust.At(0).Velocity.X/pushOnBallAt(4, 0.1), c.share, 1e-5)
	}
}

func TestABlastPushesAParticleAsItWouldABall(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addSolid(w, ballOf(0.1), BodyDef{Position: xy(4, 0), Mass: 3}, ShapeDef{})
	s := w.AddParticleSystem(ParticleSystemDef{Radius: 0.1, Mass: 3})
	s.Add(Particle{Position: xy(-4, 0)}, Particle{Position: xy(0, 6)}, Particle{})
	w.Explode(BlastDef{Radius: 5, Impulse: 100})
	nearVec(t, "the velocity", s.At(0).Velocity, ball.Velocity().Neg(), 0.005*ball.Velocity().X)
	nearVec(t, "the velocity out of reach", s.At(1).Velocity, geom3.Vec{}, 0)
	nearVec(t, "the velocity at the very centre", s.At(2).Velocity, geom3.Vec{}, 0)
}

func TestABlastWakesOnlyWhatItHits(t *testing.T) {
	w, def := flooredWorld(), evenBlast()
	addCover(w, 10, ShapeDef{})
	exposed, covered := addCrate(w, xy(-5, 0.5)), addCrate(w, xy(5, 0.5))
	runUntilAsleep(t, w, 2)
	w.Explode(def)
	if exposed.Asleep() || !covered.Asleep() {
		t.Errorf("asleep are: in the open %v, behind the wall %v", exposed.Asleep(), covered.Asleep())
	}
}

func TestAShapeThatHoldsTheCentreTakesNoPushAndGivesNoCover(t *testing.T) {
	for _, solid := range everySolid(2) {
		w := NewWorld(WorldDef{})
		holder, ball := addSolid(w, solid, BodyDef{Position: xy(0.1, 0.2)}, ShapeDef{}), addBall(w, xy(5, 0), 0.5)
		w.Explode(evenBlast())
		nearVec(t, "the holder's velocity", holder.Velocity(), geom3.Vec{}, 0)
		near(t, "the ball's share", momentumOfBody(ball).X/pushOnBallAt(5, 0.5), 1, 0.005)
	}
}

func TestABlastOnASurfacePushesItWithHalfOfAllDirections(t *testing.T) {
	for _, depth := range []float64{0, 0.001} {
		w := NewWorld(WorldDef{})
		crate, behind := addCrate(w, xy(0.5-depth, 0)), addBall(w, xy(5, 0), 0.5)
		w.Explode(evenBlast())
		nearVec(t, "the crate's momentum", momentumOfBody(crate), xy(pushOnBallAt(1, 1), 0), 0.02*pushOnBallAt(1, 1))
		nearVec(t, "the momentum behind it", momentumOfBody(behind), geom3.Vec{}, 0)
	}
}

func TestBlastRaysEndAtCoverOrAtTheRadius(t *testing.T) {
	w := NewWorld(WorldDef{})
	floor := addFloor(w, ShapeDef{})
	rays, stopped := w.BlastRays(BlastDef{Center: xy(0, 1), Radius: 2}, 600, nil), 0.0
	for _, ray := range rays {
		near(t, "a ray's length", ray.Point.Dist(xy(0, 1)), ray.Distance, 1e-9)
		if ray.Shape == floor {
			near(t, "the height of its end", ray.Point.Y, 0, 1e-9)
			stopped++
		} else {
			near(t, "a free ray's length", ray.Distance, 2, 0)
		}
	}
	near(t, "the share that meets the floor", stopped/600, coneShare(math.Pi/3), 0.005)
}

func TestMeasuringABlastChangesNothingAndMayRunConcurrently(t *testing.T) {
	w := flooredWorld()
	addPyramid(w, 4)
	runUntilAsleep(t, w, 3)
	def := BlastDef{Center: xy(-4, 1), Radius: 20, Impulse: 100, Shrapnel: ShrapnelDef{Count: 5}}
	before, want := w.Hash(), w.MeasureBlast(def, nil)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			w.BlastRays(def, 50, nil)
			if !slices.Equal(w.MeasureBlast(def, nil), want) {
				t.Error("two measurements differ")
			}
		})
	}
	group.Wait()
	if len(want) != 10 || w.Hash() != before {
		t.Errorf("%d of 10 crates are reported; the hash went from %x to %x", len(want), before, w.Hash())
	}
}

func TestBlastsAreListedForOneStep(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.Explode(evenBlast())
	for _, want := range [][]BlastDef{{evenBlast()}, nil} {
		w.Step(tick)
		if !slices.Equal(slices.Collect(w.Blasts()), want) {
			t.Errorf("the blasts are %v, want %v", slices.Collect(w.Blasts()), want)
		}
	}
}

func TestShrapnelFliesEvenlyAndIsRemovedInTime(t *testing.T) {
	w := NewWorld(WorldDef{})
	before := w.Stats().Bodies
	w.Explode(BlastDef{Shrapnel: ShrapnelDef{Count: 64, Speed: 100, Mass: 0.5, Life: 0.5, Tag: 7}})
	runFor(w, 0.5)
	count, sum := 0.0, geom3.Vec{}
	for b := range w.Bodies() {
		if b.Tag() == 7 {
			near(t, "a fragment's distance", b.Position().Len(), 50, 1e-3)
			near(t, "its mass", b.Mass(), 0.5, 1e-9)
			count, sum = count+1, sum.Add(b.Velocity())
		}
	}
	near(t, "the count", count, 64, 0)
	nearVec(t, "the mean velocity", sum.Scale(1.0/64), geom3.Vec{}, 1)
	w.Step(tick)
	near(t, "the bodies after their life", float64(w.Stats().Bodies), float64(before), 0)
}

func TestShrapnelBouncesRoundACornerThatStopsTheBlast(t *testing.T) {
	w, def := NewWorld(WorldDef{}), evenBlast()
	addCover(w, 1, ShapeDef{})
	w.Ground().AddShape(geom3.Plane{Normal: xy(0, -1)}, ShapeDef{Position: xy(0, 3)})
	crate := addSolid(w, geom3.Box{Size: xyz(4, 1, 4)}, BodyDef{Position: xy(6, -0.5)}, ShapeDef{})
	def.Shrapnel = ShrapnelDef{Count: 200, Speed: 200}
	w.Explode(def)
	nearVec(t, "the velocity from the blast", crate.Velocity(), geom3.Vec{}, 0)
	runFor(w, 0.2)
	if !(crate.Velocity().Y < -0.01) {
		t.Errorf("fragments off the ceiling gave the crate a velocity of only %v", crate.Velocity())
	}
}

func TestShrapnelStartsOutsideTheBombButNotBeyondAWall(t *testing.T) {
	w := flooredWorld()
	bomb := addBall(w, xy(0, 0.5), 0.5)
	w.Explode(BlastDef{Center: xy(0, 0.5), Skip: bomb, Shrapnel: ShrapnelDef{Count: 100, Speed: 1, Tag: 7}})
	for b := range w.Bodies() {
		if at := b.Position(); b.Tag() == 7 && (at.Y < 0 || at.Dist(bomb.Position()) < 0.47) {
			t.Errorf("a fragment starts at %v", at)
		}
	}
}
