package view

import (
	"testing"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view/internal/wire"
)

func TestASlowStepIsKeptForAWhileAndARollbackAddsNone(t *testing.T) {
	var s samples
	note := func(step int, seconds wire.Number) {
		s.note("world", wire.Sample{Step: step, Stages: wire.Stages{seconds}})
	}
	note(1, 100)
	note(0, 100)
	for step := 2; step <= profileSteps; step++ {
		note(step, wire.Number(1+step%2))
	}
	if got := s.profile(); got.Slowest.Step != 1 || got.Seen != profileSteps || got.Mean[0] < 1.499 || got.Mean[0] > 1.501 {
		t.Errorf("got %+v", got)
	}
	note(profileSteps+1, 3)
	if got := s.profile(); got.Slowest.Step != profileSteps+1 {
		t.Errorf("a step later, got %+v", got)
	}
}

func TestTheFirstGravityOfAWorldSaysWhichWayIsDown(t *testing.T) {
	r := newRig2D(t)
	for _, c := range []struct {
		gravity geom2.Vec
		down    bool
	}{{geom2.V(0, 980), true}, {geom2.V(0, -10), false}, {geom2.V(9, 10), true}, {geom2.V(-10, 9), false}} {
		r.world = phys2.NewWorld(phys2.WorldDef{})
		weightless := r.run(1).Shot.YDown
		r.world.SetGravity(c.gravity)
		first := r.run(1).Shot.YDown
		r.world.SetGravity(c.gravity.Neg())
		if turned := r.run(1).Shot.YDown; weightless || first != c.down || turned != c.down {
			t.Errorf("%v: y is down before it %v, with it %v, and once it has turned %v", c.gravity, weightless, first, turned)
		}
	}
	r.look.Camera.Y = YDown
	if !r.run(1).Shot.YDown {
		t.Error("the program's choice is not taken")
	}
}

func TestAClickMayMissALineByAFewPixels(t *testing.T) {
	r := newRig2D(t)
	r.world.Ground().AddShape(geom2.Segment{A: geom2.V(5, 5), B: geom2.V(9, 5)}, phys2.ShapeDef{})
	for miss, hit := range map[float64]bool{0.9: true, -0.9: true, 1.1: false} {
		at := wire.Vec{7, 5 + miss*pickShare*r.page.camera.Reach}
		r.page.click(wire.Ray{From: at, To: at})
		if got := r.run(1).Selected; got != nil != hit || hit && got.Name != "Ground" {
			t.Errorf("at %v: got %+v", at, got)
		}
	}
}

func TestAmountsKeepTheirFigures(t *testing.T) {
	for number, want := range map[float64]string{0: "0.00  kg", 4e-6: "4.00e-06  kg", 0.0027: "0.00270  kg", 0.5: "0.500  kg", 1234.5: "1234.50  kg"} {
		if got := amount("kg", number); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
