//carom:derive

package phys3

import (
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestEachBodySeesAnImpactFromItsOwnSide(t *testing.T) {
	w, elastic := NewWorld(WorldDef{}), ShapeDef{Restitution: 1}
	left := addSolid(w, ballOf(0.5), BodyDef{Position: xy(-1, 0), Velocity: xy(5, 0), Mass: 2}, elastic)
	right := addSolid(w, ballOf(0.5), BodyDef{Position: xy(1, 0), Velocity: xy(-5, 0), Mass: 2}, elastic)
	bystander := addBall(w, xy(0, 5), 0.5)
	w.Step(0.2)
	for body, want := range map[Body]BodyImpact{
		left:  {Shape: shapeOf(left), Other: shapeOf(right), Normal: xy(-1, 0)},
		right: {Shape: shapeOf(right), Other: shapeOf(left), Normal: xy(1, 0)},
	} {
		got := slices.Collect(body.Impacts())
		if len(got) != 1 || got[0].Shape != want.Shape || got[0].Other != want.Other {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		nearVec(t, "the normal", got[0].Normal, want.Normal, 1e-9)
		nearVec(t, "the point", got[0].Point, geom3.Vec{}, 0.01)
		near(t, "the speed", got[0].Speed, 10, 1e-6)
		near(t, "the impulse", got[0].Impulse, 20, 1e-6)
		near(t, "the time", got[0].Time, 0.1, 1e-3)
		if got := slices.Collect(body.Touches()); !slices.Equal(got, []BodyTouch{{want.Shape, want.Other, true}, {want.Shape, want.Other, false}}) {
			t.Errorf("the touches are %+v", got)
		}
		allocatesNothing(t, "reading a body's events", func() {
			for range body.Impacts() {
			}
			for range body.Touches() {
			}
		})
	}
	if impacts, touches := slices.Collect(bystander.Impacts()), slices.Collect(bystander.Touches()); impacts != nil || touches != nil {
		t.Errorf("a bystander has %+v and %+v", impacts, touches)
	}
}

func TestABodyThatLandsOnALevelIsPushedUpAndToldWhere(t *testing.T) {
	onEachFlatLevel(t, func(t *testing.T, w *World, level Shape) {
		ball := addSolid(w, ballOf(0.1), BodyDef{Position: xyz(3.3, 0.2, 2.6), Velocity: xy(0, -20)}, ShapeDef{})
		under, _ := w.CastRay(xyz(3.3, 1, 2.6), xyz(3.3, -1, 2.6), QueryFilter{Skip: ball})
		w.Step(tick)
		got, ground := slices.Collect(ball.Impacts()), slices.Collect(w.Ground().Impacts())
		if len(got) != 1 || len(ground) != 1 || got[0].Other != level || got[0].Part != under.Part || got[0].Cell != under.Cell {
			t.Fatalf("got %+v and %+v over %+v", got, ground, under)
		}
		nearVec(t, "the ball's normal", got[0].Normal, xy(0, 1), 1e-6)
		nearVec(t, "the ground's normal", ground[0].Normal, xy(0, -1), 1e-6)
	})
}

func TestABodyIsToldOfTheEndOfATouchWithWhatWasRemoved(t *testing.T) {
	w := flooredWorld()
	lower, upper := addCrate(w, xy(0, 0.5)), addCrate(w, xy(0, 1.5))
	runFor(w, 0.2)
	gone := shapeOf(upper)
	upper.Remove()
	w.Step(tick)
	if got := slices.Collect(lower.Touches()); !slices.Equal(got, []BodyTouch{{shapeOf(lower), gone, false}}) {
		t.Errorf("got %+v", got)
	}
	panicsNaming(t, func() { _ = slices.Collect(upper.Touches()) }, "Touches")
	panicsNaming(t, func() { _ = slices.Collect(upper.Impacts()) }, "Impacts")
}
