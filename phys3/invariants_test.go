//carom:derive

package phys3

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

var monkeySeeds = flag.Int("monkeys", 4, "the number of seeds for tests that make random calls")

func eachMonkeySeed(t *testing.T, test func(t *testing.T, seed uint64)) {
	count := *monkeySeeds
	if testing.Short() {
		count = 1
	}
	for seed := range uint64(count) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, seed) })
	}
}

func TestRandomCallsKeepTheWorldWholeAndEventsPaired(t *testing.T) {
	rounds := 1200
	if testing.Short() {
		rounds = 80
	}
	eachMonkeySeed(t, func(t *testing.T, seed uint64) {
		a := auditor{t: t, monkey: newMonkey(flooredWorld(), seed), touches: shapePairs{}, visits: shapePairs{}}
		for round := range rounds {
			// Quiet spells let bodies fall asleep, so that the next calls meet sleepers.
			calls := a.IntN(6)
			if round%300 > 120 && !a.oneIn(40) {
				calls = 0
			}
			for range calls {
				a.meddle(24)
				a.checkState()
			}
			a.step()
		}

		for b := range a.w.Bodies() {
			if b != a.w.Ground() {
				a.remove(b)
			}
		}
		a.step()
		a.demand(len(a.touches)+len(a.visits) == 0, "%d touches and %d visits never ended", len(a.touches), len(a.visits))
		left := a.w.Stats()
		a.demand(left == Stats{Steps: rounds + 1, Bodies: 1, Shapes: 1, Times: left.Times}, "the emptied world holds %+v", left)
		for i := range int32(len(a.w.sim.Shapes)) {
			a.demand(a.w.sim.Contacts.Neighbours(i) == 0, "it counts neighbours of shape %d", i)
		}
		a.demand(a.began >= rounds/10, "only %d touches and visits began: the test is too tame", a.began)
	})
}

func filtersMeet(a, b Filter) bool {
	first, second := a.inner(), b.inner()
	return first.Meets(&second)
}

type shapePairs map[[2]Shape]bool

func (p shapePairs) hasEitherWay(a, b Shape) bool { return p[[2]Shape{a, b}] || p[[2]Shape{b, a}] }

// An auditor follows a monkey, and knows from events alone what touches what.
type auditor struct {
	*monkey
	t               *testing.T
	touches, visits shapePairs
	began           int
}

func (a *auditor) demand(holds bool, format string, args ...any) {
	if !holds {
		a.t.Helper()
		a.t.Fatalf("after step %d: %s", a.w.Stats().Steps, fmt.Sprintf(format, args...))
	}
}

func (a *auditor) step() {
	poses := map[Body]geom3.Pose{}
	for b := range a.w.Bodies() {
		poses[b] = b.Pose()
	}
	sunk, touched := a.sunkPairs(), maps.Clone(a.touches)
	a.w.Step(tick)

	for b := range a.w.Faults() {
		a.demand(false, "body %d is faulty", b.slot.Index)
	}
	moved := slices.Collect(a.w.Moved())
	for b, before := range poses {
		a.demand(b.Pose() == before || slices.Contains(moved, b), "body %d moved unreported", b.slot.Index)
	}
	for b := range a.w.FellAsleep() {
		a.demand(b.Asleep(), "body %d was said to fall asleep, and is awake", b.slot.Index)
	}
	for e := range a.w.Touches() {
		a.flip(a.touches, e.A, e.B, e.Began)
		touched[[2]Shape{e.A, e.B}] = true
	}
	for e := range a.w.Visits() {
		a.flip(a.visits, e.Sensor, e.Visitor, e.Entered)
	}
	a.checkState()
	a.checkTouches()
	a.checkVisits()
	for pair := range a.sunkPairs() {
		a.demand(!sunk[pair] || touched.hasEitherWay(pair[0], pair[1]), "shapes %d and %d overlapped for a whole step and never touched", pair[0].Tag(), pair[1].Tag())
	}
}

func (a *auditor) flip(open shapePairs, first, second Shape, begins bool) {
	pair := [2]Shape{first, second}
	a.demand(open[pair] != begins, "shapes %d and %d: an event with begin = %v is out of turn", first.Tag(), second.Tag(), begins)
	a.demand(first.Body() != second.Body(), "body %d met itself", first.Body().slot.Index)
	delete(open, pair)
	if begins {
		open[pair] = true
		a.began++
	}
}

func gapBetweenShapes(a, b Shape) float64 {
	formA, formB, poseA, poseB := collide.NewShape(a.Geometry()), collide.NewShape(b.Geometry()), a.Pose(), b.Pose()
	return collide.Distance(&formA, &poseA, &formB, &poseB).Distance
}

// meetingPairs visits the pairs of shapes that may meet and whose bounds overlap, each both ways round.
func (a *auditor) meetingPairs(visit func(first, second Shape)) {
	shapes := inPlayShapes(a.w)
	var bounds []geom3.Bounds
	for _, s := range shapes {
		bounds = append(bounds, s.Bounds())
	}
	for i, first := range shapes {
		for k, second := range shapes {
			if bounds[i].Overlaps(bounds[k]) && first.Body() != second.Body() {
				if filter, other := first.Def().Filter, second.Def().Filter; filtersMeet(filter, other) {
					visit(first, second)
				}
			}
		}
	}
}

// sunkPairs finds the solid shapes that are well inside an awake dynamic body. It leaves out those that
// may have neighbours, as a feature that a neighbour covers meets nothing.
func (a *auditor) sunkPairs() shapePairs {
	sunk := shapePairs{}
	solid := func(s Shape) bool {
		return !s.Def().Sensor && s.Def().OneWay == geom3.Vec{} && !a.w.sim.Contacts.HasSeams(&a.w.sim.Shapes[s.slot.Index])
	}
	a.meetingPairs(func(first, second Shape) {
		if b := second.Body(); b.Type() == Dynamic && !b.Asleep() && solid(first) && solid(second) && gapBetweenShapes(first, second) < -0.05 {
			sunk[[2]Shape{first, second}] = true
		}
	})
	return sunk
}

func (a *auditor) checkTouches() {
	listed := 0
	for b := range a.w.Bodies() {
		for c := range b.Contacts() {
			listed++
			a.demand(c.Shape.Body() == b && a.touches.hasEitherWay(c.Shape, c.Other), "body %d lists a contact that never began", b.slot.Index)
			a.demand(c.Force >= 0 && c.Point.IsFinite() && c.Normal.Len() > 0.999 && c.Normal.Len() < 1.001, "body %d lists %+v", b.slot.Index, c)
		}
	}
	a.demand(listed == 2*len(a.touches), "bodies list %d ends of contacts, and events left %d open", listed, len(a.touches))
}

func (a *auditor) checkVisits() {
	const rounding = 1e-6 // m
	unexplained := maps.Clone(a.visits)
	a.meetingPairs(func(sensor, visitor Shape) {
		if sensor.Def().Sensor && !visitor.Def().Sensor && (sensor.Body().Type() != Static || visitor.Body().Type() != Static) {
			pair, gap := [2]Shape{sensor, visitor}, gapBetweenShapes(sensor, visitor)
			a.demand(a.visits[pair] || gap > -rounding, "sensor %d has not noticed shape %d", sensor.Tag(), visitor.Tag())
			if gap < rounding {
				delete(unexplained, pair)
			}
		}
	})
	for pair := range unexplained {
		a.demand(false, "shape %d is gone from sensor %d, and never left", pair[1].Tag(), pair[0].Tag())
	}
}

// checkState checks what must hold after every call.
func (a *auditor) checkState() {
	counted, sleepers := Stats{}, 0
	for b := range a.w.Bodies() {
		a.checkBody(b)
		counted.Bodies++
		counted.Shapes += len(slices.Collect(b.Shapes()))
		if b.Enabled() && b.Type() != Static && !b.Asleep() {
			counted.AwakeBodies++
		} else if b.Asleep() && b.Type() == Dynamic {
			sleepers++
		}
	}
	stats := a.w.Stats()
	stats = Stats{Bodies: stats.Bodies, AwakeBodies: stats.AwakeBodies, Shapes: stats.Shapes}
	a.demand(stats == counted && stats.Bodies == len(a.bodies)+1, "Stats gives %+v, and a count %+v", stats, counted)
	a.demand(a.w.sim.Sleepers == sleepers, "the world counts %d sleepers of %d", a.w.sim.Sleepers, sleepers)

	for _, s := range inPlayShapes(a.w) {
		found := a.w.OverlapPoint(s.Pose().Position, QueryFilter{Sensors: true}, nil)
		a.demand(slices.Contains(found, s), "a query at its origin does not find shape %d", s.Tag())
	}
}

func (a *auditor) checkBody(b Body) {
	again, _ := a.w.Body(b.ID())
	a.demand(again == b, "the ID of body %d names another", b.slot.Index)
	a.demand(b.Def().Validate() == nil, "body %d is invalid: %+v", b.slot.Index, b.Def())
	still := b.Velocity() == geom3.Vec{} && b.AngularVelocity() == space.Still()
	a.demand(still || !b.Asleep() && b.Type() != Static, "body %d has a velocity, and no step moves it", b.slot.Index)
	a.demand((b.Mass() > 0) == (b.Type() == Dynamic), "%v body %d weighs %v", b.Type(), b.slot.Index, b.Mass())

	for c := range b.Contacts() {
		other, filter, theirs := c.Other.Body(), c.Shape.Def().Filter, c.Other.Def().Filter
		a.demand(other.Enabled() && !c.Other.Def().Disabled && filtersMeet(filter, theirs), "body %d touches what it cannot meet", b.slot.Index)
		if b.Type() == Dynamic && other.Type() == Dynamic {
			a.demand(b.Asleep() == other.Asleep(), "bodies %d and %d touch, and only one sleeps", b.slot.Index, other.slot.Index)
		} else if b.Asleep() && other.Type() == Kinematic {
			a.demand(other.Velocity() == geom3.Vec{}, "body %d sleeps against moving body %d", b.slot.Index, other.slot.Index)
		}
	}
}
