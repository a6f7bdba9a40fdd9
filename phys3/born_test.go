//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

const bornSize, bornHeight = 0.5, 1.0

// A birth adds bodies in one place.
type birth struct {
	name          string
	floor, varied bool // varied bodies differ in kind, size, rotation and a little in place
	perStep       int  // or else all at once
}

var births = []birth{
	{name: "alike in space"},
	{name: "varied over a floor", floor: true, varied: true},
	{name: "a stream over a floor", floor: true, perStep: 50},
}

// start returns a world, and a step for it that first adds the bodies that are due.
func (b birth) start(count, workers int) (w *World, step func()) {
	def, random := WorldDef{Workers: workers}, gunner{rand.New(rand.NewPCG(3, 15))}
	if b.floor {
		def.Gravity = xy(0, -earthG)
	}
	w = NewWorld(def)
	if b.floor {
		addFloor(w, ShapeDef{})
	}
	return w, func() {
		for n := 0; count > 0 && (n < b.perStep || b.perStep == 0); n, count = n+1, count-1 {
			geometry, body := everySolid(bornSize)[0], BodyDef{Position: xy(0, bornHeight)}
			if b.varied {
				solids := everySolid(random.between(bornSize/2, bornSize*2))
				geometry, body.Rotation = solids[count%len(solids)], geom3.Turn(random.spin(3))
				body.Position = body.Position.AddScaled(random.direction(), random.Float64()*bornSize/3)
			}
			addSolid(w, geometry, body, ShapeDef{})
		}
		w.Step(tick)
	}
}

func countBuried(w *World) int { return len(w.sim.Broad.AppendBuried(nil)) }

// countPartners returns the number of pairs and contacts between dynamic shapes, plus half of the other contacts.
func countPartners(w *World) (count int) {
	for shape := range w.sim.ShapeSlots.All {
		count += w.sim.Contacts.Neighbours(shape)
	}
	return count / 2
}

// deepestOverlap returns that between two dynamic bodies of one shape each, in m.
func deepestOverlap(w *World) (depth float64) {
	for b := range placesNow(w) {
		for _, other := range w.OverlapBounds(shapeOf(b).Bounds(), QueryFilter{}, nil) {
			if other.Body() != b && other.Body().Type() == Dynamic && b.Type() == Dynamic {
				depth = max(depth, -gapBetweenShapes(shapeOf(b), other))
			}
		}
	}
	return depth
}

func addBallsAt(w *World, count int, body BodyDef, shape ShapeDef) (balls []Body) {
	for range count {
		balls = append(balls, addSolid(w, ballOf(bornSize/2), body, shape))
	}
	return balls
}

func TestBodiesBornInOnePlacePartGentlyWithFewPartnersEach(t *testing.T) {
	count, partners := 250, 15*(dimensions-1) // of the 125 that each would have
	if testing.Short() {
		count = 80
	}
	for _, b := range births {
		t.Run(b.name, func(t *testing.T) {
			w, step := b.start(count, 1)
			var most, fastest, energy, sunk float64
			for range 8 * 60 {
				step()
				var kinetic, mass float64
				for body := range placesNow(w) {
					fastest, sunk = max(fastest, body.Velocity().Len()), max(sunk, -body.Position().Y)
					kinetic, mass = kinetic+body.KineticEnergy(), mass+body.Mass()
				}
				most, energy = max(most, float64(countPartners(w))/float64(count)), max(energy, kinetic/mass)
			}
			near(t, "the most pairs and contacts a body", most, 0, float64(partners))
			near(t, "the highest speed", fastest, 0, 4*tuning.PushSpeed)
			near(t, "the most kinetic energy a kg", energy, 0, tuning.PushSpeed*tuning.PushSpeed/2+earthG*bornHeight)
			near(t, "the number still buried", float64(countBuried(w)), 0, 0)
			near(t, "the deepest overlap", deepestOverlap(w), 0, 0.05*bornSize)
			if b.floor {
				near(t, "the depth of a centre in the floor", sunk, 0, 0)
			}
		})
	}
}

func TestBodiesBornInOnePlaceTakeMemoryInProportionToTheirNumber(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes long under the race detector")
	}
	limit := (dimensions - 1) * 6 << 10
	for _, count := range []int{250, 2000} {
		heap := heapOf(func() *World {
			w, step := birth{varied: true}.start(count, 1)
			for range 10 {
				step()
			}
			return w
		})
		t.Log(heap/count, "bytes a body")
		if heap/count > limit {
			t.Errorf("%d bodies take %d bytes each, want at most %d", count, heap/count, limit)
		}
	}
}

func TestAHeapIsBuriedFromItsDepthOn(t *testing.T) {
	const shallow = tuning.HeapDepth // each is inside one fewer
	for count, contacts := range map[int]int{shallow: shallow * (shallow - 1) / 2, shallow + 1: shallow, 1000: 999} {
		w := NewWorld(WorldDef{})
		addBallsAt(w, count, BodyDef{}, ShapeDef{})
		w.Step(tick)
		if got := w.Stats().Contacts; got != contacts {
			t.Errorf("%d balls have %d contacts, want %d", count, got, contacts)
		}
	}
}

func TestTheRemnantOfAHeapComesFree(t *testing.T) {
	for left, want := range map[int]int{tuning.HeapRemnant - 1: 0, tuning.HeapRemnant: tuning.HeapRemnant} {
		w := NewWorld(WorldDef{})
		balls := addBallsAt(w, 40, BodyDef{}, ShapeDef{})
		w.Step(1e-6)
		for _, ball := range balls[1+left:] { // the first is free
			ball.Remove()
		}
		w.Step(1e-6)
		if got := countBuried(w); got != want {
			t.Errorf("of %d buried balls %d stay so, want %d", left, got, want)
		}
	}
}

func TestShapesThatOnlyShareTheirBoxesOrNeverCollideAreNoHeap(t *testing.T) {
	const count = 3 * tuning.HeapDepth
	for name, add := range map[string]func(w *World, n float64){
		"leaning cards": func(w *World, n float64) {
			addSolid(w, boxOf(0.002, 1), BodyDef{Position: xy(0.003*n, 0), Rotation: turnedBy(math.Pi / 4)}, ShapeDef{})
		},
		"a group": func(w *World, _ float64) { addBallsAt(w, 1, BodyDef{}, ShapeDef{Filter: Filter{Group: -1}}) },
		"sensors": func(w *World, _ float64) { addBallsAt(w, 1, BodyDef{}, ShapeDef{Sensor: true}) },
		"a body among kinematic ones": func(w *World, n float64) {
			addBallsAt(w, 1, BodyDef{Type: map[bool]BodyType{true: Dynamic, false: Kinematic}[n == 0]}, ShapeDef{})
		},
		"a compound": func(w *World, n float64) {
			for b := range placesNow(w) {
				b.AddShape(ballOf(1), ShapeDef{})
			}
			if n == 0 {
				addBall(w, xy(0, 0), 1)
			}
		},
	} {
		w := NewWorld(WorldDef{})
		for n := range count {
			add(w, float64(n))
		}
		w.Step(tick)
		if countBuried(w) > 0 {
			t.Errorf("%s: %d shapes are buried", name, countBuried(w))
		}
	}
}

func TestQueriesAndSensorsFindBuriedBodies(t *testing.T) {
	const count = 100
	w := NewWorld(WorldDef{})
	w.Ground().AddShape(cubeOf(0.1), ShapeDef{Sensor: true, Position: xy(0.2, 0)})
	addBallsAt(w, count, BodyDef{}, ShapeDef{})
	w.Step(1e-3)
	visits := 0
	for range w.Visits() {
		visits++
	}
	got := [...]int{
		countBuried(w) + 1, visits,
		len(w.OverlapPoint(xy(0, 0), QueryFilter{}, nil)),
		len(w.CastRayAll(xy(0, -2), xy(0, 2), QueryFilter{}, nil)),
	}
	if got != [...]int{count, count, count, count} {
		t.Errorf("the heap, the sensor, a point and a ray have %v bodies, want %d each", got, count)
	}
}

func TestAHeapPassesThroughNoWall(t *testing.T) {
	const speed = 40
	for name, kinematic := range map[string]bool{"thrown at a wall": false, "swept by a wall": true} {
		w, wall, heap := NewWorld(WorldDef{}), BodyDef{Type: Static}, BodyDef{Position: xy(0, 1), Velocity: xy(0, -speed)}
		if kinematic {
			wall, heap.Velocity = BodyDef{Type: Kinematic, Velocity: xy(0, speed)}, xy(0, 0)
		}
		sheet := addSolid(w, geom3.Box{Size: xyz(400, 0.02, 400)}, wall, ShapeDef{})
		balls, lowest := addBallsAt(w, 100, heap, ShapeDef{}), math.Inf(1)
		runEach(w, 1, func() {
			for _, ball := range balls {
				lowest = min(lowest, ball.Position().Y-sheet.Position().Y)
			}
		})
		near(t, name+", the depth of a ball in it", max(bornSize/2-lowest, 0), 0, bornSize/4)
	}
}

func TestOnlyABodyThatAHeapOutweighsIsKeptFromSpeedingUp(t *testing.T) {
	const count, speed = 40, 10 // one of them is free
	for mass, want := range map[float64]float64{count - 1.5: tuning.PushSpeed, count - 0.5: speed} {
		w := NewWorld(WorldDef{})
		addBallsAt(w, count, BodyDef{Mass: 1}, ShapeDef{})
		w.Step(1e-6)
		tray := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, -0.5-bornSize/2), Mass: mass, FixedRotation: true}, ShapeDef{})
		w.Step(1e-6)
		addSolid(w, cubeOf(1), BodyDef{Type: Kinematic, Position: xy(0, -1.5-bornSize/2), Velocity: xy(0, speed)}, ShapeDef{})
		w.Step(tick / 16)
		near(t, "the speed of the tray", tray.Velocity().Len(), want, 0.2*want)
	}
}

func TestAHeapThatIsBornAsleepHasFewContactsWhenItWakes(t *testing.T) {
	const count = 200
	w := NewWorld(WorldDef{})
	balls := addBallsAt(w, count, BodyDef{Asleep: true}, ShapeDef{})
	runFor(w, 0.1)
	near(t, "the number awake", float64(w.Stats().AwakeBodies), 0, 0)
	balls[count/2].SetVelocity(xy(0.1, 0))
	w.Step(tick)
	near(t, "the number of contacts", float64(w.Stats().Contacts), count-1, 0)
}

func TestAHeapPartsAlikeOnAnyWorkersAndAfterARollbackOrRestore(t *testing.T) {
	const count, before, after = 150, 10, 25
	for _, b := range births {
		w, step := b.start(count, 1)
		twin, stepTwin := b.start(count, 2)
		for range before {
			step()
			stepTwin()
		}
		var saved Checkpoint
		w.Checkpoint(&saved)
		restored, buried := NewWorld(WorldDef{}), countBuried(w)
		if err := restored.Restore(w.Snapshot(nil)); err != nil || buried < count/2 {
			t.Fatalf("%s: restoring %d buried bodies gives %v", b.name, buried, err)
		}
		runFor(w, after*tick)
		want := w.Hash()
		w.Rollback(&saved)
		for name, other := range map[string]*World{"on two workers": twin, "rolled back": w, "restored": restored} {
			runFor(other, after*tick)
			if other.Hash() != want || countBuried(other) == buried {
				t.Errorf("%s, %s: the hash is %x, want %x, and %d of %d are buried", b.name, name, other.Hash(), want, countBuried(other), buried)
			}
		}
	}
}
