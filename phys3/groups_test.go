//carom:derive

package phys3

import (
	"bytes"
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// The impact pass resolves separate groups side by side. These tests have a row of sites, each 4 m wide, with a group in each.

const sites, sitePitch = 6, 8.0

// useProcessors lets a test have so many workers, on any machine.
func useProcessors(t *testing.T, count int) {
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

// A filling puts a group in the site around a point of the floor.
type filling func(m *monkey, at geom3.Vec)

var (
	lively       = ShapeDef{Restitution: 1, Friction: Some(0)}
	throughWalls = Filter{Group: -1}
)

// placeInSite returns the nth place of a lattice in a site.
func placeInSite(at geom3.Vec, n int) geom3.Vec {
	return at.Add(xy(float64(n%4)*0.8-1.2, float64(n/4)*0.8+1))
}

func fillWithBalls(m *monkey, at geom3.Vec) {
	for n := range 16 {
		addSolid(m.w, ballOf(0.25), BodyDef{Position: placeInSite(at, n), Velocity: m.vec(45)}, lively)
	}
}

func fillWithSleepers(m *monkey, at geom3.Vec) {
	for n, solid := range slices.Repeat(everySolid(0.6), 4)[:12] {
		addSolid(m.w, solid, BodyDef{Position: placeInSite(at, n), Asleep: true}, ShapeDef{Restitution: 0.9})
	}
	addSolid(m.w, ballOf(0.2), BodyDef{Position: at.Add(xy(0.3, 3.6)), Velocity: xy(0, -90).Add(m.vec(20))}, lively)
}

func fillWithJoints(m *monkey, at geom3.Vec) {
	var last Body
	for n := range 8 {
		b := addSolid(m.w, ballOf(0.25), BodyDef{Position: placeInSite(at, n), Velocity: m.vec(25)}, lively)
		if n%4 > 0 {
			m.w.AddDistance(last, b, last.Position(), b.Position(), JointDef{BreakForce: Some(40 * float64(n*n) * b.Mass())})
		}
		last = b
	}
}

func fillWithCompounds(m *monkey, at geom3.Vec) {
	for n := range 3 {
		b := m.w.AddBody(BodyDef{Position: placeInSite(at, 5*n), Velocity: m.vec(80), AngularVelocity: m.spin(5)})
		for k := range 9 {
			b.AddShape(cubeOf(0.2), ShapeDef{Position: xy(float64(k%3-1)*0.2, float64(k/3-1)*0.2), Restitution: 0.9})
		}
	}
}

func fillWithALevel(m *monkey, at geom3.Vec) {
	bumps := terrainOf(8, 0.5, func(x, z float64) float64 { return 0.3 + 0.2*math.Sin(3*x+z) })
	m.w.Ground().AddShape(bumps, ShapeDef{Position: at.Sub(xyz(2, 0, 2))})
	for n, solid := range slices.Repeat(everySolid(0.5), 2)[:6] {
		addSolid(m.w, solid, BodyDef{Position: placeInSite(at, n), Velocity: m.vec(15)}, ShapeDef{Restitution: 0.9})
	}
}

// fillWithAVice has a heavy ball drive a light one into the floor, which uses up its budget.
func fillWithAVice(m *monkey, at geom3.Vec) {
	addSolid(m.w, ballOf(0.2), BodyDef{Position: at.Add(xy(0, 0.3)), Mass: 1e-4}, lively)
	addSolid(m.w, ballOf(0.3), BodyDef{Position: at.Add(xy(0, 1)), Velocity: xy(0, -20), Mass: 1e4}, lively)
	addSolid(m.w, ballOf(0.2), BodyDef{Position: at.Add(xy(1, 1)), Velocity: m.vec(60)}, lively)
}

// fillWithHail drops pellets on a slab, which is too heavy to change its sweep for them.
func fillWithHail(m *monkey, at geom3.Vec) {
	addSolid(m.w, boxOf(3.5, 0.5), BodyDef{Position: at.Add(xy(0, 0.25)), Mass: 100, NoSleep: true}, ShapeDef{})
	for n := range 8 {
		addSolid(m.w, ballOf(0.1), BodyDef{Position: placeInSite(at, n), Velocity: xy(0, -40).Add(m.vec(3)), Mass: 1e-3}, lively)
	}
}

var fillings = map[string]filling{
	"balls": fillWithBalls, "sleepers": fillWithSleepers, "joints": fillWithJoints, "compounds": fillWithCompounds,
	"levels": fillWithALevel, "zones": fillWithAVice, "hail": fillWithHail,
}

// addCouriers has a ball glance along the whole row in each of some steps. It hits nothing there, but all regions are undone.
func addCouriers(w *World) {
	apart := Filter{Layers: Layer(1), Ignores: Layer(0)}
	w.Ground().AddShape(geom3.Plane{Normal: xy(1, 1)}, ShapeDef{Position: xy(-10, 0), Filter: apart})
	for _, step := range []float64{0, 2, 3, 7, 12} {
		def := BodyDef{Position: xy(-10, 100*step+30), Velocity: xy(0, -100/tick)}
		addSolid(w, ballOf(0.1), def, ShapeDef{Restitution: 1, Filter: apart})
	}
}

// rowOfSites returns a corridor of sites. If walled, their groups cannot reach each other. If not, sensors part them.
func rowOfSites(workers int, fill filling, walled bool) *World {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), Workers: workers})
	for _, inward := range []geom3.Vec{xy(0, 1), xy(0, -1), xyz(0, 0, 1), xyz(0, 0, -1)} {
		if inward != (geom3.Vec{}) {
			w.Ground().AddShape(geom3.Plane{Normal: inward}, ShapeDef{Position: xy(0, 2).AddScaled(inward, -2)})
		}
	}
	if !walled {
		addCouriers(w)
	}
	m := newMonkey(w, 5)
	for n := range sites {
		at := xy(float64(n)*sitePitch, 0)
		fill(m, at)
		for _, side := range []float64{-1, 1} {
			wall := ShapeDef{Position: at.Add(xy(2.1*side, 2)), Filter: throughWalls, Sensor: !walled && n > 0 && n < sites-1}
			w.Ground().AddShape(geom3.Box{Size: xyz(0.2, 5, 5)}, wall)
		}
	}
	return w
}

// lastEvents lists all that the last step reported, in order.
func lastEvents(w *World) string {
	e := &w.sim.Events
	return fmt.Sprint(e.Impacts, e.Touches, e.Visits, e.Breaks, e.Moved, e.Slept, w.Stats().Blows, w.Stats().Jammed)
}

// sameOnAnyWorkers checks that each step leaves the same hash and events on 1, 2 and 4 workers. The last world is now
// and then restored from a snapshot. It returns the number of steps that 4 workers resolved in several regions.
func sameOnAnyWorkers(t *testing.T, steps int, build func(workers int) *World) (apart int) {
	t.Helper()
	useProcessors(t, 4)
	one, two, four := build(1), build(2), build(4)
	for step := range steps {
		one.Step(tick)
		hash, events := one.Hash(), lastEvents(one)
		for _, w := range []*World{two, four} {
			w.Step(tick)
			if w.Hash() != hash || lastEvents(w) != events {
				t.Fatalf("in step %d, %d workers in %d regions part from one", step, w.Def().Workers, w.sim.Pass.Regions)
			}
		}
		apart += min(four.sim.Pass.Regions, 1)
		if step%(steps/3) == 1 {
			state := one.Snapshot(nil)
			if !bytes.Equal(four.Snapshot(nil), state) {
				t.Fatalf("after step %d the snapshots differ", step)
			}
			if err := four.Restore(state); err != nil {
				t.Fatal(err)
			}
		}
	}
	return apart
}

func TestGroupsGiveTheSameBitsAndEventsOnAnyWorkers(t *testing.T) {
	for name, fill := range fillings {
		for _, walled := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", walled ", walled), func(t *testing.T) {
				if sameOnAnyWorkers(t, 24, func(workers int) *World { return rowOfSites(workers, fill, walled) }) == 0 {
					t.Error("no step was resolved in several regions")
				}
			})
		}
	}
}

func TestSeparateGroupsAreResolvedApart(t *testing.T) {
	useProcessors(t, 4)
	w := rowOfSites(4, fillWithBalls, true)
	runFor(w, 0.1)
	runEach(w, 0.5, func() {
		if regions := w.sim.Pass.Regions; regions < sites-1 {
			t.Errorf("%d impacts in %d boxes were resolved in %d regions", w.Stats().Blows, sites, regions)
		}
	})
}

func TestZonesFormInRegions(t *testing.T) {
	useProcessors(t, 4)
	w, jammed := rowOfSites(4, fillWithAVice, true), 0
	runEach(w, 0.1, func() { jammed += w.Stats().Jammed * min(w.sim.Pass.Regions, 1) })
	if jammed < sites {
		t.Errorf("%d bodies joined a zone in steps with several regions", jammed)
	}
}

// addLivelyBall adds an elastic ball, 1 m wide.
func addLivelyBall(w *World, from, velocity geom3.Vec, mass float64) Body {
	return addSolid(w, ballOf(0.5), BodyDef{Position: from, Velocity: velocity, Mass: mass}, lively)
}

// worldOfBystanders returns a world without gravity. Far along x it has 16 pairs of balls that collide after 0.5 s.
func worldOfBystanders(workers int) *World {
	w := NewWorld(WorldDef{Workers: workers})
	for n := range 16 {
		addLivelyBall(w, xy(100*float64(n+1), 0), xy(2, 0), 1)
		addLivelyBall(w, xy(100*float64(n+1)+2, 0), xy(0, 0), 1)
	}
	return w
}

// An intruder is knocked out of one group, and meets a ball of another that has been hit in the same step.
func TestABodyThatIsSentIntoAnotherGroupHitsItInOrderOfTime(t *testing.T) {
	useProcessors(t, 4)
	for _, workers := range []int{1, 2, 4} {
		w := worldOfBystanders(workers)
		addLivelyBall(w, xy(-2, 0), xy(10, 0), 1e9)
		addLivelyBall(w, xy(24, 0), xy(-5, 0), 1e9)
		intruder, host := addLivelyBall(w, xy(0, 0), xy(0, 0), 1), addLivelyBall(w, xy(22, 0), xy(0, 0), 1)
		w.Step(0.9)

		// The intruder leaves 0 at 20 m/s after 0.1 s, and the host leaves 22 at 10 m/s after 0.2 s. They swap speeds.
		const meeting = 25.0 / 30
		near(t, "the intruder's place", intruder.Position().X, 20*(meeting-0.1)-10*(0.9-meeting), 0.01)
		near(t, "the host's velocity", host.Velocity().X, 20, 0.01)
		hits := slices.Collect(w.Impacts())
		if len(hits) != 19 || hits[18].A.Body() != intruder || hits[18].B.Body() != host {
			t.Fatalf("%d workers report %v", workers, hits)
		}
		near(t, "the time of their impact", hits[18].Time, meeting, 1e-3)
		if workers > 1 && w.sim.Pass.Regions < 2 {
			t.Errorf("one intruder put all groups of %d workers in one queue", workers)
		}
	}
}

func TestBodiesOfTwoGroupsMeetWhereNeitherWasExpected(t *testing.T) {
	useProcessors(t, 4)
	for _, workers := range []int{1, 4} {
		w := NewWorld(WorldDef{Workers: workers})
		for n := range 32 {
			addLivelyBall(w, xy(-100, 2*float64(n)), xy(0, 0), 1)
		}
		// Each is knocked towards the origin at 40 m/s.
		addLivelyBall(w, xy(-32, 0), xy(20, 0), 1e9)
		addLivelyBall(w, xy(0, -32), xy(0, 20), 1e9)
		a, b := addLivelyBall(w, xy(-30, 0), xy(0, 0), 1), addLivelyBall(w, xy(0, -30), xy(0, 0), 1)
		w.Step(0.9)
		nearVec(t, "the velocity of one", a.Velocity(), xy(0, 40), 0.1)
		nearVec(t, "that of the other", b.Velocity(), xy(40, 0), 0.1)
	}
}

// The beam rests on the floor, and keeps its sweep when pellets that have bounced off the ceiling hit it.
func TestABodyThatReachesIntoSeveralGroupsTakesTheImpactsOfAll(t *testing.T) {
	sameOnAnyWorkers(t, 3, func(workers int) *World {
		w := rowOfSites(workers, func(m *monkey, at geom3.Vec) {
			for n := range 4 {
				addSolid(m.w, ballOf(0.1), BodyDef{Position: placeInSite(at, 12+n), Velocity: xy(0, 250).Add(m.vec(3)), Mass: 1e-4}, lively)
			}
		}, true)
		addSolid(w, boxOf(60, 0.5), BodyDef{Position: xy(20, 0.25), Velocity: xy(1, 0), Mass: 1e3}, ShapeDef{Filter: throughWalls})
		return w
	})
}

func TestWarmStepsOfSeparateGroupsAllocateNothing(t *testing.T) {
	useProcessors(t, 2)
	w := rowOfSites(2, fillWithBalls, true)
	runFor(w, 5)
	warmStepAllocatesNothing(t, w)
}
