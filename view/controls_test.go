package view

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/view/internal/wire"
)

func TestThePagePausesStepsAndSetsTheSpeed(t *testing.T) {
	r := newRig2D(t)
	for _, stage := range []struct {
		request wire.Request
		want    int // steps in 8 frames
	}{
		{wire.Request{Kind: wire.Speed, Value: 0.25}, 2},
		{wire.Request{Kind: wire.Pause, Value: 1}, 0},
		{wire.Request{Kind: wire.Step}, 1},
		{wire.Request{Kind: wire.Speed, Value: 1}, 0},
		{wire.Request{Kind: wire.Pause}, 8},
	} {
		before := r.world.Stats().Steps
		r.page.ask(stage.request)
		if got := r.run(8).Steps - before; got != stage.want {
			t.Errorf("after %s %v: took %d steps, want %d", stage.request.Kind, stage.request.Value, got, stage.want)
		}
	}
	r.page.ask(wire.Request{Kind: wire.Speed, Value: 4})
	if got := r.playback.plan(1.5); got != 6 {
		t.Errorf("plans %d steps at four times 1.5", got)
	}
}

func TestAPauseOutlastsThePageOnlyForAReload(t *testing.T) {
	r := newRig2D(t)
	steps := func() int { return len(slices.Collect(r.Steps(2))) }
	r.page.ask(wire.Request{Kind: wire.Pause, Value: 1})
	r.leave(r.page.page)
	if got := steps(); got != 0 {
		t.Errorf("took %d steps while the page reloaded", got)
	}
	r.pausedUntil.Store(new(r.pausedUntil.Load().Add(-reloadTime - 1)))
	if got := steps(); got != 2 {
		t.Errorf("took %d steps once it was gone", got)
	}
	r.page = openPage(t, r.Viewer)
	r.page.ask(wire.Request{Kind: wire.Pause})
	r.leave(r.page.page)
	if got := steps(); got != 2 {
		t.Errorf("took %d steps after a page that was not paused", got)
	}
}

func TestSlowMotionMovesBodiesInEveryFrame(t *testing.T) {
	r := newRig2D(t)
	r.crate.SetPosition(geom2.V(0, 100))
	r.page.ask(wire.Request{Kind: wire.Speed, Value: 0.25})
	r.run(8)
	for height := math.Inf(1); r.world.Stats().Steps < 5; {
		got := r.run(1)
		if !got.has(wire.TagMovingPoses) || got.float(wire.TagMovingPoses, 1) >= height {
			t.Fatalf("the crate did not fall below %v", height)
		}
		height = got.float(wire.TagMovingPoses, 1)
	}
}

func TestWidgetsTakeOnlyValuesThatTheyOffer(t *testing.T) {
	r := newRig2D(t)
	size, mode := 5.0, 0
	for _, c := range []struct {
		asked, size float64
		mode        int
	}{{2.9, 3, 2}, {1e300, 9, 2}, {-4, 1, 2}, {1, 1, 1}} {
		before := size
		r.page.ask(wire.Request{Kind: wire.Set, Label: "size", Value: c.asked})
		r.page.ask(wire.Request{Kind: wire.Set, Label: "mode", Value: c.asked})
		r.run(1)
		changed := r.Slider("size", &size, 1, 9, 2)
		r.Choice("mode", &mode, "a", "b", "c")
		if shown := r.run(1).Widgets; size != c.size || mode != c.mode || changed != (size != before) || float64(shown[0].Value) != size {
			t.Errorf("asked for %v: got %v and %v, shown as %+v", c.asked, size, mode, shown)
		}
	}
}

func TestTheTimelineStaysWithinItsEnds(t *testing.T) {
	r, seconds := newRig2D(t), 7.0
	for asked, want := range map[float64]float64{3.25: 3.25, -1: 2, 1e300: 9} {
		r.page.ask(wire.Request{Kind: wire.Set, Label: timelineLabel, Value: asked})
		r.run(1)
		if !r.Timeline(&seconds, 2, 9) || seconds != want || r.Timeline(&seconds, 2, 9) {
			t.Errorf("asked for %v s: got %v s", asked, seconds)
		}
	}
}

func TestEachPressAndClickIsReadOnce(t *testing.T) {
	r := newRig2D(t)
	r.page.ask(wire.Request{Kind: wire.Set, Label: "go"})
	r.page.ask(wire.Request{Kind: wire.Reset})
	r.page.ask(wire.Request{Kind: wire.Click, Ray: sightOf2D(1, 2)})
	r.run(1)
	for _, want := range []bool{true, false} {
		click, clicked := r.Click2D()
		if r.Button("go") != want || r.ResetPressed() != want || clicked != want || want && click.Point != geom2.V(1, 2) {
			t.Errorf("want %v for each; the click is %+v", want, click)
		}
	}
}

func TestHeldControlsEndWithTheirPage(t *testing.T) {
	r := newRig2D(t)
	other := openPage(t, r.Viewer)
	other.ask(wire.Request{Kind: wire.Hold, Controls: wire.Controls{Primary: true, Stick: [2]float64{1, 0}, Tilt: [2]float64{0, 1}}})
	if !r.Pointer2D().Primary || r.Stick() != geom2.V(1, 0) || r.Tilt() != geom2.V(0, 1) {
		t.Error("they are not held")
	}
	r.leave(other.page)
	if r.Pointer2D().Primary || r.Stick().Len()+r.Tilt().Len() > 0 {
		t.Error("they are still held")
	}
}

func TestAFrameHasWhatWasDeclaredForItAlone(t *testing.T) {
	r := newRig2D(t)
	r.Heading("title", "help")
	r.Alert(errors.New("mistake"))
	r.Play(Sound{Volume: 1})
	r.Stick()
	if got := r.run(1); got.Title != "title" || got.Error != "mistake" || !got.Reads.Stick || got.Effects[0].Pitch != 440 {
		t.Errorf("got %+v", got.Header)
	}
	if got := r.run(1); got.Title != "" || got.Error != "" || got.Reads.Stick || len(got.Effects) > 0 {
		t.Errorf("then got %+v", got.Header)
	}
}

func TestNothingPilesUpForAPageOrAProgramThatHasStopped(t *testing.T) {
	r := newRig2D(t)
	for i := range 1000 {
		r.Play(Sound{Volume: 1})
		r.Readout("label", "text")
		r.Warn("one", "two", "three")
		r.page.ask(wire.Request{Kind: wire.Click})
		r.page.ask(wire.Request{Kind: wire.Set, Label: strconv.Itoa(i)})
	}
	if next := r.input.next; len(r.page.effects) > maxEffects || max(len(r.panel.Widgets), len(r.panel.Warnings)) > maxWidgets || len(next.clicks)+len(next.values) > 2*maxWaiting {
		t.Errorf("%d effects, %d widgets, %d clicks and %d values wait", len(r.page.effects), len(r.panel.Widgets), len(next.clicks), len(next.values))
	}
}

func TestASlowLinkGetsFewerParticlesUntilItRecovers(t *testing.T) {
	var p pace
	draw := func(delay time.Duration) int {
		for range 400 {
			p.sent(time.Time{})
			p.drawn(time.Time{}.Add(delay))
		}
		return p.budget()
	}
	if steady, slowed, recovered := draw((slow+quick)/2), draw(2*slow), draw(quick/2); steady != firstParticles || slowed != leastParticles || recovered != mostParticles {
		t.Errorf("got %d, %d and %d", steady, slowed, recovered)
	}
}
