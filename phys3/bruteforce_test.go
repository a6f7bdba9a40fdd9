//carom:derive

package phys3

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// A bruteForce answers queries by asking every shape in turn. Package collide tests those answers.
type bruteForce []Shape

func bruteForceOf(w *World, f QueryFilter) bruteForce {
	shapes := slices.DeleteFunc(inPlayShapes(w), func(s Shape) bool {
		layers := cmp.Or(s.Def().Filter.Layers, Layer(0))
		return s.Body() == f.Skip || s.Def().Sensor && !f.Sensors || layers&f.Ignores != 0 || f.Layers != 0 && layers&f.Layers == 0
	})
	slices.SortFunc(shapes, func(a, b Shape) int { return cmp.Compare(a.slot.Index, b.slot.Index) })
	return shapes
}

// hits lists what meet finds, nearest first.
func (all bruteForce) hits(meet func(form *collide.Shape, pose *geom3.Pose) (Hit, bool)) (hits []Hit) {
	for _, s := range all {
		form, pose := collide.NewShape(s.Geometry()), s.Pose()
		if hit, ok := meet(&form, &pose); ok {
			hit.Shape, hit.MaterialTag = s, s.Tag()
			hits = append(hits, hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Distance, b.Distance) })
	return hits
}

func (all bruteForce) cast(probe geom3.Geometry, from geom3.Pose, to geom3.Vec) []Hit {
	delta := to.Sub(from.Position)
	return all.hits(func(form *collide.Shape, pose *geom3.Pose) (Hit, bool) {
		hit, ok := form.CastRay(pose, from.Position, delta, 1)
		if probe != nil {
			moving := collide.NewShape(probe)
			hit, ok = form.CastShape(pose, &moving, &from, delta, 1)
		}
		return Hit{Point: hit.Point, Normal: hit.Normal, Fraction: hit.Fraction, Distance: hit.Fraction * delta.Len()}, ok
	})
}

func (all bruteForce) closest(point geom3.Vec, limit float64) []Hit {
	return all.hits(func(form *collide.Shape, pose *geom3.Pose) (hit Hit, ok bool) {
		hit.Point, hit.Normal, hit.Distance = form.Closest(pose, point)
		return hit, hit.Distance <= limit
	})
}

// overlapping lists the shapes that a probe overlaps, or without one that hold its position.
func (all bruteForce) overlapping(probe geom3.Geometry, at geom3.Pose) []Shape {
	return slices.DeleteFunc(slices.Clone(all), func(s Shape) bool {
		form, pose := collide.NewShape(s.Geometry()), s.Pose()
		if probe == nil {
			return !form.Contains(&pose, at.Position)
		}
		other := collide.NewShape(probe)
		return collide.Distance(&form, &pose, &other, &at).Distance > 0
	})
}

// askEveryQuery puts each kind of query once, and returns the number of shapes that they found.
func askEveryQuery(t *testing.T, m *monkey, origin geom3.Vec) (found int) {
	filter := QueryFilter{Sensors: m.oneIn(2)}
	if m.oneIn(3) {
		filter.Layers, filter.Ignores, filter.Skip = Layers(m.IntN(8)), Layers(m.IntN(2)*4), m.bodies[m.IntN(len(m.bodies))]
	}
	w, all, from, probe := m.w, bruteForceOf(m.w, filter), m.pose(), m.solid()
	from.Position = from.Position.Scale(1.5).Add(origin)
	if len(all) > 0 && m.oneIn(4) {
		from.Position = all[m.IntN(len(all))].Pose().Position
	}
	to := from.Position.Add([]geom3.Vec{{}, xy(m.within(9), 0), xy(0, m.within(9)), m.vec(9), m.vec(9), m.vec(1e4)}[m.IntN(6)])

	nearest := func(query string, want []Hit) func(Hit, bool) {
		return func(got Hit, ok bool) {
			found += len(want)
			if ok != (len(want) > 0) || ok && got != want[0] {
				t.Errorf("%s from %v to %v gives %+v, want the first of %+v", query, from, to, got, want)
			}
		}
	}
	same := func(query string, got, want []Shape) {
		found += len(want)
		if !slices.Equal(got, want) {
			t.Errorf("%s at %v gives %v, want %v", query, from, got, want)
		}
	}
	rays, limit := all.cast(nil, from, to), []float64{0, 0.3, 2, math.Inf(1)}[m.IntN(4)]
	nearest("CastRay", rays)(w.CastRay(from.Position, to, filter))
	nearest("CastShape", all.cast(probe, from, to))(w.CastShape(probe, from, to, filter))
	nearest("ClosestPoint", all.closest(from.Position, limit))(w.ClosestPoint(from.Position, limit, filter))
	if got := w.CastRayAll(from.Position, to, filter, nil); !slices.Equal(got, rays) {
		t.Errorf("CastRayAll from %v to %v gives %+v, want %+v", from.Position, to, got, rays)
	}
	same("OverlapPoint", w.OverlapPoint(from.Position, filter, nil), all.overlapping(nil, from))
	same("OverlapShape", w.OverlapShape(probe, from, filter, nil), all.overlapping(probe, from))
	half := m.vec(2).Abs()
	bounds := geom3.Bounds{Min: from.Position.Sub(half), Max: from.Position.Add(half)}
	same("OverlapBounds", w.OverlapBounds(bounds, filter, nil), all.overlapping(geom3.Box{Size: bounds.Size()}, geom3.Pose{Position: bounds.Center()}))
	return found
}

func crowdedMonkey(seed uint64) *monkey {
	m := newMonkey(flooredWorld(), seed)
	for range 40 {
		m.addBody()
	}
	return m
}

func TestQueriesAgreeWithBruteForceWhileTheWorldChanges(t *testing.T) {
	eachMonkeySeed(t, func(t *testing.T, seed uint64) {
		m, found := crowdedMonkey(seed), 0
		for round := 0; round < 150 && !t.Failed(); round++ {
			m.meddle(40)
			if m.oneIn(2) {
				m.w.Step(tick)
			}
			found += askEveryQuery(t, m, geom3.Vec{})
		}
		if found < 1000 {
			t.Errorf("the queries found only %d shapes", found)
		}
	})
}

func TestQueriesAgreeWithBruteForceFarFromTheOrigin(t *testing.T) {
	m, origin := crowdedMonkey(1), xyz(3e7, 2e6, -5e7)
	for _, b := range m.bodies {
		b.SetPosition(b.Position().Add(origin))
	}
	for round := 0; round < 100 && !t.Failed(); round++ {
		askEveryQuery(t, m, origin)
	}
}

func TestQueriesMayRunFromManyGoroutines(t *testing.T) {
	m := crowdedMonkey(2)
	for round := range uint64(6) {
		// Either leaves the trees for the first query to bring up to date.
		m.w.Step(tick)
		if round%2 == 0 {
			m.addBody()
		}
		var group sync.WaitGroup
		for n := range uint64(6) {
			asker := newMonkey(m.w, 10*round+n)
			asker.bodies = m.bodies
			group.Go(func() {
				askEveryQuery(t, asker, geom3.Vec{})
				m.w.Hash()
			})
		}
		group.Wait()
	}
}
