//go:build !purego

package playground

import (
	"context"
	_ "embed"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view"
)

//go:embed testdata/probe.js
var probe string

// A program is a user's game with a viewer, and a tab for that. Change it only between frames.
type program struct {
	*tab
	viewer atomic.Pointer[view.Viewer]
	world  *phys2.World
	look   view.Look2D
	frozen bool // it takes no steps
	idle   bool // it leaves its frames to the test
}

// newProgram returns one whose page is not yet open.
func newProgram(chromium context.Context, t *testing.T, gravity geom2.Vec, scripts ...string) *program {
	p := &program{world: phys2.NewWorld(phys2.WorldDef{Gravity: gravity})}
	p.viewer.Store(view.New(view.Options{}))
	ground := &Playground{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { p.viewer.Load().ServeHTTP(w, r) })}
	p.tab = newStillTab(chromium, t, ground, append([]string{probe}, scripts...)...)
	return p
}

func (p *program) frame() {
	v := p.viewer.Load()
	v.Grab2D(p.world)
	for range v.Steps(1) {
		if !p.frozen {
			p.world.Step(dt)
		}
	}
	v.Show2D(p.world, p.look)
}

// start runs the program, opens its page, and waits until that has drawn.
func (p *program) start() {
	var running sync.WaitGroup
	p.t.Cleanup(running.Wait)
	running.Go(func() {
		for ; p.t.Context().Err() == nil; time.Sleep(time.Second / hertz) {
			p.between(func() {
				if !p.idle {
					p.frame()
				}
			})
		}
	})
	p.open()
}

func (p *program) open() {
	p.do(chromedp.Navigate(p.server.URL))
	p.awaitPage(`probe.camera`)
}

func (p *program) add(def phys2.BodyDef, geometry geom2.Geometry, shape phys2.ShapeDef) phys2.Body {
	body := p.world.AddBody(def)
	body.AddShape(geometry, shape)
	return body
}

// awaitFrames waits until the program has heard all that the page has said, and the page has had its answer.
func (b *tab) awaitFrames() {
	b.t.Helper()
	b.awaitPage(fmt.Sprintf(`spy.frames > %d`, evaluate[int](b, `spy.frames`)+8))
}

// press clicks as a hand does: for 100 ms, and not quite still. Meanwhile is called before the button comes up.
func (b *tab) press(x, y float64, meanwhile ...func()) {
	b.t.Helper()
	b.mouse(chromedp.MousePressed, x, y, chromedp.ButtonLeft)
	time.Sleep(100 * time.Millisecond)
	b.mouse(chromedp.MouseMoved, x+2, y+1, chromedp.ButtonLeft)
	for _, f := range meanwhile {
		f()
	}
	b.mouse(chromedp.MouseReleased, x+2, y+1, chromedp.ButtonLeft)
}

// pressOn scrolls to an element, and presses it.
func (b *tab) pressOn(selector string) {
	b.t.Helper()
	b.awaitPage(fmt.Sprintf(`document.querySelector(%q)?.checkVisibility()`, selector))
	box := evaluate[struct{ X, Y, Width, Height float64 }](b, fmt.Sprintf(
		`((element) => (element.scrollIntoView({ block: "nearest" }), element.getBoundingClientRect().toJSON()))(document.querySelector(%q))`, selector))
	b.press(box.X+box.Width/2, box.Y+box.Height/2)
}

// pixelOf returns where a point of a world with y up is in the window.
func (b *tab) pixelOf(point geom2.Vec) (x, y float64) {
	b.t.Helper()
	at := evaluate[[2]float64](b, fmt.Sprintf(`(({ x, y, width, height }, { focus, reach }) => [
		x + width / 2 + (%v - focus[0]) * height / 2 / reach, y + height / 2 - (%v - focus[1]) * height / 2 / reach,
	])(stage.getBoundingClientRect(), probe.camera)`, point.X, point.Y))
	return at[0], at[1]
}
