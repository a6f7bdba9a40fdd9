//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

var elasticDef = ShapeDef{Restitution: 1, Friction: Some(0)}

func addElasticBall(w *World, radius float64, at, velocity geom3.Vec) Body {
	return addSolid(w, ballOf(radius), BodyDef{Position: at, Velocity: velocity, Mass: 1}, elasticDef)
}

// addWall adds a plane through a point.
func addWall(w *World, at, normal geom3.Vec) Shape {
	return w.Ground().AddShape(geom3.Plane{Normal: normal}, ShapeDef{Position: at})
}

// addRoom encloses the space from the origin to side on every axis.
func addRoom(w *World, side float64) {
	for _, axis := range []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)}[:dimensions] {
		addWall(w, geom3.Vec{}, axis)
		addWall(w, axis.Scale(side), axis.Neg())
	}
}

// fillRoom puts elastic balls on a lattice of cells 1 m wide, in a room that just holds it.
func fillRoom(w *World, side int, radius, speed float64) (balls []Body) {
	addRoom(w, float64(side))
	random := rand.New(rand.NewPCG(1, 2))
	for n := range int(math.Pow(float64(side), dimensions)) {
		at := xyz(float64(n%side)+0.5, float64(n/side%side)+0.5, float64(n/side/side)+0.5)
		balls = append(balls, addElasticBall(w, radius, at, gunner{random}.direction().Scale(speed)))
	}
	return balls
}

func totalEnergy(w *World) (energy float64) {
	for b := range w.Bodies() {
		energy += b.KineticEnergy() - b.Mass()*b.CenterOfMass().Dot(w.Gravity())
	}
	return energy
}

func TestBulletStopsAtAThinWall(t *testing.T) {
	w := NewWorld(WorldDef{})
	wall := w.Ground().AddShape(boxOf(0.02, 4), ShapeDef{Position: xy(5.01, 0)})
	shot := addSolid(w, ballOf(0.01), BodyDef{Velocity: xy(400, 0), Mass: 0.01}, ShapeDef{})
	w.Step(tick)
	nearVec(t, "the bullet", shot.Position(), xy(4.99, 0), 1e-6)

	hits := slices.Collect(w.Impacts())
	if len(hits) != 1 || hits[0].A != wall || hits[0].B != shapeOf(shot) {
		t.Fatalf("impacts: %+v", hits)
	}
	near(t, "time", hits[0].Time, 4.99/400, 1e-9)
	near(t, "speed", hits[0].Speed, 400, 1e-9)
	near(t, "impulse", hits[0].Impulse, 4, 1e-9)
	nearVec(t, "point", hits[0].Point, xy(5, 0), 1e-6)
	nearVec(t, "normal", hits[0].Normal, xy(-1, 0), 1e-9)
	if touches := slices.Collect(w.Touches()); len(touches) != 1 || !touches[0].Began || len(slices.Collect(shot.Contacts())) != 1 {
		t.Errorf("it should touch the wall in the same step, but the touches are %+v", touches)
	}
}

func TestTwoBulletsMeetAndLoseNoTime(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b := addElasticBall(w, 0.05, xy(-1, 0), xy(100, 0)), addElasticBall(w, 0.05, xy(1, 0), xy(-100, 0))
	w.Step(tick)
	nearVec(t, "a", a.Position(), xy(-0.05-(100*tick-0.95), 0), 1e-7)
	nearVec(t, "b's velocity", b.Velocity(), xy(100, 0), 1e-9)
	if touches := slices.Collect(w.Touches()); len(touches) != 2 || !touches[0].Began || touches[1].Began {
		t.Errorf("a bounce is a begin and an end, not %+v", touches)
	}
}

func TestHundredsOfBouncesInOneStepComeInOrder(t *testing.T) {
	w := NewWorld(WorldDef{})
	addWall(w, xy(-0.11, 0), xy(1, 0))
	addWall(w, xy(0.11, 0), xy(-1, 0))
	ball := addElasticBall(w, 0.1, xy(0, 0), xy(600.3, 0))
	w.Step(tick)
	hits := slices.Collect(w.Impacts())
	near(t, "bounces", float64(len(hits)), 500, 0)
	for n, hit := range hits {
		near(t, "time", hit.Time, (0.01+0.02*float64(n))/600.3, 1e-7)
	}
	nearVec(t, "position", ball.Position(), xy(0.005, 0), 1e-4)
	near(t, "jammed bodies", float64(w.Stats().Jammed), 0, 0)
}

func TestNearMissChangesNothing(t *testing.T) {
	for _, geometry := range everySolid(0.2) {
		for _, speed := range []float64{1, 5, 300} {
			w := NewWorld(WorldDef{MinImpactSpeed: Some(0)})
			block := addSolid(w, cubeOf(1), BodyDef{Position: xy(1.5, -0.5), Asleep: true}, ShapeDef{})
			shot := addSolid(w, geometry, BodyDef{Position: xy(0, 0.106), Velocity: xy(speed, 0)}, ShapeDef{})
			runEach(w, 3, func() {
				if len(slices.Collect(w.Impacts()))+len(slices.Collect(w.Touches())) > 0 || shot.Velocity() != xy(speed, 0) || !block.Asleep() {
					t.Fatalf("a %T at %v m/s was noticed, and has velocity %v", geometry, speed, shot.Velocity())
				}
			})
		}
	}
}

func TestGlancingBlowBetweenUnequalBalls(t *testing.T) {
	w := NewWorld(WorldDef{})
	a, b := addElasticBall(w, 0.5, xy(-3, 0.6), xy(12, 0)), addSolid(w, ballOf(0.5), BodyDef{Mass: 3, Asleep: true}, elasticDef)
	runFor(w, 0.5)
	// They touch along (0.8, -0.6), closing at 9.6 m/s.
	nearVec(t, "a's velocity", a.Velocity(), xy(0.48, 8.64), 1e-5)
	nearVec(t, "b's velocity", b.Velocity(), xy(3.84, -2.88), 1e-5)
}

func TestFrictionInABounceFollowsCoulomb(t *testing.T) {
	for _, c := range []struct{ friction, along float64 }{{0.02, 10 - 0.02*1.5*20}, {1, 10 / (1 + ballInertiaShare)}} {
		w := NewWorld(WorldDef{})
		addFloor(w, ShapeDef{Friction: Some(c.friction)})
		ball := addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, 0.3), Velocity: xy(10, -20)}, ShapeDef{Friction: Some(c.friction), Restitution: 0.5})
		w.Step(tick)
		nearVec(t, "velocity", ball.Velocity(), xy(c.along, 10), 1e-5)
		nearAngular(t, "spin", ball.AngularVelocity(), aboutZ(-(10-c.along)/ballInertiaShare/0.1), 1e-3)
	}
}

func TestReboundIsRestitutionSquared(t *testing.T) {
	for _, restitution := range []float64{0.3, 0.8, 1} {
		w := flooredWorld()
		ball := addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, 2.1)}, ShapeDef{Restitution: restitution})
		runFor(w, 0.7)
		near(t, "height of the rebound", totalEnergy(w)/ball.Mass()/earthG-0.1, 2*restitution*restitution, 1e-6)
	}
}

func TestFlatLandingBouncesFlat(t *testing.T) {
	bouncy := ShapeDef{Restitution: 0.7}
	for name, build := range map[string]func(w *World, b Body){
		"a crate": func(w *World, b Body) {
			addFloor(w, ShapeDef{})
			b.AddShape(cubeOf(1), bouncy)
		},
		"a post": func(w *World, b Body) {
			addFloor(w, ShapeDef{})
			b.AddShape(geom3.Box{Size: xyz(0.02, 1, 0.03)}, bouncy)
		},
		"a dumbbell": func(w *World, b Body) {
			addFloor(w, ShapeDef{})
			b.AddShape(ballOf(0.5), ShapeDef{Restitution: 0.7, Position: xy(-1, 0)})
			b.AddShape(cubeOf(1), ShapeDef{Restitution: 0.7, Position: xy(2, 0)})
		},
		"a plank on two trestles": func(w *World, b Body) {
			addSolid(w, cubeOf(1), BodyDef{Type: Static, Position: xy(-1, -0.5)}, ShapeDef{})
			addSolid(w, cubeOf(1), BodyDef{Type: Static, Position: xy(1.7, -0.5)}, ShapeDef{})
			b.AddShape(boxOf(4, 1), bouncy)
		},
	} {
		w := NewWorld(WorldDef{})
		b := w.AddBody(BodyDef{Position: xy(0, 0.6), Velocity: xy(0, -10)})
		build(w, b)
		w.Step(tick)
		nearVec(t, "the velocity of "+name, b.Velocity(), xy(0, 7), 1e-5)
		nearAngular(t, "the spin of "+name, b.AngularVelocity(), space.Still(), 1e-5)
	}
}

func TestBouncingEndsInSleep(t *testing.T) {
	for _, geometry := range everySolid(0.2) {
		w := flooredWorld()
		addSolid(w, geometry, BodyDef{Position: xy(0, 2), Rotation: turnedBy(0.3)}, ShapeDef{Restitution: 0.8, RollingResistance: 0.05})
		runUntilAsleep(t, w, 15)
	}
}

func TestPileOfBouncyBodiesFallsAsleep(t *testing.T) {
	w := NewWorld(earthDef())
	for _, b := range fillRoom(w, 4, 0.45, 2) {
		shapeOf(b).SetDef(ShapeDef{Restitution: 0.6, RollingResistance: 0.05})
	}
	runUntilAsleep(t, w, 20)
}

func TestCradlePassesTheBlowAlong(t *testing.T) {
	for _, onTable := range []bool{false, true} {
		for _, speed := range []float64{0.05, 2, 100} {
			w := NewWorld(WorldDef{})
			if onTable {
				w = flooredWorld()
			}
			var row []Body
			for n := range 5 {
				row = append(row, addElasticBall(w, 0.03, xy(0.06*float64(n), 0.03), geom3.Vec{}))
			}
			runFor(w, 1)
			cue := addElasticBall(w, 0.03, xy(-0.07, row[0].Position().Y), xy(speed, 0))
			runFor(w, 0.5)
			near(t, "the last ball's speed", row[4].Velocity().X, speed, speed*0.01)
			for _, b := range append(row[:4], cue) {
				near(t, "another's speed", b.Velocity().X, 0, speed*0.01)
			}
		}
	}
}

func TestBreakScattersARackAndKeepsItsEnergy(t *testing.T) {
	w := flooredWorld()
	if dimensions == 2 {
		w = NewWorld(WorldDef{})
	}
	// The table is the plane of x and y in 2D, and of x and z in 3D.
	across := xyz(0, 3-dimensions, dimensions-2)
	var rack []Body
	for row := range 5 {
		for n := range row + 1 {
			at := xy(0.06*math.Sqrt(0.75)*float64(row), 0.03).AddScaled(across, 0.06*(float64(n)-float64(row)/2))
			rack = append(rack, addElasticBall(w, 0.03, at, geom3.Vec{}))
		}
	}
	runFor(w, 1)
	addElasticBall(w, 0.03, xy(-0.5, rack[0].Position().Y), xy(10, 0))
	before := totalEnergy(w)
	runFor(w, 0.5)
	near(t, "energy", totalEnergy(w), before, before*0.002)
	for _, corner := range []Body{rack[10], rack[14]} {
		if corner.Velocity().Len() < 1 {
			t.Errorf("a far corner of the rack left with only %v", corner.Velocity())
		}
	}
}

func TestBulletDoesNotDriveACrateThroughTheFloor(t *testing.T) {
	w := NewWorld(earthDef())
	w.Ground().AddShape(boxOf(10, 0.01), ShapeDef{Position: xy(0, -0.005)})
	crate := addSolid(w, cubeOf(0.1), BodyDef{Position: xy(0, 0.05), Mass: 0.1}, ShapeDef{})
	runUntilAsleep(t, w, 2)
	shot := addSolid(w, ballOf(0.02), BodyDef{Position: xy(0, 3), Velocity: xy(0, -500), Mass: 5}, ShapeDef{})
	runEach(w, 1, func() {
		if crate.Position().Y < 0.035 || shot.Position().Y < 0.09 && math.Abs(shot.Position().X) < 0.04 {
			t.Fatalf("the crate is at %v and the bullet at %v", crate.Position(), shot.Position())
		}
	})
}

func TestFlipperStrikesABall(t *testing.T) {
	w := NewWorld(WorldDef{})
	addSolid(w, boxOf(0.5, 0.02), BodyDef{Type: Kinematic, Rotation: turnedBy(-0.3), AngularVelocity: aboutZ(40)}, ShapeDef{Position: xy(0.25, 0)})
	ball := addSolid(w, ballOf(0.02), BodyDef{Position: xy(0.4, 0.03), Asleep: true}, ShapeDef{Restitution: 0.5, Friction: Some(0)})
	w.Step(tick)
	nearVec(t, "velocity", ball.Velocity(), xy(0, 1.5*40*0.4), 1e-4)
}

func TestBallOnASlopeGainsNoEnergyFromAWall(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(-3, -9)})
	addFloor(w, ShapeDef{})
	addWall(w, xy(0, 0), xy(1, 0))
	addElasticBall(w, 0.1, xy(1, 0.1), geom3.Vec{})
	before := totalEnergy(w)
	runFor(w, 30)
	if after := totalEnergy(w); after > before*1.001 || after < before*0.7 {
		t.Errorf("energy went from %v to %v", before, after)
	}
}

func TestRoomOfElasticBallsKeepsItsEnergy(t *testing.T) {
	w := NewWorld(earthDef())
	balls := fillRoom(w, 5, 0.2, 15)
	before := totalEnergy(w)
	runEach(w, 5, func() {
		for _, b := range balls {
			if at := b.Position(); space.Least(at.Min(space.Uniform(5).Sub(at))) < 0.199 {
				t.Fatalf("a ball is at %v", at)
			}
		}
	})
	near(t, "energy", totalEnergy(w), before, before*1e-5)
	warmStepAllocatesNothing(t, w)
}

func TestImpactsGiveOneHashEverywhere(t *testing.T) {
	sameHashEverywhere(t, earthDef(), func(w *World) {
		for n, b := range fillRoom(w, []int{2: 20, 3: 7}[dimensions], 0.3, 20) {
			shapeOf(b).SetGeometry(everySolid(0.5)[n%3])
			shapeOf(b).SetDef(ShapeDef{Restitution: float64(n%2) * 0.8})
		}
		runFor(w, 0.4)
	})
}

func TestFastBodyEntersAndLeavesASensorOnce(t *testing.T) {
	w := NewWorld(WorldDef{})
	before := w.Ground().AddShape(boxOf(0.01, 1), ShapeDef{Position: xy(1, 0), Sensor: true})
	w.Ground().AddShape(boxOf(0.01, 1), ShapeDef{Position: xy(2, 0), Rotation: turnedBy(math.Pi / 4)})
	w.Ground().AddShape(boxOf(0.01, 1), ShapeDef{Position: xy(3, 0), Sensor: true})
	aside := w.Ground().AddShape(boxOf(1, 0.01), ShapeDef{Position: xy(2, -2), Sensor: true})
	addElasticBall(w, 0.01, xy(0, 0), xy(400, 0))

	visits := map[Shape][]bool{}
	runEach(w, 0.1, func() {
		for v := range w.Visits() {
			visits[v.Sensor] = append(visits[v.Sensor], v.Entered)
		}
	})
	if once := []bool{true, false}; len(visits) != 2 || !slices.Equal(visits[before], once) || !slices.Equal(visits[aside], once) {
		t.Errorf("want one visit before the wall and one after the bounce, and none behind it; got %v", visits)
	}
}

func TestCrushedBallNeitherHangsNorExplodes(t *testing.T) {
	w := flooredWorld()
	ball := addElasticBall(w, 0.1, xy(0, 0.2), xy(0, 1))
	press := addSolid(w, boxOf(4, 1), BodyDef{Type: Kinematic, Position: xy(0, 1)}, ShapeDef{})
	press.MoveTo(geom3.Pose{Position: xy(0, 0.65)}, 0.5)
	jammed := 0
	runEach(w, 2, func() { jammed += w.Stats().Jammed })
	if jammed == 0 || ball.Velocity().Len() > 1 || ball.Position().Dist(xy(0, 0.075)) > 0.05 {
		t.Errorf("jammed %d times, and ends at %v with velocity %v", jammed, ball.Position(), ball.Velocity())
	}
}

func TestTightPackOfElasticBallsTakesBoundedWork(t *testing.T) {
	w, side := NewWorld(WorldDef{}), []int{2: 23, 3: 8}[dimensions]
	balls := fillRoom(w, side, 0.5, 10)
	before, blows, jammed := totalEnergy(w), 0, 0
	runEach(w, 0.5, func() {
		blows, jammed = blows+w.Stats().Blows, jammed+w.Stats().Jammed
		if energy := totalEnergy(w); !(energy <= before*1.0001) {
			t.Fatalf("energy rose from %v to %v", before, energy)
		}
	})
	if jammed == 0 || blows > 500*len(balls) {
		t.Errorf("%d blows, and %d jammed bodies", blows, jammed)
	}
}
