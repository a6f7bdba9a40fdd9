//go:build !purego

package playground

import (
	"context"
	"fmt"
	"math"
	"testing"

	"github.com/chromedp/cdproto/deviceorientation"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/carom-physics/carom/geom2"
)

// TestTiltInABrowser plays with a phone, a gamepad and a mouse.
func TestTiltInABrowser(t *testing.T) {
	chromium := startChromium(t)
	t.Run("APhoneTiltsTowardsItsLowerEdgeHoweverItIsHeld", func(t *testing.T) { aPhoneLeans(chromium, t) })
	t.Run("AGamepadTiltsRunsAndJumps", func(t *testing.T) { aGamepadPlays(chromium, t) })
	t.Run("ARestingMouseTiltsNothing", func(t *testing.T) { aMouseRests(chromium, t) })
	t.Run("AMazeAtHalfSpeedIsPractice", func(t *testing.T) { aSlowMazeIsPractice(chromium, t) })
	t.Run("TheMazeFillsAPhoneHeldSideways", func(t *testing.T) { theMazeFillsAPhone(chromium, t) })
}

// holdPhone emulates a phone whose screen is turned anticlockwise by 0, 90 or 270 degrees.
func (b *tab) holdPhone(angle int64) {
	b.t.Helper()
	phone := emulation.SetDeviceMetricsOverrideParams{
		Width: 844, Height: 390, DeviceScaleFactor: 1, Mobile: true,
		ScreenOrientation: &emulation.ScreenOrientation{Type: "landscapePrimary", Angle: angle},
	}
	if angle == 0 {
		phone.Width, phone.Height, phone.ScreenOrientation.Type = phone.Height, phone.Width, "portraitPrimary"
	}
	call(b, emulation.SetDeviceMetricsOverride, phone)
	call(b, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
}

// lean sets the sensor's Euler angles, in degrees, and waits until the page has heard them.
func (b *tab) lean(angles [2]float64) {
	b.t.Helper()
	call(b, deviceorientation.SetDeviceOrientationOverride, deviceorientation.SetDeviceOrientationOverrideParams{Beta: angles[0], Gamma: angles[1]})
	b.awaitPage(fmt.Sprintf(`Math.hypot(globalThis.heard?.beta - %v, globalThis.heard?.gamma - %v) < 0.2`, angles[0], angles[1]))
}

func (b *tab) awaitTilt(g *marbleMaze, want geom2.Vec) {
	b.t.Helper()
	b.await(fmt.Sprint("a tilt of ", want), func() bool { return g.tilt.Dist(want) < 0.02 })
}

// eulerAngles returns the beta and gamma of a phone whose screen is turned by an angle, raised from lying flat by another,
// and has its right edge dipped by a third. All are in degrees. Gamma is within a quarter turn of zero, as a sensor has it.
func eulerAngles(turned int64, raised, dipped float64) [2]float64 {
	const degree = math.Pi / 180
	level := math.Cos(dipped * degree)
	onScreen := geom2.V(-math.Sin(dipped*degree), level*math.Sin(raised*degree))
	up, out := geom2.Turn(-float64(turned)*degree).Apply(onScreen), level*math.Cos(raised*degree)
	side := math.Copysign(1, out)
	beta := min(math.Atan2(up.Y, side*math.Hypot(up.X, out))/degree, 179.99) // 180 is out of range
	return [2]float64{beta, math.Atan2(-side*up.X, side*out) / degree}
}

func aPhoneLeans(chromium context.Context, t *testing.T) {
	const half = 11 // degrees, of a full tilt
	b := newTab(chromium, t, newPlayground(), `addEventListener("deviceorientation", (event) => { globalThis.heard = event; });`)
	for _, grip := range []struct {
		turned int64
		raised float64
	}{{0, 30}, {0, 85}, {90, 20}, {90, 85}, {270, 85}, {90, 175}} {
		t.Logf("%+v", grip)
		b.holdPhone(grip.turned)
		g := visit[*marbleMaze](b, "Marble maze")
		b.lean(eulerAngles(grip.turned, grip.raised, 5))
		b.do(chromedp.Tap(chromedp.CSS("#sensor")))
		b.awaitText("sensor", "finger")
		b.lean(eulerAngles(grip.turned, grip.raised, 0))
		for _, way := range []geom2.Vec{{X: 1}, {Y: -1}, {X: -1, Y: 1}} {
			b.lean(eulerAngles(grip.turned, grip.raised-half*way.Y, half*way.X))
			b.awaitTilt(g, way.Scale(0.5))
		}
	}
}

func aGamepadPlays(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground(), `spy.gamepads.push(null, { axes: [0.05, 0], buttons: [{ pressed: false }] });`)
	g := visit[*marbleMaze](b, "Marble maze")
	for axes, want := range map[string]geom2.Vec{"0.5, 0": {X: 0.5}, "0.1, -1": {Y: 1}, "-1, 1": geom2.V(-1, -1).Unit()} {
		evaluate[[]float64](b, `spy.gamepads[1].axes = [`+axes+`]`)
		b.awaitTilt(g, want)
		evaluate[[]float64](b, `spy.gamepads[1].axes = [0.05, -0.05]`) // as a worn stick rests
		b.awaitTilt(g, geom2.Vec{})
	}

	c := visit[*course](b, "Course")
	b.awaitPage(`widgets.querySelector("button") !== null`)
	// A gamepad is polled, so the press lasts 100 ms and at least one of the page's frames.
	evaluate[bool](b, `(async (button) => {
		button.pressed = true;
		await Promise.all([new Promise((done) => setTimeout(done, 100)), new Promise(requestAnimationFrame)]);
		return (button.pressed = false);
	})(spy.gamepads[1].buttons[0])`)
	b.await("a jump", func() bool { return c.hero.Body().Position().Y > 0.3 })
	evaluate[[]float64](b, `spy.gamepads[1].axes = [1, 0]`)
	b.await("the hero to run", func() bool { return c.hero.Body().Position().X > 1 })
}

func aMouseRests(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	g := visit[*marbleMaze](b, "Marble maze")
	b.mouse(chromedp.MouseMoved, midX+150, midY, chromedp.ButtonNone) // as the browser reports one that a page opens under
	b.mouse(chromedp.MouseMoved, midX+153, midY, chromedp.ButtonNone)
	b.awaitPage(fmt.Sprint(`spy.frames > `, evaluate[int](b, `spy.frames`)+20))
	b.between(func() {
		if g.tilt != (geom2.Vec{}) {
			t.Errorf("the tilt is %v", g.tilt)
		}
	})
	b.mouse(chromedp.MouseMoved, midX+110, midY, chromedp.ButtonNone)
	b.await("a tilt", func() bool { return g.tilt.X > 0.5 })
}

func aSlowMazeIsPractice(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	g := visit[*marbleMaze](b, "Marble maze")
	b.awaitText("readouts", "Move to start")
	b.between(func() { g.state.phase, g.state.steps = rolling, 1 }) // the clock runs, and the marble is safe
	b.await("half a second", func() bool { return g.state.steps > hertz/2 })
	b.between(func() {
		if g.state.practice {
			t.Error("it is practice at full speed")
		}
	})
	evaluate[bool](b, `speed.value = "0.5"; speed.dispatchEvent(new Event("change"))`)
	b.awaitText("readouts", "Practice")
}

func theMazeFillsAPhone(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	b.holdPhone(90)
	visit[*marbleMaze](b, "Marble maze")
	b.awaitText("readouts", "Best")
	type rect struct{ Left, Right, Width, Height float64 }
	stage, heading := evaluate[rect](b, `stage.getBoundingClientRect().toJSON()`), evaluate[rect](b, `heading.getBoundingClientRect().toJSON()`)
	if stage.Height < 0.8*390 || stage.Width < 0.7*844 || heading.Right > stage.Left {
		t.Errorf("the stage is %+v, and the heading %+v", stage, heading)
	}
}
