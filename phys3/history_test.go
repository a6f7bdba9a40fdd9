//carom:derive

package phys3

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A ball of radius 0.5 goes along x at a metre a step. A shot goes down at x.
func shotDown(w *World, x float64, past *Past) (Hit, bool) {
	return w.CastRay(xy(x, 5), xy(x, -5), QueryFilter{Past: past})
}

func TestAShotHitsWhereABodyWas(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addSolid(w, ballOf(0.5), BodyDef{Velocity: xy(60, 0)}, ShapeDef{})
	h := NewHistory(w, 10)
	for range 30 {
		w.Step(tick)
		h.Record()
	}
	before := w.Hash()
	for step, x := range map[float64]float64{30: 30, 27: 27, 24.25: 24.25, 20: 20, 3: 20, 99: 30, math.Inf(-1): 20, math.Inf(1): 30, math.NaN(): 30} {
		hit, found := shotDown(w, x, h.At(step))
		if _, beside := shotDown(w, x-0.6, h.At(step)); !found || beside || hit.Shape.Body() != ball {
			t.Fatalf("at step %v the shot hits: %v, and one beside it: %v", step, found, beside)
		}
		nearVec(t, "the point", hit.Point, xy(x, 0.5), 1e-6)
	}
	if _, found := shotDown(w, 30, h.At(25)); found || w.Hash() != before {
		t.Error("the past has the ball where it is now, or the world has changed")
	}
	if first, last := h.Span(); first != 20 || last != 30 {
		t.Errorf("the span is from %d to %d", first, last)
	}
	allocatesNothing(t, "a recorded step and a shot", func() {
		w.Step(tick)
		h.Record()
		shotDown(w, 0, h.At(float64(w.Stats().Steps)-3.5))
	})
}

func TestThePastLacksWhatWasAddedOrRemovedSince(t *testing.T) {
	w := NewWorld(WorldDef{})
	old := addBall(w, xy(0, 0), 0.5)
	h := NewHistory(w, 10)
	old.Remove()
	for range 4 {
		w.Step(tick)
		h.Record()
	}
	addBall(w, xy(0, 0), 0.5) // in the same slots
	w.Step(tick)
	h.Record()
	for step, want := range map[float64]bool{0: false, 4: false, 4.5: false, 5: true} {
		if _, found := shotDown(w, 0, h.At(step)); found != want {
			t.Errorf("at step %v the shot hits: %v", step, found)
		}
	}
}

func TestAHistoryFollowsARollback(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addSolid(w, ballOf(0.5), BodyDef{Velocity: xy(60, 0)}, ShapeDef{})
	h := NewHistory(w, 20)
	var c Checkpoint
	for _, speed := range []float64{60, 60, -120} {
		if speed < 0 {
			w.Rollback(&c)
		}
		w.Checkpoint(&c)
		ball.SetVelocity(xy(speed, 0))
		for range 5 {
			w.Step(tick)
			h.Record()
		}
	}
	for step, x := range map[float64]float64{2: 2, 5: 5, 7: 1, 10: -5} {
		if _, found := shotDown(w, x, h.At(step)); !found {
			t.Errorf("at step %v it is not at %v", step, x)
		}
	}
}

func TestEveryQueryOfThePastGivesWhatItGaveThen(t *testing.T) {
	w, then := variedWorld(), NewWorld(WorldDef{})
	h := NewHistory(w, 30)
	var c Checkpoint
	for step := 1; step <= 40; step++ {
		w.Step(tick)
		h.Record()
		if step == 20 {
			w.Checkpoint(&c)
		}
	}
	then.Rollback(&c)
	past, random := QueryFilter{Past: h.At(20)}, rand.New(rand.NewPCG(4, 4))
	ask := func(w *World, filter QueryFilter, x, y float64) (answers []any) {
		from, to := xy(x, y), xy(y-4, x/3)
		closest, _ := w.ClosestPoint(from, 3, filter)
		hits := w.CastShapeAll(ballOf(0.2), geom3.Pose{Position: from}, to, filter, w.CastRayAll(from, to, filter, []Hit{closest}))
		for _, hit := range hits {
			answers = append(answers, hit.Shape.slot, hit.Point, hit.Normal)
		}
		for _, s := range w.OverlapShape(cubeOf(1), geom3.Pose{Position: from}, filter, nil) {
			answers = append(answers, s.slot)
		}
		return answers
	}
	changed := 0
	for range 200 {
		x, y := 12*random.Float64()-6, 4*random.Float64()
		want := ask(then, QueryFilter{}, x, y)
		if got := ask(w, past, x, y); !slices.Equal(got, want) {
			t.Fatalf("at (%v, %v) the past gives %v, want %v", x, y, got, want)
		}
		if !slices.Equal(ask(w, QueryFilter{}, x, y), want) {
			changed++
		}
	}
	if changed < 50 {
		t.Errorf("only %d answers have changed since", changed)
	}
}
