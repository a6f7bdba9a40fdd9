//go:build !purego

package playground

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/view"
)

// TestDebuggingInABrowser uses the viewer as a programmer does on their own game.
func TestDebuggingInABrowser(t *testing.T) {
	chromium := startChromium(t)
	if _, err := chromedp.CallBrowser(chromium, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "deny"}); err != nil {
		t.Fatal(err)
	}
	for _, test := range []struct {
		name string
		run  func(context.Context, *testing.T)
	}{
		{"AClickLeavesTheHashAsItWas", aClickOnlyLooks},
		{"YPointsDownWithGravityUntilItIsFlipped", yFollowsGravity},
		{"TheLevelIsFramedWithoutWhatFellOff", theLevelIsFramed},
		{"ParticlesAloneAreFramed", particlesAreFramed},
		{"ARestartBringsANewCameraAndPlots", aRestartIsNoticed},
		{"AReloadKeepsThePause", aReloadKeepsThePause},
		{"WarningsAndErrorsShowUntilTheyAreClosed", warningsClose},
		{"SavingAMeshOrATilesetLoadsTheSceneAgain", aSaveReloads},
		{"SensorsChainsAndDiceCanBeInspected", allCanBeInspected},
		{"FollowKeepsAFastBodyUntilTheInspectorCloses", followKeepsUp},
		{"TheCameraStartsOnTheBodyThatItFollows", theCameraStartsOnItsBody},
		{"TheProfileNamesTheSlowestStepAndTheCostliestIsland", theProfileShows},
		{"ASavedMomentPlaysOn", aMomentIsSaved},
		{"TheSpeedMenuGivesTheKeysBack", theSpeedMenuGivesKeysBack},
		{"RewindingKeepsTheChoiceOfVehicle", rewindingKeepsTheVehicle},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(chromium, t) })
	}
}

var (
	earth2D = geom2.V(0, -10)
	crate2D = geom2.Box{Size: geom2.V(1, 1)}
)

func framed(radius float64) view.Camera2D {
	return view.Camera2D{Frame: geom2.Bounds{}.Grow(radius)}
}

func aClickOnlyLooks(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{})
	top := p.add(phys2.BodyDef{Position: geom2.V(-2, 0), AngularVelocity: 10}, geom2.Circle{Radius: 1}, phys2.ShapeDef{})
	p.add(phys2.BodyDef{Position: geom2.V(2, 0), Asleep: true}, geom2.Circle{Radius: 1}, phys2.ShapeDef{})
	p.look.Camera = framed(3)
	p.start()
	x, y := p.pixelOf(geom2.V(-2, 0))
	p.press(x, y, p.awaitFrames)
	p.awaitText("body-rows", "10.00  rad/s")
	p.do(chromedp.KeyEvent(kb.Escape), chromedp.KeyEvent("p"))
	p.awaitPage(`inspector.hidden && probe.header.paused`)

	var before, after uint64
	p.between(func() { before = p.world.Hash() })
	x, y = p.pixelOf(geom2.V(2, 0))
	p.press(x, y, p.awaitFrames)
	p.awaitText("body-rows", "asleep")
	p.between(func() { after = p.world.Hash() })
	if after != before {
		t.Error("the hash changed")
	}

	p.do(chromedp.KeyEvent(kb.Escape))
	p.awaitPage(`inspector.hidden`)
	x, y = p.pixelOf(geom2.V(-2, 0))
	p.press(x, y, p.awaitFrames, func() { p.between(func() { top.SetPosition(geom2.V(0, 50)) }) })
	p.awaitText("body-rows", "50.00") // it was there when the button went down
}

func yFollowsGravity(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.V(0, 980))
	p.world.Ground().AddShape(geom2.Segment{A: geom2.V(0, 600), B: geom2.V(800, 600)}, phys2.ShapeDef{})
	p.add(phys2.BodyDef{Position: geom2.V(400, 100)}, geom2.Box{Size: geom2.V(64, 64)}, phys2.ShapeDef{})
	p.frozen, p.look.Paint = true, func(shape phys2.Shape) (paint view.Paint) {
		if shape.Body().Type() == phys2.Dynamic {
			paint.Color = color.NRGBA{R: 255, A: 255}
		}
		return paint
	}
	p.start()
	crateIs := func(where string, high bool) {
		t.Helper()
		p.awaitFrames()
		evaluate[int](p.tab, `spy.pictures.length = 0`)
		p.pressOn("#picture")
		p.awaitPage(`spy.pictures.length > 0`)
		if y := windowHeight * evaluate[float64](p.tab, `probe.redAt(spy.pictures[0])`); y < 0 || y < midY != high {
			t.Fatalf("%s, the crate is drawn at y = %.0f", where, y)
		}
	}
	crateIs("at first", true)
	p.press(p.pixelOf(geom2.V(400, 2*evaluate[float64](p.tab, `probe.camera.focus[1]`)-100))) // the crate's mirror image
	p.awaitText("body-rows", "400.00  100.00")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.between(func() { p.look.Camera.Y = view.YUp })
	crateIs("flipped by the program", false)
	p.do(chromedp.KeyEvent("y"))
	crateIs("flipped by the page", true)
}

func theLevelIsFramed(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, earth2D)
	p.world.Ground().AddShape(geom2.Box{Size: geom2.V(20, 1)}, phys2.ShapeDef{})
	p.add(phys2.BodyDef{Position: geom2.V(0, 1)}, crate2D, phys2.ShapeDef{})
	p.add(phys2.BodyDef{Position: geom2.V(11, 1)}, crate2D, phys2.ShapeDef{})
	for range 10 * hertz {
		p.world.Step(dt)
	}
	p.start()
	p.awaitPage(`probe.sees(0, 0, 3, 6)`)
}

func particlesAreFramed(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{})
	dust := p.world.AddParticleSystem(phys2.ParticleSystemDef{})
	p.start()
	for _, radius := range []float64{1, 30} {
		p.between(func() { dust.Emit(phys2.EmitterDef{Position: geom2.V(500, 300), Burst: 400, Radius: radius}) })
		p.awaitPage(fmt.Sprintf(`probe.sees(500, 300, %v, %v)`, 0.8*radius, 1.3*radius))
	}
}

func aRestartIsNoticed(chromium context.Context, t *testing.T) {
	// A plot is drawn from its samples, so the points of its lines count them.
	p := newProgram(chromium, t, geom2.Vec{}, `const { beginPath, lineTo, stroke } = CanvasRenderingContext2D.prototype;
		Object.assign(CanvasRenderingContext2D.prototype, {
			beginPath() { this.points = 0; beginPath.call(this); },
			lineTo(...at) { this.points++; lineTo.apply(this, at); },
			stroke() { probe[this.canvas.parentElement.id] = this.points; stroke.call(this); },
		});`)
	p.add(phys2.BodyDef{}, crate2D, phys2.ShapeDef{})
	p.start()
	p.pressOn("#settings")
	release := p.holdKey("ArrowLeft")
	p.awaitPage(`probe.camera.focus[0] < -0.5`)
	release()
	p.awaitPage(`probe["time-plot"] > 5 && probe["energy-plot"] > 5`)
	p.awaitText("energy-plot", "Kinetic + potential")

	p.between(func() {
		p.viewer.Store(view.New(view.Options{}))
		p.world, p.frozen = phys2.NewWorld(phys2.WorldDef{}), true
		p.add(phys2.BodyDef{Position: geom2.V(100, 100)}, geom2.Circle{Radius: 10}, phys2.ShapeDef{})
	})
	evaluate[chromedp.Void](p.tab, `spy.sockets[0].close()`)
	p.awaitPage(`probe.sees(100, 100, 9, 12) && probe["time-plot"] === 1 && probe["energy-plot"] === 1`)
}

func aReloadKeepsThePause(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, earth2D)
	p.start()
	p.pressOn("#pause")
	p.awaitPage(`probe.header.paused`)
	steps := 0
	p.between(func() { p.idle, steps = true, p.world.Stats().Steps }) // so that a slow reload is no longer than a quick one
	evaluate[chromedp.Void](p.tab, `void setTimeout(() => location.assign("about:blank"))`)
	p.await("the page to go", func() bool { return !p.viewer.Load().Watched() })
	for range 50 {
		p.between(p.frame)
	}
	p.do(chromedp.Navigate(p.server.URL))
	p.await("the page to come back", p.viewer.Load().Watched)
	p.between(func() { p.idle = false })
	p.awaitPage(`probe.camera`)
	p.pressOn("#settings")
	p.awaitText("counts", "Step")
	if got := evaluate[string](p.tab, `counts.textContent.replaceAll(",", "")`); got != fmt.Sprint("Step\u00a0", steps) {
		t.Errorf("it was paused at step %d, and now says %q", steps, got)
	}
}

func warningsClose(chromium context.Context, t *testing.T) {
	const level = `<map tilewidth="8" tileheight="8"><imagelayer name="&lt;b>sky"/></map>`
	saved, loads := make(chan struct{}, 1), 0
	b := newTab(chromium, t, Play(Scene{Title: "level", Changed: saved, Load: func() (*scene.File, error) {
		loads++
		if loads > 1 {
			return nil, fmt.Errorf("mistake %d", loads)
		}
		return scene.Parse("level.tmx", []byte(level))
	}}, ""))
	visit[*player](b, "Scene")
	b.awaitText("warnings", `"<b>sky": an image is left out`)
	b.pressOn("#warnings button")
	for _, mistake := range []string{"mistake 2", "mistake 3"} {
		saved <- struct{}{}
		b.awaitText("error", mistake)
		b.pressOn("#error button")
		b.awaitFrames()
		b.awaitPage(`error.hidden && warnings.hidden`)
	}
}

func aSaveReloads(chromium context.Context, t *testing.T) {
	for _, c := range []struct{ scene, text, named, content string }{
		{
			"level.json", `{"carom": 1, "dimensions": 3, "bodies": [{"type": "static", "shapes": [{"type": "mesh", "file": "floor.obj"}]}]}`,
			"floor.obj", "v 0 0 0\nv %d 0 0\nv 0 0 1\nf 1 3 2\n",
		},
		{
			"level.tmx", `<map tilewidth="1" tileheight="1"><tileset firstgid="1" source="tiles.tsx"/><layer width="1" height="1"><data>1</data></layer></map>`,
			"tiles.tsx", `<tileset><tile id="0"><objectgroup><object width="%d" height="1"/></objectgroup></tile></tileset>`,
		},
	} {
		t.Run(c.named, func(t *testing.T) {
			folder := t.TempDir()
			save := func(name, text string) {
				if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			save(c.scene, c.text)
			save(c.named, fmt.Sprintf(c.content, 3))
			watched, stop, err := Watch(filepath.Join(folder, c.scene), func(err error) { t.Error(err) })
			if err != nil {
				t.Fatal(err)
			}
			t.Cleanup(stop)
			b := newTab(chromium, t, Play(watched, ""), probe)
			visit[*player](b, "Scene")
			const widthIs = `Math.round(probe.header.bounds[1][0]) === %d`
			b.awaitPage(fmt.Sprintf(widthIs, 3))
			save(c.named, c.content) // in which "%d" is no number
			b.awaitText("error", c.named)
			b.awaitPage(fmt.Sprintf(widthIs, 3))
			save(c.named, fmt.Sprintf(c.content, 7))
			b.awaitPage(fmt.Sprintf(widthIs+` && error.hidden`, 7))
		})
	}
}

func allCanBeInspected(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{})
	line, _ := geom2.NewChain([]geom2.Vec{{X: -5, Y: -2}, {Y: -2}, {X: 5, Y: -1}})
	chain := p.add(phys2.BodyDef{Type: phys2.Static}, line, phys2.ShapeDef{})
	sensor := p.add(phys2.BodyDef{Type: phys2.Static, Position: geom2.V(-3, 1)}, crate2D, phys2.ShapeDef{Sensor: true})
	die := p.add(phys2.BodyDef{Position: geom2.V(3, 1)}, crate2D, phys2.ShapeDef{Density: phys2.Some(4e-6)})
	p.world.AddJoint(phys2.HingeJoint, p.world.Ground(), die, geom2.Pose{Position: geom2.V(3, 3)}, geom2.Pose{Position: geom2.V(0, 2)}, phys2.JointDef{})
	names := map[phys2.Body]string{chain: "chain", sensor: "sensor", die: "die"}
	p.look = view.Look2D{Camera: framed(3), Name: func(body phys2.Body) string { return names[body] }}
	p.start()
	for _, c := range []struct {
		at       geom2.Vec
		id, text string
	}{{geom2.V(-3, -1.97), "body-name", "chain"}, {geom2.V(-3, 1), "body-name", "sensor"}, {geom2.V(3, 1), "body-rows", "4.00e-06  kg"}} {
		p.press(p.pixelOf(c.at))
		p.awaitText(c.id, c.text)
		p.pressOn("#deselect")
		p.awaitPage(`inspector.hidden`)
	}
	p.awaitPage(`probe.lines.some((line) => String(line.map(Math.round)) === "3,3,0,3,1,0")`) // from the hinge to its body
}

func followKeepsUp(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{}, darkroom)
	ball := p.add(phys2.BodyDef{}, geom2.Circle{Radius: 1}, phys2.ShapeDef{})
	p.look.Camera = framed(2)
	p.do(chromedp.Navigate(p.server.URL))
	p.await("the page", p.viewer.Load().Watched)
	run := func(frames int) (focus float64) {
		for range frames {
			p.frame()
			evaluate[chromedp.Void](p.tab, `darkroom.pass()`)
		}
		return evaluate[float64](p.tab, `probe.camera.focus[0]`)
	}
	run(2)
	p.press(midX, midY)
	p.await("the inspector", func() bool { run(1); return !evaluate[bool](p.tab, `inspector.hidden`) })
	p.pressOn("#follow")
	ball.SetVelocity(geom2.V(30, 0))
	if focus := run(30); math.Abs(focus-ball.Position().X) > 2 {
		t.Errorf("the camera is at %v, and the ball at %v", focus, ball.Position().X)
	}
	p.pressOn("#deselect")
	p.await("it to close", func() bool { run(1); return evaluate[bool](p.tab, `inspector.hidden`) })
	if before, after := run(1), run(20); after-before > 1 {
		t.Errorf("with the inspector closed, the camera went on from %v to %v", before, after)
	}
}

func theCameraStartsOnItsBody(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{}, darkroom)
	p.look.Camera = framed(2)
	p.look.Camera.Follow = p.add(phys2.BodyDef{Position: geom2.V(500, 300)}, crate2D, phys2.ShapeDef{})
	p.do(chromedp.Navigate(p.server.URL))
	p.await("the page", p.viewer.Load().Watched)
	p.frame()
	p.awaitPage(`spy.frames > 0`)
	evaluate[chromedp.Void](p.tab, `darkroom.pass()`)
	if !evaluate[bool](p.tab, `probe.sees(500, 300, 2, 3)`) {
		t.Errorf("the first frame is seen by %s", evaluate[string](p.tab, `JSON.stringify(probe.camera)`))
	}
}

func theProfileShows(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, earth2D)
	p.world.Ground().AddShape(geom2.Plane{Normal: geom2.V(0, 1)}, phys2.ShapeDef{})
	for i, at := range []geom2.Vec{{X: 5, Y: 0.5}, {Y: 0.5}, {Y: 1.5}} {
		p.add(phys2.BodyDef{Position: at}, crate2D, phys2.ShapeDef{Density: phys2.Some([]float64{1, 1, 1000}[i])})
	}
	for range 7 {
		p.world.Step(dt)
	}
	p.frozen = true
	p.start()
	p.pressOn("#settings")
	p.pressOn("#profile summary")
	p.awaitText("slowest", "step\u00a07")
	p.awaitText("stages", fmt.Sprintf("Solver%.3f", 1000*p.world.Stats().Times.Solver.Seconds()))
	p.awaitText("island-count", "2")
	p.awaitPage(`islands.rows.length === 2 && islands.rows[0].cells[3].textContent > 4 && islands.rows[1].cells[3].textContent === "4"`)
	p.pressOn("#islands button")
	p.awaitText("body-rows", "of 2, in")
}

func aMomentIsSaved(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, ballScene(nil))
	world := visit[*player](b, "Scene").take.(take3D).World()
	b.pressOn("#pause")
	b.awaitPage(`pause.ariaPressed === "true"`)
	b.pressOn("#settings")
	b.pressOn("#save")
	b.awaitPage(`spy.pictures.length > 0`)
	data := evaluate[struct{ Bytes []byte }](b, `spy.pictures[0].arrayBuffer().then((data) => ({ bytes: btoa(String.fromCharCode(...new Uint8Array(data))) }))`)
	file, err := scene.Parse("moment", data.Bytes)
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := file.Build3D(scene.Options{})
	if err != nil {
		t.Fatal(err)
	}
	b.between(func() {
		if _, named := loaded.Body("<b>ball</b>"); !named || loaded.World().Hash() != world.Hash() {
			t.Errorf("it has its names: %v; its step is %d, want %d", named, loaded.World().Stats().Steps, world.Stats().Steps)
		}
	})
}

func theSpeedMenuGivesKeysBack(chromium context.Context, t *testing.T) {
	p := newProgram(chromium, t, geom2.Vec{})
	p.look.Camera = framed(1)
	p.start()
	p.awaitPage(`!speed.hidden`)
	// The open menu is the system's own, so this does what it would: once with a new choice, and once without.
	const opened = `speed.dispatchEvent(new PointerEvent("pointerdown")); speed.focus();`
	for i, script := range []string{opened + `speed.value = "2"; speed.dispatchEvent(new Event("change"))`, opened + `true`} {
		evaluate[bool](p.tab, script)
		from := evaluate[float64](p.tab, `probe.camera.focus[0]`)
		release := p.holdKey("ArrowRight")
		p.awaitPage(fmt.Sprintf(`probe.camera.focus[0] > %v`, from+float64(1+2*i)))
		release()
		p.awaitPage(`probe.header.speed === 2 && document.activeElement === document.body`)
	}
}

func rewindingKeepsTheVehicle(chromium context.Context, t *testing.T) {
	b := newTab(chromium, t, newPlayground())
	r := visit[*rally](b, "Rally")
	b.await("some steps to go back over", func() bool { return r.world.Stats().Steps > 5 })
	b.pressOn("#settings")
	b.pressOn(".choice button:last-child")
	b.await("the tank", func() bool { return r.kind == rallyTank })
	b.awaitFrames()
	b.pressOn("#pause")
	b.awaitPage(`pause.ariaPressed === "true"`)
	evaluate[bool](b, `moment.value = moment.min; moment.dispatchEvent(new Event("input"))`)
	b.await("the start", func() bool { return r.world.Stats().Steps <= 1 })
	b.between(func() {
		if r.kind != rallyTank || !r.vehicle.Def().Tracks {
			t.Errorf("the choice went back to the %s", rallyFleet[r.kind])
		}
	})
}
