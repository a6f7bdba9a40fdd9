//carom:derive

package view

import (
	"errors"
	"io"
	"math"
	"strconv"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view/internal/wire"
)

func TestAGrabChangesNothingUntilThePointerMovesAndNoSpinUntilAStep3D(t *testing.T) {
	r := newRig3D(t)
	r.crate.ApplyImpulseAt(geom3.Vec{X: 1}, geom3.Vec{Y: 1})
	hash, spin := r.world.Hash(), r.crate.AngularVelocity()
	r.page.ask(wire.Request{Kind: wire.Pause, Value: 1})
	r.page.ask(wire.Request{Kind: wire.Grab, Ray: sightOf3D(0, 0.5)})
	if !r.run(6).Holding || r.world.Hash() != hash {
		t.Error("a press must find the crate, and keep the hash")
	}
	r.page.ask(wire.Request{Kind: wire.Pull})
	if got := r.run(6); got.Joints != 1 || r.crate.AngularVelocity() != spin {
		t.Errorf("dragged while paused, it has %d joints and a spin of %v", got.Joints, r.crate.AngularVelocity())
	}
}

func TestClicksGoFromABodyToTheSensorRoundIt3D(t *testing.T) {
	r := newRig3D(t)
	sensor := r.world.AddBody(phys3.BodyDef{Type: phys3.Static})
	sensor.AddShape(geom3.Box{Size: unpack3D(wire.Vec{6, 6, 6})}, phys3.ShapeDef{Sensor: true})
	for i, c := range []struct {
		x    float64
		want phys3.Body
	}{{0, r.crate}, {0, sensor}, {0, r.crate}, {2, sensor}, {0, r.crate}} {
		r.page.click(sightOf3D(c.x, 0.7))
		if got := r.run(1).Selected; got == nil || got.Number != bodyNumber(uint64(c.want.ID())) {
			t.Errorf("click %d: got %+v", i, got)
		}
	}
	r.look.Paint = func(phys3.Shape) Paint { return Paint{Finish: Hidden} }
	r.page.click(sightOf3D(0, 0.7))
	if got := r.run(1).Selected; got != nil {
		t.Errorf("got %+v, which is hidden", got)
	}
}

func TestTheExtentLeavesOutOnlyWhatHasLeft3D(t *testing.T) {
	for name, c := range map[string]struct {
		at, velocity geom3.Vec
		framed       bool
	}{
		"fell off":          {geom3.Vec{Y: -100}, geom3.Vec{Y: -45}, false},
		"rolled away":       {geom3.Vec{X: 100}, geom3.Vec{X: 1}, false},
		"just over an edge": {geom3.Vec{Y: -4}, geom3.Vec{Y: -9}, true},
		"about to drop":     {geom3.Vec{Y: 100}, geom3.Vec{}, true},
		"thrown up":         {geom3.Vec{Y: 100}, geom3.Vec{Y: 9}, true},
		"on a long rope":    {geom3.Vec{Y: -100}, geom3.Vec{X: 9, Y: -1}, true},
	} {
		for _, level := range []bool{true, false} {
			r := newRig3D(t)
			r.addCrate(geom3.Vec{X: 4, Y: 0.5})
			if level {
				r.crate.SetType(phys3.Static)
			}
			r.addCrate(c.at).SetVelocity(c.velocity)
			r.Show3D(r.world, r.look)
			box := r.page.take().Extent
			holds := func(at geom3.Vec) bool {
				x, y := wire.Number(at.X), wire.Number(at.Y)
				return box[0][0] <= x && x <= box[1][0] && box[0][1] <= y && y <= box[1][1]
			}
			if holds(c.at) != c.framed || !holds(geom3.Vec{Y: 0.5}) || !holds(geom3.Vec{X: 4, Y: 0.5}) {
				t.Errorf("%s, with a level %v: got %v", name, level, box)
			}
		}
	}
}

func TestTheProfileKeepsTheSlowestOfSeveralStepsInAFrame3D(t *testing.T) {
	r := newRig3D(t)
	r.page.profiling = true
	slowest, most := 0, 0.0
	for range 5 {
		r.world.Step(1.0 / 60)
		r.Profile3D(r.world)
		s := r.world.Stats().Times
		if spent := (s.Bodies + s.Broad + s.Narrow + s.Solver + s.Impacts + s.Particles + s.Events).Seconds(); spent > most {
			slowest, most = r.world.Stats().Steps, spent
		}
	}
	r.Show3D(r.world, r.look)
	if got := r.page.take().Profile; got.Slowest.Step != slowest || math.Abs(float64(total(got.Slowest.Stages))-most) > 1e-12 {
		t.Errorf("got %+v, want step %d of %v s", got, slowest, most)
	}
}

func TestTheCostliestIslandsAreListedAndCanBeInspected3D(t *testing.T) {
	r := newRig3D(t)
	for height := 2; height <= listedIslands+2; height++ {
		for i := range height {
			r.addCrate(geom3.Vec{X: float64(3 * height), Y: 0.5 + float64(i)})
		}
	}
	r.addCrate(geom3.Vec{Y: 50})
	r.page.profiling, r.page.overlays = true, wire.Islands
	got := r.run(3)
	rows := got.Profile.Costliest
	if got.Profile.Islands != listedIslands+3 || len(rows) != listedIslands || rows[0].Bodies != listedIslands+2 || rows[0].Constraints != rows[0].Bodies {
		t.Fatalf("got %+v", got.Profile)
	}
	if want := (listedIslands + 2) * dimensions3D << (dimensions3D - 1); got.lineCount() != want {
		t.Errorf("the overlay has %d lines, want %d", got.lineCount(), want)
	}
	r.page.ask(wire.Request{Kind: wire.Inspect, Label: strconv.FormatUint(rows[0].Body, 10)})
	if body := r.run(1).Selected; body == nil || body.Name != rows[0].Name {
		t.Errorf("got %+v for %+v", body, rows[0])
	}
}

func TestASavedMomentIsSentOnceOrSaysWhyNot3D(t *testing.T) {
	r := newRig3D(t)
	r.page.ask(wire.Request{Kind: wire.Save})
	restored := phys3.NewWorld(phys3.WorldDef{})
	if err := restored.Restore(r.run(1).sections[wire.TagMoment][0]); err != nil || restored.Hash() != r.world.Hash() {
		t.Errorf("the moment is not the world's: %v", err)
	}
	if r.run(1).has(wire.TagMoment) {
		t.Error("it was sent again")
	}
	r.look.Save = func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return errors.New("too large")
	}
	r.page.ask(wire.Request{Kind: wire.Save})
	if got := r.run(1); got.Unsaved != "too large" || got.has(wire.TagMoment) {
		t.Errorf("got %q", got.Unsaved)
	}
}
