//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// flatLevels returns a floor of each kind at y = 0, from 0 to 12 m along x and z, with a seam at every metre.
func flatLevels() map[string]geom3.Geometry {
	var path []geom3.Vec
	for x := range 13 {
		path = append(path, xy(float64(x), 0))
	}
	return map[string]geom3.Geometry{
		"shell":   shellOf(12, path...),
		"terrain": terrainOf(12, 1, func(_, _ float64) float64 { return 0 }),
		"grid":    gridOf(xyz(1, 0.01, 1), [3]int{0, -1, 0}, [3]int{12, 0, 12}),
	}
}

// onEachFlatLevel runs a test in a world whose ground has each of the flatLevels.
func onEachFlatLevel(t *testing.T, test func(t *testing.T, w *World, level Shape)) {
	for kind, geometry := range flatLevels() {
		t.Run(kind, func(t *testing.T) {
			w := NewWorld(earthDef())
			test(t, w, w.Ground().AddShape(geometry, ShapeDef{}))
		})
	}
}

func remadeGrid(g *geom3.Grid) *geom3.Grid {
	return made(geom3.NewGrid(g.CellSize(), slices.Collect(g.Cells())))
}

func TestEverySolidSleepsOnASeamAndPressesWithItsWeight(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
		var bodies []Body
		for n, solid := range everySolid(1) {
			bodies = append(bodies, addSolid(w, solid, BodyDef{Position: xyz(float64(2+2*n), 0.6, 3)}, ShapeDef{RollingResistance: 0.05}))
		}
		runFor(w, 0.4)
		for _, b := range bodies {
			force := 0.0
			for c := range b.Contacts() {
				force += c.Force
			}
			near(t, "the force", force, b.Mass()*earthG, 0.02*force)
		}
		runUntilAsleep(t, w, 2)
		for n, b := range bodies {
			nearVec(t, "the place", b.Position(), xyz(float64(2+2*n), 0.5, 3), 0.003)
		}
	})
}

func TestALevelStopsBulletsFromBothSides(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
		w.SetGravity(geom3.Vec{})
		g := gunner{rand.New(rand.NewPCG(1, 1))}
		for n := range 60 {
			solids, side := everySolid(g.between(0.005, 0.5)), float64(n%2*2-1)
			aim, from := xyz(float64(8+g.IntN(8))/2, 0, float64(8+g.IntN(8))/2), xyz(0.3*g.Float64(), side, 0.3*g.Float64())
			def := BodyDef{Position: aim.Add(from), Rotation: geom3.Turn(g.spin(6)), Velocity: from.Scale(-g.between(70, 400))}
			bullet := addSolid(w, solids[g.IntN(len(solids))], def, ShapeDef{Restitution: 0.5 * float64(g.IntN(2))})
			w.Step(tick)
			if !(bullet.Position().Y*side > 0) {
				t.Errorf("bullet %d is at %v", n, bullet.Position())
			}
			bullet.Remove()
		}
	})
}

func TestAnImpactNamesThePartThatARayFindsThere(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		for n, restitution := range []float64{0, 0.5} {
			at := xyz(4.2+3*float64(n), 0, 2.1)
			want, _ := w.CastRay(at.Add(xy(0, 1)), at.Sub(xy(0, 1)), QueryFilter{})
			addSolid(w, ballOf(0.4), BodyDef{Position: at.Add(xy(0, 0.45)), Velocity: xy(0, -5)}, ShapeDef{Restitution: restitution})
			w.Step(tick)
			impacts := slices.Collect(w.Impacts())
			if len(impacts) != 1 || impacts[0].A != level || impacts[0].Part != want.Part || impacts[0].Cell != want.Cell || want.Part+want.Cell.X == 0 {
				t.Fatalf("the impacts are %+v, and the ray gives %+v", impacts, want)
			}
			nearVec(t, "the point", impacts[0].Point, at, 1e-3)
			near(t, "the speed", impacts[0].Speed, math.Sqrt(25+2*earthG*0.05), 0.01)
		}
	})
}

func TestAContactNamesThePartUnderARollingBall(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
		ball := addSolid(w, ballOf(0.3), BodyDef{Position: xyz(0.2, 0.3, 2.1), Velocity: xy(1, 0), AngularVelocity: aboutZ(-1 / 0.3)}, ShapeDef{})
		for range 4 {
			runFor(w, 1)
			want, _ := w.CastRay(ball.Position(), ball.Position().Sub(xy(0, 1)), QueryFilter{Skip: ball})
			if got := slices.Collect(ball.Contacts()); len(got) != 1 || got[0].Part != want.Part || got[0].Cell != want.Cell {
				t.Errorf("the contacts are %+v, and the ray gives %+v", got, want)
			}
		}
	})
}

func TestCrossingALevelIsOneTouch(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		crate := addSolid(w, cubeOf(0.5), BodyDef{Position: xyz(0.5, 0.25, 2), Velocity: xyz(12, 0, 2)}, ShapeDef{Friction: Some(0)})
		var touches []Touch
		runEach(w, 1.5, func() { touches = slices.AppendSeq(touches, w.Touches()) })
		if !slices.Equal(touches, []Touch{{level, shapeOf(crate), true}, {level, shapeOf(crate), false}}) {
			t.Errorf("the touches are %+v", touches)
		}
	})
}

func TestALevelCanBeASensor(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		level.SetDef(ShapeDef{Sensor: true})
		ball := shapeOf(addBall(w, xyz(3, 1, 3), 0.5))
		var visits []Visit
		runEach(w, 1, func() { visits = slices.AppendSeq(visits, w.Visits()) })
		if !slices.Equal(visits, []Visit{{level, ball, true}, {level, ball, false}}) {
			t.Errorf("the visits are %+v", visits)
		}
	})
}

func TestALevelCanBeOneWay(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		level.SetDef(ShapeDef{OneWay: xy(0, 1)})
		crate := addSolid(w, cubeOf(0.5), BodyDef{Position: xyz(3, -1, 3), Velocity: xy(0, 7)}, ShapeDef{})
		runUntilAsleep(t, w, 3)
		nearVec(t, "the crate", crate.Position(), xyz(3, 0.25, 3), 0.003)
	})
}

func TestAKinematicLevelCarriesWhatIsOnIt(t *testing.T) {
	for kind, geometry := range flatLevels() {
		w := NewWorld(earthDef())
		lift := addSolid(w, geometry, BodyDef{Type: Kinematic, Velocity: xy(2, 1)}, ShapeDef{})
		crate := addSolid(w, cubeOf(1), BodyDef{Position: xyz(3, 0.5, 3), Velocity: xy(2, 1)}, ShapeDef{})
		runFor(w, 3)
		nearVec(t, kind+": the crate's place on it", lift.Pose().Unapply(crate.Position()), xyz(3, 0.5, 3), 0.003)
	}
}

func TestALevelIsNeitherDynamicNorAProbe(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		panicsNaming(t, func() { w.AddBody(BodyDef{}).AddShape(level.Geometry(), ShapeDef{}) }, "level geometry", "dynamic")
		panicsNaming(t, func() { w.CastShape(level.Geometry(), geom3.Pose{}, xy(1, 0), QueryFilter{}) }, "level geometry")
		lift := addSolid(w, level.Geometry(), BodyDef{Type: Kinematic}, ShapeDef{})
		panicsNaming(t, func() { lift.SetDef(BodyDef{}) }, "level geometry", "dynamic")
	})
}

// rainOn drops solids of every kind on one of the roughLevels.
func rainOn(w *World, geometry geom3.Geometry, count int) {
	w.Ground().AddShape(geometry, ShapeDef{})
	g, solids := gunner{rand.New(rand.NewPCG(3, 3))}, everySolid(0.3)
	for n := range count {
		over := xyz(5*g.Float64(), 9, 3*g.Float64())
		hit, _ := w.CastRay(over, over.Sub(xy(0, 12)), QueryFilter{})
		def := BodyDef{Position: hit.Point.Add(xy(0, 0.3)), Velocity: xy(0, -3), AngularVelocity: g.spin(5)}
		addSolid(w, solids[n%len(solids)], def, ShapeDef{Restitution: 0.3 * float64(n%2), Filter: Filter{Group: -1}})
	}
}

func TestLevelsGiveOneHashEverywhere(t *testing.T) {
	for _, geometry := range roughLevels(gunner{rand.New(rand.NewPCG(1, 1))}) {
		sameHashEverywhere(t, earthDef(), func(w *World) {
			for copies := range 12 {
				addSolid(w, geometry, BodyDef{Type: Static, Position: xy(20*float64(copies+1), 0)}, ShapeDef{})
				for n := range 25 {
					over := xyz(20*float64(copies+1)+0.2*float64(n), 9, 0.6*float64(n%5))
					if hit, ok := w.CastShape(ballOf(0.1), geom3.Pose{Position: over}, over.Sub(xy(0, 12)), QueryFilter{}); ok {
						addSolid(w, everySolid(0.12)[n%3], BodyDef{Position: over.Sub(xy(0, hit.Distance)), Velocity: xy(0, -1)}, ShapeDef{Restitution: 0.3 * float64(n%2)})
					}
				}
			}
			runFor(w, 0.1)
		})
	}
}

func TestSharedAndRemadeLevelsGiveTheSameBits(t *testing.T) {
	levels := roughLevels(gunner{rand.New(rand.NewPCG(1, 1))})
	levels["closed box"] = boxShells([]geom3.Bounds{{Min: xyz(-1, math.Copysign(0, -1), -1), Max: xyz(6, 0.1, 6)}})[0]
	for kind, geometry := range levels {
		var hashes [3]uint64
		var worlds sync.WaitGroup
		for n, g := range []geom3.Geometry{geometry, geometry, remade(geometry)} {
			worlds.Go(func() {
				w := NewWorld(earthDef())
				rainOn(w, g, 10)
				runFor(w, 0.3)
				hashes[n] = w.Hash()
			})
		}
		worlds.Wait()
		if hashes[0] != hashes[1] || hashes[0] != hashes[2] {
			t.Errorf("%s: the hashes are %x", kind, hashes)
		}
	}
}

func TestSlidingAndBouncingOnALevelAllocateNothing(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
		for n, solid := range everySolid(0.5) {
			addSolid(w, solid, BodyDef{Position: xyz(float64(2+n), 0.25, 2), Velocity: xy(1, 0)}, ShapeDef{Friction: Some(0)})
		}
		addSolid(w, ballOf(0.2), BodyDef{Position: xyz(1, 0.3, 2)}, ShapeDef{Restitution: 1})
		runFor(w, 2)
		warmStepAllocatesNothing(t, w)
	})
}
