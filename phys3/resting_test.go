//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/tuning"

	"github.com/carom-physics/carom/geom3"
)

func TestEverySolidRestsOnEverySupport(t *testing.T) {
	supports := append(everySolid(1), geom3.Plane{Normal: xy(0, 1)})
	for i, support := range supports {
		for k, solid := range everySolid(0.4) {
			// Held on its axis, or a ball would roll off a ball.
			w := NewWorld(earthDef())
			w.Ground().AddShape(support, ShapeDef{})
			b := addSolid(w, solid, BodyDef{Position: xy(0, 1.5), Locks: allLocks &^ LockY, FixedRotation: true}, ShapeDef{})
			hit, _ := w.CastShape(solid, b.Pose(), xy(0, -1), QueryFilter{Skip: b})
			runUntilAsleep(t, w, 3)
			near(t, fmt.Sprintf("the height of solid %d on support %d", k, i), b.Position().Y, 1.5-hit.Distance, 0.004)
		}
	}
}

func TestEverySolidTumblesToRestOnTheFloor(t *testing.T) {
	for k, solid := range everySolid(1) {
		w := flooredWorld()
		b := addSolid(w, solid, BodyDef{Position: xy(0, 3), AngularVelocity: aboutXYZ(1, 2, 3)}, ShapeDef{RollingResistance: 0.1})
		runUntilAsleep(t, w, 15)
		near(t, fmt.Sprint("the lowest point of solid ", k), shapeOf(b).Bounds().Min.Y, 0, 0.005)
	}
}

func TestATowerOfTenStandsAndSleeps(t *testing.T) {
	towers := map[string]struct {
		size          float64
		base, gravity geom3.Vec
	}{
		"in metres":              {1, geom3.Vec{}, xy(0, -earthG)},
		"a thousand km out":      {0.3, xy(1e6+0.013, -1e6), xy(0, -earthG)},
		"in pixels, with y down": {32, xy(400, 600), xy(0, 980)},
		"of huge blocks":         {100, geom3.Vec{}, xy(0, -earthG)},
		"on a wall":              {1, geom3.Vec{}, xy(earthG, 0)},
	}
	for name, c := range towers {
		t.Run(name, func(t *testing.T) {
			w, up := NewWorld(WorldDef{Gravity: c.gravity}), c.gravity.Unit().Scale(-c.size)
			addSolid(w, cubeOf(20*c.size), BodyDef{Type: Static, Position: c.base.AddScaled(up, -10)}, ShapeDef{})
			var top Body
			for n := range 10 {
				top = addSolid(w, cubeOf(c.size), BodyDef{Position: c.base.AddScaled(up, float64(n)+0.5)}, ShapeDef{})
			}
			runUntilAsleep(t, w, 15)
			height := top.Position().Sub(c.base).Dot(up) / up.LenSq()
			near(t, "the top's height in crates", height, 9.5, 0.15)
			nearVec(t, "the top's place", top.Position(), c.base.AddScaled(up, height), 0.02*c.size)
		})
	}
}

func TestCratesDroppedInPixelsStackAndSleep(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, 980)})
	w.Ground().AddShape(geom3.Plane{Normal: xy(0, -1)}, ShapeDef{Position: xy(0, 600)})
	var top Body
	for n := range 5 {
		top = addSolid(w, cubeOf(32), BodyDef{Position: xy(400+float64(n%2), 500-50*float64(n))}, ShapeDef{})
	}
	runUntilAsleep(t, w, 5)
	near(t, "the top's y", top.Position().Y, 600-4.5*32, 1)
	near(t, "the top's x", top.Position().X, 400, 2)
}

func TestAnAwakePyramidStandsStill(t *testing.T) {
	rows := 20
	if testing.Short() {
		rows = 6
	}
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	addFloor(w, ShapeDef{})
	crates := addPyramid(w, rows)
	runFor(w, 5)
	top := crates[len(crates)-1]
	near(t, "the top's height", top.Position().Y, float64(rows)-0.5, 0.005*float64(rows))
	near(t, "the top's x", top.Position().X, 0, 0.02)
	near(t, "the top's speed", top.Velocity().Len(), 0, 0.005)
}

func TestALightCrateBearsOneAHundredTimesHeavier(t *testing.T) {
	w := flooredWorld()
	addCrate(w, xy(0, 0.5))
	heavy := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 2), Mass: 100}, ShapeDef{})
	runUntilAsleep(t, w, 15)
	nearVec(t, "position", heavy.Position(), xy(0, 1.5), 0.06)
}

func TestAPlankBearsMoreCratesThanThereAreColours(t *testing.T) {
	w := flooredWorld()
	plank := addSolid(w, boxOf(60, 1), BodyDef{Position: xy(0, 0.5)}, ShapeDef{})
	for n := range 41 {
		addCrate(w, xy(1.25*float64(n-20), 1.5))
	}
	runUntilAsleep(t, w, 3)
	for c := range plank.Contacts() {
		want := earthG
		if c.Other.Body() == w.Ground() {
			want *= 60 + 41
		}
		near(t, "a contact's force", c.Force, want, 0.01*want)
	}
}

func TestATableStandsOnItsLegs(t *testing.T) {
	w := flooredWorld()
	table := addSolid(w, boxOf(3, 0.2), BodyDef{Position: xy(0, 1.5)}, ShapeDef{})
	for _, x := range []float64{-1.3, 1.3} {
		table.AddShape(boxOf(0.2, 1), ShapeDef{Position: xy(x, -0.5)})
	}
	under := addBall(w, xy(0, 0.3), 0.3)
	runUntilAsleep(t, w, 3)
	nearVec(t, "the table", table.Position(), xy(0, 1), 0.005)
	nearVec(t, "the ball under it", under.Position(), xy(0, 0.3), 0.005)
}

func TestACrateTopplesOnlyPastTheEdge(t *testing.T) {
	for overhang, stays := range map[float64]bool{-0.02: true, 0.02: false} {
		w := NewWorld(earthDef())
		w.Ground().AddShape(cubeOf(4), ShapeDef{Position: xy(-2, -2)})
		b := addCrate(w, xy(overhang, 0.5))
		runFor(w, 4)
		if (b.Position().Y > 0.49) != stays {
			t.Errorf("a crate with its centre %v m past the edge ends at %v", overhang, b.Position())
		}
	}
}

func TestBodiesBornInOneSpotPartGently(t *testing.T) {
	for k, solid := range everySolid(1) {
		w := NewWorld(WorldDef{})
		a, b := addSolid(w, solid, BodyDef{}, ShapeDef{}), addSolid(w, solid, BodyDef{}, ShapeDef{})
		fastest := 0.0
		runEach(w, 2, func() { fastest = math.Max(fastest, a.Velocity().Len()) })
		if gap := gapBetweenShapes(shapeOf(a), shapeOf(b)); gap < -0.01 || !(fastest <= 3) {
			t.Errorf("solid %d: the gap is %v m, and they reached %v m/s", k, gap, fastest)
		}
	}
}

func TestMoreSubstepsMakeAStackStiffer(t *testing.T) {
	sag := func(substeps int) float64 {
		w := NewWorld(WorldDef{Gravity: xy(0, -earthG), Substeps: substeps})
		addFloor(w, ShapeDef{})
		crates := addPyramid(w, 8)
		runFor(w, 1.5)
		return 7.5 - crates[len(crates)-1].Position().Y
	}
	if coarse, fine := sag(2), sag(8); !(math.Abs(fine) < coarse/2) {
		t.Errorf("the top sags by %v m with 2 substeps, and %v m with 8", coarse, fine)
	}
}

func TestAStackOutlastsChangesOfStepLength(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	addFloor(w, ShapeDef{})
	crates := addPyramid(w, 4)
	for n := range 300 {
		w.Step([]float64{tick, 1.0 / 144, 0, 1.0 / 30, 1e-4}[n%5])
	}
	nearVec(t, "the top", crates[len(crates)-1].Position(), xy(0, 3.5), 0.03)
}

// It rolls so slowly at first that its manifold lasts for many steps.
func TestABallThatIsBarelyOffTheTopOfAnotherRollsOffOnTime(t *testing.T) {
	const start, end = 1e-4, 0.1 // rad from the top
	w := restlessWorld(earthG)
	w.Ground().AddShape(ballOf(0.5), ShapeDef{})
	ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(math.Sin(start), math.Cos(start))}, ShapeDef{})
	seconds := 0.0
	for ; ball.Position().X < math.Sin(end) && seconds < 10; seconds += tick {
		w.Step(tick)
	}
	// The angle grows as cosh(rate*t), where rolling adds a half to the mass of a disc and two fifths to that of a ball.
	rate := math.Sqrt(earthG / []float64{2: 1.5, 3: 1.4}[dimensions])
	near(t, "the time", seconds, math.Acosh(end/start)/rate, 0.15)
}

func TestOnlyABallThatIsAllButStillKeepsItsManifold(t *testing.T) {
	// It must stay within its spare over the step that it took and the next.
	edge := tuning.RoundSparePerSlop * tuning.SlopPerSize / (2 * tick)
	for speed, want := range map[float64]int{0.8 * edge: 0, 1.2 * edge: 1} {
		w := restlessWorld(earthG)
		addFloor(w, ShapeDef{})
		ball := addBall(w, xy(0, 0.5), 0.5)
		runFor(w, 1)
		ball.SetVelocity(xy(speed, 0))
		ball.SetAngularVelocity(aboutZ(-speed / 0.5))
		w.Step(tick)
		if s := w.sim.Solver; s.Blocks() != 1 || len(s.Expired(0, new([solver.BlockSize]int32))) != want {
			t.Errorf("at %v m/s, %d manifolds should have expired", speed, want)
		}
	}
}
