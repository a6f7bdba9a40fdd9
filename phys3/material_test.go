//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// eachStrip runs a test on each kind of level: flat ground at y = 0 from x = 0 to 40, with a material for each metre.
func eachStrip(t *testing.T, number func(x int) uint8, materials []Material, test func(t *testing.T, w *World, ground Shape)) {
	t.Helper()
	var cells []geom3.Cell
	var numbers []uint8
	for x := range 40 {
		for z := range 1 + 3*(dimensions-2) {
			cells, numbers = append(cells, cellXYZ(x, -1, z-2)), append(numbers, number(x))
		}
	}
	grid, _ := geom3.NewGrid(xyz(1, 1, 1), cells)
	grid, err := grid.WithMaterials(cells, numbers)
	if err != nil {
		t.Fatal(err)
	}
	levels := stripsOf(40, number)
	levels["grid"] = placedLevel{geometry: grid}
	for name, level := range levels {
		t.Run(name, func(t *testing.T) {
			w := NewWorld(earthDef())
			ground := w.Ground().AddShape(level.geometry, ShapeDef{Position: level.position, Tag: 99})
			ground.SetMaterials(materials)
			test(t, w, ground)
		})
	}
}

type placedLevel struct {
	geometry geom3.Geometry
	position geom3.Vec
}

func fromTen(x int) uint8 { return uint8(min(x/10, 1)) }

func TestACrateSlidesOverIceAndStopsOnTarmacByItsFriction(t *testing.T) {
	materials := []Material{{Friction: Some(0)}, {Friction: Some(0.2), FrictionMix: MixMin}}
	eachStrip(t, fromTen, materials, func(t *testing.T, w *World, _ Shape) {
		crate := addSolid(w, boxOf(1, 0.1), BodyDef{Position: xy(3, 0.05), Velocity: xy(5, 0)}, ShapeDef{})
		touches := 0
		runEach(w, 5, func() {
			near(t, "height", crate.Position().Y, 0.05, 0.001)
			touches += len(slices.Collect(w.Touches()))
		})
		nearVec(t, "place", crate.Position(), xy(10+25/(2*0.2*earthG), 0.05), 0.1)
		near(t, "touches", float64(touches), 1, 0)
	})
}

func TestABallBouncesByTheMaterialThatItLandsOn(t *testing.T) {
	materials := []Material{{RestitutionMix: MixMin, Tag: 1}, {Restitution: 0.8, Kick: 1, Tag: 2}}
	eachStrip(t, fromTen, materials, func(t *testing.T, w *World, _ Shape) {
		w.SetGravity(geom3.Vec{})
		for _, c := range []struct{ x, along, want float64 }{{9.9, 0, 0}, {10.1, 0, 9}, {10.1, 60, 9}, {9.9, -60, 0}, {9.9, 60, 0}} {
			const flight = 2.8 * tick
			def := BodyDef{Position: xy(c.x-c.along*flight, 0.1+10*flight), Velocity: xy(c.along, -10)}
			ball, tags := addSolid(w, ballOf(0.1), def, ShapeDef{Friction: Some(0), Restitution: 0.5}), []uint64(nil)
			runEach(w, 0.1, func() {
				for hit := range ball.Impacts() {
					tags = append(tags, hit.MaterialTag)
				}
			})
			near(t, "rebound", ball.Velocity().Y, c.want, 0.01)
			if want := []uint64{1 + uint64(fromTen(int(c.x)))}; !slices.Equal(tags, want) {
				t.Errorf("%+v: tags %v, want %v", c, tags, want)
			}
			ball.Remove()
		}
	})
}

func TestABallRollsOverTheBorderOfSandAndStopsByItsResistance(t *testing.T) {
	eachStrip(t, fromTen, []Material{{}, {RollingResistance: 0.1}}, func(t *testing.T, w *World, _ Shape) {
		ball := addSolid(w, ballOf(0.25), BodyDef{Position: xyz(7, 0.25, 0.3), Velocity: xy(3, 0), AngularVelocity: aboutZ(-12)}, ShapeDef{})
		inertia := 1 + zOf(ball.Inertia())/(ball.Mass()*0.25*0.25)
		runFor(w, 7)
		nearVec(t, "place", ball.Position(), xyz(10+9*inertia/(2*0.1*earthG), 0.25, 0.3), 0.08)
	})
}

func TestOnlyTheBeltOfALevelCarriesCratesCharactersAndParticles(t *testing.T) {
	eachStrip(t, fromTen, []Material{{Tag: 1}, {Conveyor: xy(2, 0), Tag: 2}}, func(t *testing.T, w *World, _ Shape) {
		dust := w.AddParticleSystem(ParticleSystemDef{Collide: true, Friction: 1, Radius: 0.01})
		var crates []Body
		var heroes []Character
		for _, x := range []float64{1, 11} {
			dust.Add(Particle{Position: xy(x, 0.02), Life: 10})
			crates, heroes = append(crates, addCrate(w, xy(x+3, 0.5))), append(heroes, w.AddCharacter(CharacterDef{Position: xy(x+6, 0)}))
		}
		runEach(w, 2, func() {
			for _, hero := range heroes {
				hero.Move(xy(0, -1), tick)
			}
		})
		for n, speed := range []float64{0, 2} {
			footing, _ := heroes[n].Footing()
			nearVec(t, "crate", crates[n].Velocity(), xy(speed, 0), 0.01)
			nearVec(t, "footing", footing.Velocity, xy(speed, 0), 1e-9)
			near(t, "character's way", heroes[n].Position().X-float64(7+10*n), 2*speed, 0.05)
			near(t, "footing's tag", float64(footing.MaterialTag), float64(n+1), 0)
			near(t, "particle", dust.At(n).Velocity.X, speed, 0.01)
		}
		if !crates[0].Asleep() {
			t.Error("the crate beside the belt is awake")
		}
	})
}

func TestACrateThatABeltDeliversFallsAsleep(t *testing.T) {
	eachStrip(t, fromTen, []Material{{Conveyor: xy(4, 0)}, {Friction: Some(0.1)}}, func(t *testing.T, w *World, _ Shape) {
		crate := addSolid(w, boxOf(1, 0.2), BodyDef{Position: xy(6, 0.1)}, ShapeDef{})
		runUntilAsleep(t, w, 6)
		if x := crate.Position().X; x < 12 {
			t.Errorf("it stopped at %v", x)
		}
	})
}

func TestHitsAndContactsTellTheirMaterial(t *testing.T) {
	materials := []Material{{Friction: Some(0.1), Tag: 1}, {Friction: Some(0.9), Tag: 2}}
	eachStrip(t, func(x int) uint8 { return uint8(x % 3) }, materials, func(t *testing.T, w *World, ground Shape) {
		for x, want := range append(materials, Material{Tag: 99}) {
			at := float64(x) + 3.5
			ray, _ := w.CastRay(xy(at, 1), xy(at, -1), QueryFilter{})
			cast, _ := w.CastShape(ballOf(0.2), geom3.Pose{Position: xy(at, 1)}, xy(at, -1), QueryFilter{})
			for _, hit := range []Hit{ray, cast} {
				if got := ground.MaterialAt(hit.Part, hit.Cell); got != want || hit.MaterialTag != want.Tag {
					t.Errorf("at %v: %+v with the tag %d, want %+v", at, got, hit.MaterialTag, want)
				}
			}
		}
		tagsUnder := func(x float64) (tags []uint64) {
			crate := addCrate(w, xy(x, 0.5))
			runUntilAsleep(t, w, 1)
			for c := range crate.Contacts() {
				tags = append(tags, c.MaterialTag)
			}
			return slices.Sorted(slices.Values(tags))
		}
		if fits, astride := tagsUnder(10.5), tagsUnder(13); !slices.Equal(fits, []uint64{2}) || !slices.Equal(astride, []uint64{1, 2}) {
			t.Errorf("a crate that fits a tile is on %v, and one astride two on %v", fits, astride)
		}
	})
}

func TestNewMaterialsWakeWhatRestsOnALevelAndOutlastItsDef(t *testing.T) {
	eachStrip(t, fromTen, []Material{{}, {}}, func(t *testing.T, w *World, ground Shape) {
		w.SetGravity(xy(2, -earthG))
		crate := addCrate(w, xy(12, 0.5))
		runUntilAsleep(t, w, 2)
		ground.SetMaterials([]Material{{}, {Friction: Some(0)}})
		ground.SetDef(ShapeDef{Position: ground.Def().Position, Friction: Some(2)})
		runFor(w, 1)
		near(t, "speed", crate.Velocity().X, 2, 0.01)
		ground.SetGeometry(cubeOf(1))
		if left := ground.Materials(); left != nil {
			t.Errorf("a box has the materials %v", left)
		}
	})
}

func TestACellKeepsItsMaterialUntilItIsClearedAndAnImpactOutlastsThat(t *testing.T) {
	w := NewWorld(earthDef())
	empty, _ := geom3.NewGrid(xyz(1, 1, 1), nil)
	bricks, cell := w.Ground().AddShape(empty, ShapeDef{}), cellXYZ(0, -1, 0)
	bricks.SetMaterials([]Material{{Tag: 1}, {Tag: 2}})
	bricks.SetCellMaterial(cell, 1)
	held := bricks.Geometry().(*geom3.Grid)
	for x := range 20 { // cells before and after it in the grid's order
		bricks.SetCell(cellXYZ(9*x-90, -9, 0), true)
		bricks.SetCell(cellXYZ(9*x-99, -9, 0), false)
	}
	addSolid(w, ballOf(0.1), BodyDef{Position: xyz(0.5, 0.15, 0.5), Velocity: xy(0, -5)}, ShapeDef{})
	w.Step(tick)
	bricks.SetCell(cell, false)
	bricks.SetCell(cell, true)
	if hits := slices.Collect(w.Impacts()); len(hits) != 1 || hits[0].MaterialTag != 2 {
		t.Errorf("impacts: %+v", hits)
	}
	if now := bricks.MaterialAt(0, cell).Tag; now != 1 || held.Material(cell) != 1 {
		t.Errorf("the new cell has the tag %d, and that of the old grid the number %d", now, held.Material(cell))
	}
}

func TestMaterialsSurviveRollbackAndSnapshotsAndReachTheHash(t *testing.T) {
	materials := []Material{{Friction: Some(0.05), Tag: 7}, {Restitution: 0.5, Conveyor: xy(1, 0), RollingResistance: 0.1}}
	eachStrip(t, func(x int) uint8 { return uint8(x % 2) }, materials, func(t *testing.T, w *World, ground Shape) {
		for n, solid := range everySolid(0.8) {
			addSolid(w, solid, BodyDef{Position: xy(2+2.3*float64(n), 1), Velocity: xy(3, 0)}, ShapeDef{})
		}
		runFor(w, 0.5)
		var c Checkpoint
		w.Checkpoint(&c)
		data, saved, other := w.Snapshot(nil), w.Hash(), NewWorld(WorldDef{})
		ground.SetMaterials(materials[:1])
		if w.Hash() == saved {
			t.Error("the hash ignores materials")
		}
		w.Rollback(&c)
		if err := other.Restore(data); err != nil {
			t.Fatal(err)
		}
		runFor(w, 1)
		runFor(other, 1)
		if w.Hash() != other.Hash() || !slices.Equal(shapeOf(other.Ground()).Materials(), materials) {
			t.Error("the restored world differs")
		}
		warmStepAllocatesNothing(t, w)
	})
}

func TestWrongMaterialsAreRefusedByName(t *testing.T) {
	eachStrip(t, fromTen, nil, func(t *testing.T, w *World, ground Shape) {
		panicsNaming(t, func() { ground.SetMaterials([]Material{{}, {Restitution: math.NaN()}}) }, "materials[1].Restitution")
		panicsNaming(t, func() { ground.SetMaterials(make([]Material, MaxMaterials+1)) }, "at most 256")
		panicsNaming(t, func() { shapeOf(addCrate(w, xy(0, 5))).SetMaterials([]Material{{}}) }, "level geometry")
	})
}
