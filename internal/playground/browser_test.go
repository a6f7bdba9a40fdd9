//go:build !purego

package playground

import (
	"context"
	"errors"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/deviceorientation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
)

// TestInABrowser is left out of purego builds, as it is slow and the kernels mean nothing to it.
func TestInABrowser(t *testing.T) {
	chromium := startChromium(t)
	for _, test := range []struct {
		name string
		run  func(context.Context, *testing.T)
	}{
		{"EveryShowcaseDrawsAPictureThatCanBeSaved", everyShowcaseDraws},
		{"AnImpactStartsASoundUnlessMuted", anImpactSounds},
		{"TheSwarmFollowsThePointer", theSwarmFollows},
		{"TheBoardTiltsAndTheMarbleRollsThatWay", theBoardTilts},
		{"APhoneTiltsTheBoardAndSteersTheHero", aPhonePlays},
		{"AClickDropsABombThatScattersTheFrames", aBombScatters},
		{"KeysDriveTheCars", keysDrive},
		{"ABodyCanBeSelectedAndDragged", aBodyIsDragged},
		{"AReloadAndALostConnectionKeepTheState", theStateIsKept},
		{"TheTimelineGoesBackAndPlaysOn", theTimelineScrubs},
		{"TextFromAFileStaysTextAndAMistakeShowsOverTheScene", textStaysText},
		{"WithoutWebGL2ThePageSaysSo", noWebGL},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(chromium, t) })
	}
}

func everyShowcaseDraws(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	if _, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny"}); err != nil {
		t.Fatal(err)
	}
	for _, booth := range b.ground.booths {
		t.Run(booth.title, func(t *testing.T) {
			b := &tab{t, b.ctx, b.ground, b.server}
			visit[showcase](b, booth.title)
			b.awaitPage(`spy.frames > 5`) // particles come only once the page has said what it sees
			b.do(chromedp.Click(chromedp.CSS("#picture")))
			b.awaitPage(`spy.pictures.length > 0`)
			if share := evaluate[float64](b, `spy.brightShare(spy.pictures[0])`); share < 0.001 || share > 0.6 {
				t.Errorf("%.2f%% of its picture is bright", 100*share)
			}
		})
	}
}

func anImpactSounds(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	room := visit[*ballRoom](b, "Ball room")
	b.do(chromedp.MouseClickXY(10, windowHeight-10))
	b.awaitPage(`spy.sounds > 0`)
	b.do(chromedp.Click(chromedp.CSS("#mute")))
	sounds, until := evaluate[int](b, `spy.sounds`), 0
	b.between(func() { until = room.world.Stats().Steps + hertz })
	b.await("a second of bouncing", func() bool { return room.world.Stats().Steps > until })
	if more := evaluate[int](b, `spy.sounds`) - sounds; more > 0 {
		t.Errorf("%d sounds started while muted", more)
	}
}

func theSwarmFollows(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	flat := visit[*swarm2D](b, "Swarm 2D")
	b.mouse(chromedp.MousePressed, midX+110, midY, chromedp.ButtonLeft)
	b.await("the swarm to go right", func() bool { at, _ := meanOf2D(flat.particles); return at.X > 2 })
	b.mouse(chromedp.MouseMoved, midX, midY-110, chromedp.ButtonLeft)
	b.await("the swarm to go up", func() bool { at, _ := meanOf2D(flat.particles); return at.Y > 2 })
	b.mouse(chromedp.MouseReleased, midX, midY-110, chromedp.ButtonLeft)
	b.await("the force to go", func() bool { return flat.pointer.Def().Disabled })

	solid := visit[*swarm3D](b, "Swarm 3D")
	b.mouse(chromedp.MousePressed, midX+110, midY, chromedp.ButtonRight)
	b.await("the swarm to flee left", func() bool { at, _ := meanOf3D(solid.particles); return at.X < -2 })
}

func theBoardTilts(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	g := visit[*marbleMaze](b, "Marble maze")
	b.mouse(chromedp.MouseMoved, midX, midY, chromedp.ButtonNone)
	b.mouse(chromedp.MouseMoved, midX-120, midY, chromedp.ButtonNone)
	b.awaitRoll(g, geom2.V(-1, 0))
	release := b.holdKey("ArrowDown")
	b.awaitRoll(g, geom2.V(0, -1))
	release()
	evaluate[int](b, `spy.gamepads.push({ axes: [1, 0], buttons: [] })`)
	b.awaitRoll(g, geom2.V(1, 0))
}

// awaitRoll waits for the board to dip some way on the screen, and for a marble set down at the start to roll that way.
func (b *tab) awaitRoll(g *marbleMaze, way geom2.Vec) {
	b.t.Helper()
	along := func(v geom3.Vec) float64 { return geom2.V(v.X, -v.Z).Dot(way) }
	start := func() geom3.Vec { return g.maze.middle(g.maze.route[0]).Add(geom3.V(0, marbleRadius, 0)) }
	b.await("the board to tilt", func() bool {
		g.marble.SetDef(phys3.BodyDef{Position: g.board.Pose().Apply(start())})
		return along(g.board.Rotation().Apply(geom3.V(0, 1, 0))) > 0.1
	})
	b.await("the marble to roll", func() bool { return along(g.onBoard().Sub(start())) > 0.003 })
}

func aPhonePlays(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	b.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	g := visit[*marbleMaze](b, "Marble maze")
	lean := func(beta, gamma float64) {
		call(b, deviceorientation.SetDeviceOrientationOverride, deviceorientation.SetDeviceOrientationOverrideParams{Beta: beta, Gamma: gamma})
	}
	lean(30, 0)
	b.do(chromedp.Tap(chromedp.CSS("#sensor")))
	b.awaitText("sensor", "finger")
	lean(30, 1)
	evaluate[bool](b, `new Promise((done) => setTimeout(done, 300, true))`)
	lean(30, -25)
	b.awaitRoll(g, geom2.V(-1, 0))

	c := visit[*course](b, "Course")
	pad := evaluate[input.TouchPoint](b, `(({ right, y, height }) => ({ x: right - 9, y: y + height / 2 }))(pad.getBoundingClientRect())`)
	call(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: "touchStart", TouchPoints: []*input.TouchPoint{&pad}})
	b.await("the hero to run", func() bool { return c.hero.Body().Position().X > 1 })
}

func aBombScatters(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	bomb := visit[*bomb2D](b, "Bomb 2D")
	b.between(func() {
		bomb.reset()
		bomb.bombs()[0].Remove() // so that only the click's can do it
	})
	b.do(chromedp.MouseClickXY(midX, midY))
	b.await("a bomb", func() bool { return len(bomb.bombs()) == 1 })
	b.await("the frames to part", func() bool {
		frames := frames2D(bomb)
		return len(bomb.bombs()) == 0 && frames[0].Position().X < frameCenters[0]-1 && frames[1].Position().X > frameCenters[1]+1
	})
}

func keysDrive(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	p := visit[*player](b, "Car 2D")
	release := b.holdKey("ArrowLeft")
	b.await("the key", func() bool { return p.driven })
	b.between(p.reset) // as it may have crashed while the page loaded
	b.await("the car to reverse", func() bool { car, _ := p.take.(take2D).Body(carName); return car.Velocity().X < -2 })
	release()

	p = visit[*player](b, "Car 3D")
	b.holdKey("KeyW")
	b.holdKey("KeyD")
	b.await("the keys", func() bool { return p.driven })
	b.between(p.reset)
	b.await("the car to turn right", func() bool { car, _ := p.take.(take3D).Body(carName); return car.Position().Z > 2 })
}

const oneBall = `{"carom": 1, "dimensions": 3, "gravity": [0, 0, 0], "title": "<b>title</b>", "description": "<b>help</b>",
	"bodies": [{"name": "<b>ball</b>", "shapes": [{"type": "sphere", "radius": 1}]}]}`

// ballScene is a ball that fills the middle of the view, until its file is spoilt.
func ballScene(spoilt chan struct{}) *Playground {
	loads := 0
	return Play(Scene{Changed: spoilt, Load: func() (*scene.File, error) {
		loads++
		if loads > 1 {
			return nil, errors.New("<b>mistake</b>")
		}
		return scene.Parse("ball", []byte(oneBall))
	}}, "")
}

func aBodyIsDragged(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, ballScene(nil))
	world := visit[*player](b, "Scene").take.(take3D)
	b.do(chromedp.MouseClickXY(midX, midY))
	b.awaitText("body-rows", "4.19")
	b.do(chromedp.KeyEvent(kb.Escape))
	b.awaitPage(`inspector.hidden`)
	b.mouse(chromedp.MousePressed, midX, midY, chromedp.ButtonLeft)
	b.mouse(chromedp.MouseMoved, midX, midY-120, chromedp.ButtonLeft)
	b.await("the grab", func() bool { return world.World().Stats().Joints == 1 })
	b.await("the ball to rise", func() bool { ball, _ := world.Body("<b>ball</b>"); return ball.Position().Y > 0.7 })
	b.mouse(chromedp.MouseReleased, midX, midY-120, chromedp.ButtonLeft)
	b.await("the release", func() bool { return world.World().Stats().Joints == 0 })
}

func theStateIsKept(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	room := visit[*ballRoom](b, "Ball room")
	const paused = `document.querySelector("#pause").ariaPressed === "true"`
	b.do(chromedp.KeyEvent("p"), chromedp.Click(chromedp.CSS("#settings")), chromedp.SendKeys(chromedp.CSS("#widgets input"), kb.Home))
	b.awaitPage(paused)
	b.awaitText("counts", "1\u00a0body")
	steps := 0
	b.between(func() { steps = room.world.Stats().Steps })
	b.do(chromedp.Click(chromedp.CSS("#step")))
	b.await("one step", func() bool { return room.world.Stats().Steps == steps+1 })

	b.do(chromedp.Reload())
	b.awaitPage(paused + ` && document.querySelector("#widgets input").value === "1"`)
	evaluate[chromedp.Void](b, `spy.sockets[0].close()`)
	b.awaitText("notice", "Trying again")
	b.awaitPage(`notice.hidden`)
	b.do(chromedp.KeyEvent("p"))
	b.await("it to go on", func() bool { return room.world.Stats().Steps > steps+10 })
}

func theTimelineScrubs(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, ballScene(nil))
	world := visit[*player](b, "Scene").take.reel()
	b.awaitPage(`moment.max - moment.min > 1`)
	bar := evaluate[struct{ X, Y, Width float64 }](b, `moment.getBoundingClientRect().toJSON()`)
	b.mouse(chromedp.MousePressed, bar.X+bar.Width/2, bar.Y+10, chromedp.ButtonLeft)
	b.mouse(chromedp.MouseMoved, bar.X-20, bar.Y+10, chromedp.ButtonLeft)
	line := &b.booth("Scene").timeline
	b.await("the first moment", func() bool { return world.steps() == line.moments[0].step && line.last().step >= world.steps()+hertz })
	b.mouse(chromedp.MouseReleased, bar.X-20, bar.Y+10, chromedp.ButtonLeft)
	b.awaitPage(`pause.ariaPressed === "true" && moment.valueAsNumber - moment.min < 0.01`)
	b.do(chromedp.KeyEvent("."))
	b.await("a new future", func() bool { return len(line.moments) == 2 && world.steps() == line.last().step })
}

func textStaysText(chromium context.Context, t *testing.T) {
	spoilt := make(chan struct{}, 1)
	b := newTab(chromium, t, ballScene(spoilt))
	visit[*player](b, "Scene")
	spoilt <- struct{}{}
	b.awaitText("error", "<b>mistake</b>")
	b.do(chromedp.MouseClickXY(midX, midY))
	b.awaitText("body-name", "<b>ball</b>")
	b.awaitText("title", "<b>title</b>")
	b.awaitText("help", "<b>help</b>")
}

func noWebGL(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, ballScene(nil), `HTMLCanvasElement.prototype.getContext = () => null;`)
	b.do(chromedp.Navigate(b.server.URL))
	b.awaitText("notice", "needs WebGL2")
}
