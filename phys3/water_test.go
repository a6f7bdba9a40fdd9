//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func addRaft(w *World, at geom3.Vec) Body {
	return addFloater(w, geom3.Box{Size: xyz(2, 0.5, 2)}, fresh/2, BodyDef{Position: at})
}

func TestAnyConvexShapeHoldsWater(t *testing.T) {
	for n, solid := range everySolid(20) {
		w := NewWorld(earthDef())
		pool := w.Ground().AddShape(solid, ShapeDef{Water: Water{Density: fresh}})
		ball := addFloater(w, ballOf(0.1), fresh/2, BodyDef{Position: xy(0, 7)})
		stone := addFloater(w, ballOf(0.1), 8000, BodyDef{Position: xy(0, -9)})
		runFor(w, 3)
		if _, found := w.WaterAt(stone.Position()); found || stone.Velocity().Y > -20 {
			t.Errorf("a stone did not fall out of the bottom of water %d", n)
		}
		runFor(w, 12)
		near(t, "the depth of a ball", pool.WaterAt(ball.Position()).Depth, 0, 0.003)
	}
}

func TestADropHoldsUpNoMoreThanItsOwnWeight(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(ballOf(0.1), ShapeDef{Position: xy(0.1, 0.1), Water: Water{Density: fresh}})
	volume, _ := addCrate(w, xy(0, 0)).Submerged()
	want := addBall(w, xy(9, 9), 0.1).Mass()
	near(t, "the volume that a crate displaces", volume, want, 0.2*want)
}

func TestAPlanetHasASea(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.AddField(FieldDef{Strength: 9 * 50 * 50})
	w.Ground().AddShape(ballOf(50), ShapeDef{Water: Water{Density: fresh}})
	ball := addFloater(w, ballOf(0.3), fresh/2, BodyDef{Position: xyz(-30, -35, 9)})
	runUntilAsleep(t, w, 30)
	near(t, "its distance from the core", ball.Position().Len(), 50, 0.005)
}

func TestSeamsAndOverlapsOfPoolsChangeNothing(t *testing.T) {
	drift := func(fill func(w *World)) (geom3.Vec, int) {
		w, splashes := NewWorld(earthDef()), 0
		fill(w)
		raft := addRaft(w, xy(-2, 0.5))
		raft.SetVelocity(xy(3, 0))
		runEach(w, 4, func() { splashes += len(slices.Collect(w.Splashes())) })
		return raft.Position(), splashes
	}
	want, _ := drift(func(w *World) { addPool(w, xy(-9, -9), xy(9, 0)) })
	for name, fill := range map[string]func(w *World){
		"side by side": func(w *World) { addPool(w, xy(-9, -9), xy(0, 0)); addPool(w, xy(0, -9), xy(9, 0)) },
		"overlapping":  func(w *World) { addPool(w, xy(-9, -9), xy(1, 0)); addPool(w, xy(-1, -9), xy(9, 0)) },
		"twice":        func(w *World) { addPool(w, xy(-9, -9), xy(9, 0)); addPool(w, xy(-9, -9), xy(9, 0)) },
		"in tiles": func(w *World) {
			for n := range 36 {
				corner := xy(float64(n/2-9), -0.125*float64(n%2))
				addPool(w, corner.Add(xy(1, 0)).Sub(xy(1, 0.125+float64(n%2))), corner.Add(xy(1, 0)))
			}
		},
	} {
		got, splashes := drift(fill)
		near(t, "its way through pools "+name, got.X, want.X, 0.1)
		near(t, "its height in pools "+name, got.Y, want.Y, 0.01)
		near(t, "its splashes in pools "+name, float64(splashes), 1, 0)
	}
}

func TestABodyFloatsBetweenOilAndWater(t *testing.T) {
	w, _ := seaWorld(Water{})
	addFloor(w, ShapeDef{Position: xy(0, 3), Water: Water{Density: 800}})
	raft := addFloater(w, geom3.Box{Size: xyz(3, 1, 3)}, 850, BodyDef{Position: xy(0, 1)})
	runUntilAsleep(t, w, 60)
	near(t, "its height", raft.Position().Y, 0.25, 0.02)
}

func TestACurrentCarriesWhatFloatsHoweverSlowly(t *testing.T) {
	for _, speed := range []float64{2, 0.01} {
		w, _ := seaWorld(Water{Flow: xy(speed, 0)})
		raft := addRaft(w, xy(0, 0))
		addSolid(w, cubeOf(0.3), BodyDef{Position: xy(0, 0.4)}, ShapeDef{})
		runFor(w, 60)
		near(t, "its speed", raft.Velocity().X, speed, 0.01*speed)
	}
}

func TestAStoneSleepsOnTheBedOfARiverWithWaves(t *testing.T) {
	w, _ := seaWorld(Water{Flow: xy(0.5, 0), Waves: [MaxWaves]Wave{{Height: 0.2}}})
	addFloor(w, ShapeDef{Position: xy(0, -3)})
	addFloater(w, cubeOf(0.5), 2600, BodyDef{})
	runUntilAsleep(t, w, 10)
}

func TestWavesFollowTheirFormulaAndCarryAFloat(t *testing.T) {
	wave := Wave{Height: 0.6, Length: 15, Direction: xy(-2, 0), Phase: 1}
	atEveryRate(t, func(t *testing.T, dt float64) {
		for _, density := range []float64{1, 500} {
			w, sea := seaWorld(Water{Waves: [MaxWaves]Wave{wave}})
			ball := addFloater(w, ballOf(0.1), density, BodyDef{})
			stepFor(w, dt, 6, nil)
			depth := sea.WaterAt(ball.Position()).Depth
			stepFor(w, dt, 6, func() {
				at, number := ball.Position(), 2*math.Pi/wave.Length
				sample := sea.WaterAt(at)
				near(t, "the surface", sample.Surface.Y, 0.3*math.Sin(-number*at.X-math.Sqrt(earthG*number)*w.WaveTime()+1), 1e-9)
				near(t, "the depth of the ball", sample.Depth, depth, 0.02)
			})
			near(t, "the clock", w.WaveTime(), 12, 1e-9)
			near(t, "its drift", ball.Position().X, 0, 2)
		}
	})
}

func TestAShipDoesNotFollowRipples(t *testing.T) {
	w, _ := seaWorld(Water{Waves: [MaxWaves]Wave{{Height: 0.3, Length: 2}}})
	ship := addFloater(w, geom3.Box{Size: xyz(30, 2, 8)}, fresh/2, BodyDef{})
	runEach(w, 5, func() { near(t, "its heave", ship.Position().Y, 0, 0.01) })
}

func TestSleepersWakeWhenTheWaterChanges(t *testing.T) {
	edit := func(change func(*ShapeDef)) func(Shape, Body) {
		return func(pool Shape, _ Body) {
			def := pool.Def()
			change(&def)
			pool.SetDef(def)
		}
	}
	for name, change := range map[string]func(pool Shape, raft Body){
		"is removed":      func(pool Shape, _ Body) { pool.Remove() },
		"loses its body":  func(pool Shape, _ Body) { pool.Body().Remove() },
		"is disabled":     func(pool Shape, _ Body) { pool.SetEnabled(false) },
		"is put higher":   func(pool Shape, _ Body) { pool.Body().SetPosition(xy(0, 1)) },
		"ebbs":            func(pool Shape, _ Body) { pool.Body().SetVelocity(xy(0, -0.1)) },
		"shrinks":         func(pool Shape, _ Body) { pool.SetGeometry(cubeOf(1)) },
		"is filtered":     func(pool Shape, _ Body) { pool.SetFilter(Filter{Ignores: Layer(0)}) },
		"is filtered out": func(_ Shape, raft Body) { shapeOf(raft).SetFilter(Filter{Ignores: Layer(0)}) },
		"is ignored":      func(pool Shape, raft Body) { raft.SetIgnored(pool.Body(), true) },
		"turns salty":     edit(func(d *ShapeDef) { d.Water.Density = 2000 }),
		"flows":           edit(func(d *ShapeDef) { d.Water.Flow = xy(1, 0) }),
		"gets waves":      edit(func(d *ShapeDef) { d.Water.Waves[0].Height = 1 }),
		"becomes a mist":  edit(func(d *ShapeDef) { d.Water, d.Sensor = Water{}, true }),
	} {
		for geometry, top := range map[geom3.Geometry]float64{cubeOf(20): 10, geom3.Plane{Normal: xy(0, 1)}: 0} {
			w := NewWorld(earthDef())
			pool := w.AddBody(BodyDef{Type: Kinematic}).AddShape(geometry, ShapeDef{Position: xy(0, -top), Water: Water{Density: fresh}})
			raft, far := addRaft(w, xy(5, 0)), addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 30), Asleep: true}, ShapeDef{})
			runUntilAsleep(t, w, 5)
			change(pool, raft)
			runFor(w, 1)
			if raft.Position().Dist(xy(5, 0)) < 0.03 || !far.Asleep() {
				t.Errorf("when the water %s, a raft goes to %v, and a body far above sleeps: %v", name, raft.Position(), far.Asleep())
			}
		}
	}
}

func TestARisingTideLiftsASleeperOffTheBed(t *testing.T) {
	w := flooredWorld()
	tide := addSolid(w, geom3.Plane{Normal: xy(0, 1)}, BodyDef{Type: Kinematic, Position: xy(0, -1)}, ShapeDef{Water: Water{Density: fresh}})
	raft := addRaft(w, xy(0, 0.25))
	runUntilAsleep(t, w, 2)
	tide.MoveTo(geom3.Pose{Position: xy(0, 2)}, 10)
	runFor(w, 9)
	near(t, "its height on the flood", raft.Position().Y, tide.Position().Y, 0.002)
	runUntilAsleep(t, w, 15)
	near(t, "its height at high water", raft.Position().Y, 2, 0.002)
}

func TestATankCarriesWhatFloatsInIt(t *testing.T) {
	w := NewWorld(earthDef())
	tank := addSolid(w, cubeOf(3), BodyDef{Type: Kinematic, Velocity: xy(100, 0)}, ShapeDef{Water: Water{Density: fresh}})
	ball := addFloater(w, ballOf(0.1), fresh/2, BodyDef{Position: xy(1.2, 1.5), Velocity: xy(100, 0)})
	runFor(w, 2)
	nearVec(t, "its place in the tank", ball.Position().Sub(tank.Position()), xy(1.2, 1.5), 1e-3)
}

func TestASplashGivesThePlaceAndTheSpeedOfEntry(t *testing.T) {
	atEveryRate(t, func(t *testing.T, dt float64) {
		w, sea := seaWorld(Water{})
		stone := addFloater(w, ballOf(0.1), 2600, BodyDef{Position: xy(3, 5.1)})
		stone.AddShape(ballOf(0.1), ShapeDef{Position: xy(0, 1), Density: Some(2600)})
		var splashes []Splash
		note := func() { splashes = slices.AppendSeq(splashes, w.Splashes()) }
		stepFor(w, dt, 2, note)
		stone.SetPosition(xy(3, 2))
		stone.SetVelocity(xy(0, 7))
		stepFor(w, dt, 0.2, note)
		if len(splashes) != 2 || !splashes[0].Entered || splashes[1].Entered || splashes[0].Body != stone || splashes[1].Water != sea {
			t.Fatalf("got %+v", splashes)
		}
		near(t, "the speed of entry", splashes[0].Speed, math.Sqrt(2*earthG*5), earthG*dt)
		near(t, "the speed of leaving", splashes[1].Speed, 7, 1e-9)
		nearVec(t, "the place of entry", splashes[0].Point, xy(3, 0), 1e-9)
	})
}

func TestEverySplashHasItsEnd(t *testing.T) {
	for name, end := range map[string]func(sea Shape, raft Body){
		"the water is removed": func(sea Shape, _ Body) { sea.Remove() },
		"the body is removed":  func(_ Shape, raft Body) { raft.Remove() },
		"both are removed":     func(sea Shape, raft Body) { sea.Remove(); raft.Remove() },
		"the body is disabled": func(_ Shape, raft Body) { raft.SetEnabled(false) },
		"its shape is removed": func(_ Shape, raft Body) { shapeOf(raft).Remove() },
	} {
		w, sea := seaWorld(Water{})
		raft := addRaft(w, xy(0, 0))
		sea.SetTag(7)
		runUntilAsleep(t, w, 5)
		end(sea, raft)
		copied := NewWorld(WorldDef{})
		if err := copied.Restore(w.Snapshot(nil)); err != nil {
			t.Fatal(err)
		}
		for _, w := range []*World{w, copied} {
			w.Step(tick)
			if got := slices.Collect(w.Splashes()); len(got) != 1 || got[0].Entered || got[0].Body.ID() != raft.ID() || got[0].Water.Tag() != 7 {
				t.Errorf("when %s: got %+v", name, got)
			}
		}
	}
}

func TestWaterIsNotSolidAndIsASensorOnlyIfAsked(t *testing.T) {
	for _, sensor := range []bool{false, true} {
		w := NewWorld(earthDef())
		def := ShapeDef{Water: Water{Density: fresh, Drag: Some(2), Waves: [MaxWaves]Wave{1: {Height: 0.1}}}, Sensor: sensor}
		sea := addFloor(w, def)
		addRaft(w, xy(0, 0))
		w.Step(tick)
		if visited := len(slices.Collect(w.Visits())) > 0; visited != sensor || sea.Def() != def {
			t.Errorf("with Sensor %v, there is a visit: %v, and the def is %+v", sensor, visited, sea.Def())
		}
		if _, hit := w.CastRay(xy(9, 1), xy(9, -1), QueryFilter{Sensors: sensor}); hit != sensor {
			t.Errorf("a ray that sees sensors (%v) hits: %v", sensor, hit)
		}
	}
}

func TestACharacterLearnsHowDeepItStands(t *testing.T) {
	w := flooredWorld()
	addPool(w, xy(2, 0), xy(9, 0.5))
	addPool(w, xy(4, 0.5), xy(9, 1.2))
	hero, splashes := w.AddCharacter(CharacterDef{}), 0
	for _, want := range []float64{0, 0.5, 1.2} {
		runEach(w, 1, func() {
			hero.Move(xy(1.6, -1), tick)
			splashes += len(slices.Collect(w.Splashes()))
		})
		sample, wet := hero.Water()
		near(t, "its depth", sample.Depth, want, 0.02)
		if wet != (want > 0) {
			t.Errorf("at %v it is wet: %v", hero.Position(), wet)
		}
	}
	near(t, "its splashes", float64(splashes), 1, 0)
	near(t, "its way", hero.Position().X, 4.8, 0.05)
}

func TestParticlesFloatOrSinkByTheirDensity(t *testing.T) {
	const radius = 0.02
	atEveryRate(t, func(t *testing.T, dt float64) {
		w, _ := seaWorld(Water{Flow: xy(0.3, 0)})
		addFloor(w, ShapeDef{Position: xy(0, -30)})
		ball := addFloater(w, ballOf(radius), 2500, BodyDef{Position: xy(9, -1)})
		var systems []ParticleSystem
		for _, density := range []float64{1, 500, 2500} {
			s := w.AddParticleSystem(ParticleSystemDef{Radius: radius, Mass: ball.Mass() / 2500 * density, Collide: true})
			s.Add(Particle{Position: xy(0, 1), Velocity: xy(0, -20)})
			systems = append(systems, s)
		}
		stepFor(w, dt, 10, nil)
		near(t, "the height of foam", systems[0].At(0).Position.Y, 0.97*radius, 0.02*radius)
		near(t, "the height of wood", systems[1].At(0).Position.Y, 0, 0.01*radius)
		nearVec(t, "the velocity of wood", systems[1].At(0).Velocity, xy(0.3, 0), 0.01)
		nearVec(t, "the velocity of grit", systems[2].At(0).Velocity, ball.Velocity(), 0.03*ball.Velocity().Len())
		stepFor(w, dt, 30, nil)
		near(t, "the height of grit", systems[2].At(0).Position.Y, radius-30, 0.1*radius)
	})
}

// harbour fills a world with water of every sort, and things in it.
func harbour(w *World, count int) {
	addFloor(w, ShapeDef{Water: Water{Density: fresh, Waves: [MaxWaves]Wave{{Height: 0.3}, {Height: 0.1, Direction: xyz(1, 0, 1)}}}})
	addSolid(w, cubeOf(6), BodyDef{Type: Kinematic, Velocity: xy(1, 0), AngularVelocity: aboutZ(0.1)}, ShapeDef{Water: Water{Density: 1200, Flow: xy(0, 1)}})
	solids := everySolid(0.5)
	for n := range count {
		addFloater(w, solids[n%len(solids)], float64(1+n*n%1100), BodyDef{Position: xy(float64(n), 0.1*float64(n%9)), Rotation: turnedBy(float64(n))})
	}
	w.AddParticleSystem(ParticleSystemDef{Radius: 0.02, Mass: 0.01}).Emit(EmitterDef{Burst: 50, Radius: 2})
}

func TestWaterRollsBackToTheBit(t *testing.T) {
	w := NewWorld(earthDef())
	harbour(w, 12)
	runFor(w, 0.25)
	var saved Checkpoint
	w.Checkpoint(&saved)
	snapshot := w.Snapshot(nil)
	play := func() (hash uint64, splashes []Splash) {
		runEach(w, 1, func() { splashes = slices.AppendSeq(splashes, w.Splashes()) })
		shapeOf(w.Ground()).Remove()
		runEach(w, 0.2, func() { splashes = slices.AppendSeq(splashes, w.Splashes()) })
		return w.Hash(), splashes
	}
	want, wantSplashes := play()
	for name, back := range map[string]func() error{"a checkpoint": func() error { w.Rollback(&saved); return nil }, "a snapshot": func() error { return w.Restore(snapshot) }} {
		if err := back(); err != nil {
			t.Fatal(err)
		}
		if got, splashes := play(); got != want || !slices.Equal(splashes, wantSplashes) || len(splashes) == 0 {
			t.Errorf("from %s it ends at %016x with %d splashes, and not %016x with %d", name, got, len(splashes), want, len(wantSplashes))
		}
	}
}

func TestWaterIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		harbour(w, 100)
		runFor(w, 0.5)
	})
}

func TestAWarmStepInWaterAllocatesNothing(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	addPool(w, xy(-9, -9), xy(3, 0))
	addPool(w, xy(3, -9), xy(20, 0))
	for n, solid := range everySolid(0.5) {
		addFloater(w, solid, float64(1+100*n), BodyDef{Position: xy(3*float64(n), 0)})
	}
	w.AddParticleSystem(ParticleSystemDef{Radius: 0.02, Mass: 0.01}).Emit(EmitterDef{Burst: 50, Radius: 2})
	runFor(w, 10)
	warmStepAllocatesNothing(t, w)
}

func TestMistakesWithWaterAreNamed(t *testing.T) {
	w, sea := seaWorld(Water{})
	add := func(water Water) func() { return func() { addFloor(w, ShapeDef{Water: water}) } }
	panicsNaming(t, add(Water{Flow: xy(1, 0)}), "Water", "Density")
	panicsNaming(t, add(Water{Density: 1, Drag: Some(-1)}), "Water", "Drag")
	panicsNaming(t, add(Water{Density: 1, Flow: xy(math.NaN(), 0)}), "Water", "Flow")
	panicsNaming(t, add(Water{Density: 1, Waves: [MaxWaves]Wave{{Height: 1, Length: 3.9}}}), "Waves", "Height", "quarter")
	add(Water{Density: 1, Waves: [MaxWaves]Wave{{Height: 1, Length: 4}}})()
	for _, sheet := range everySheet() {
		panicsNaming(t, func() { w.Ground().AddShape(sheet, sea.Def()) }, "water", "convex")
		panicsNaming(t, func() { sea.SetGeometry(sheet) }, "water", "convex")
		panicsNaming(t, func() { w.Ground().AddShape(sheet, ShapeDef{}).SetDef(sea.Def()) }, "water", "convex")
	}
	panicsNaming(t, func() { addFloor(w, ShapeDef{}).WaterAt(xy(0, 0)) }, "not water")
}
