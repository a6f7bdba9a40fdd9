//go:build !purego

package playground

import (
	"context"
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/geom3"
)

//go:embed testdata/darkroom.js
var darkroom string

var pictures = flag.String("pictures", "", "write a picture of each showcase, at desktop size and on a phone held both ways, to this `folder`")
var retake = flag.Bool("gallery", false, "take the gallery's pictures again")

// A pose is a moment of a showcase that is worth a picture.
type pose struct {
	name, booth string
	steps       int
	prepare     func(showcase)
}

func swarmPose(name, booth string, preset, steps int) pose {
	return pose{name, booth, steps, func(s showcase) {
		settings := defaultSwarm
		settings.preset, settings.drag = preset, swarmDrags[preset]
		switch s := s.(type) {
		case *swarm2D:
			s.swarmSettings = settings
		case *swarm3D:
			s.swarmSettings = settings
		}
		s.reset()
	}}
}

// rallyPose drives until some moment.
func rallyPose(name string, kind int, reached func(*rally) bool) pose {
	return pose{name, "Rally", 0, func(s showcase) {
		r := s.(*rally)
		r.kind = kind
		r.reset()
		for n := 0; n < 60*hertz && !reached(r); n++ {
			driveRally(r)
		}
	}}
}

var poses = []pose{
	{"ball-room", "Ball room", 200, nil},
	swarmPose("swarm", "Swarm 3D", nebula, 0),
	swarmPose("cloud", "Swarm 3D", cloud, 200),
	swarmPose("snow", "Swarm 3D", snow, 480),
	swarmPose("smoke", "Swarm 2D", smoke, 360),
	swarmPose("cloud-2d", "Swarm 2D", cloud, 400),
	swarmPose("snow-2d", "Swarm 2D", snow, 480),
	{"marble-maze", "Marble maze", 0, func(s showcase) {
		g := s.(*marbleMaze)
		g.level = 4
		g.reset()
		for _, next := range g.maze.route[:len(g.maze.route)/2] {
			for range 200 {
				if tiltTowards(g, next) < roomSide/6 {
					break
				}
				play(g, 1)
			}
		}
		g.tilt = geom2.V(0.25, -0.1)
	}},
	{"bomb", "Bomb 2D", fuseSteps - 5, secondBomb},
	{"bomb-3d", "Bomb 3D", fuseSteps - 5, secondBomb},
	{"shrapnel", "Bomb 2D", fuseSteps + 5, func(s showcase) { s.(*bomb2D).pushBy(byShrapnel) }},
	{"pyramid", "Pyramid", 44, func(s showcase) { s.(*pyramid).fire(geom3.V(-24, 4, 8), geom3.V(0, 5, 1)) }},
	{"glass", "Glass", 30, func(s showcase) { s.(*glass).throw(geom3.V(0.3, 1.5, 7), geom3.V(0, 1.5, 0)) }},
	{"billiards", "Billiards", breakStep + 60, nil},
	{"clockwork", "Clockwork", 400, nil},
	{"course", "Course", 60, nil},
	rallyPose("rally", rallyCar, func(r *rally) bool { return r.driven().Position().Z > 50 && r.driven().Position().X < 19 }),
	rallyPose("rally-hairpin", rallyCar, func(r *rally) bool { return r.state.handbrakeUntil > 0 }),
	rallyPose("rally-motorcycle", rallyMotorcycle, func(r *rally) bool { return r.driven().Position().X > 70 }),
	rallyPose("rally-tank", rallyTank, func(r *rally) bool { return r.driven().Position().X > -12 }),
	rallyPose("rally-boat", rallyBoat, func(r *rally) bool {
		r.stick = geom2.V(0.3, 1)
		return r.boat.Position().X > -15
	}),
	{"buggy-2d", "Buggy 2D", 330, nil},
	{"car", "Car 3D", 120, nil},
	{"car-2d", "Car 2D", 120, nil},
	{"bridge", "Bridge", 100, nil},
	{"ragdolls", "Ragdolls", 70, nil},
	{"cradle", "Cradle", 50, nil},
}

// secondBomb still burns, and shows its rays, when the first has gone off.
func secondBomb(s showcase) {
	play(s, 22)
	switch b := s.(type) {
	case *bomb2D:
		b.drop(geom2.V(frameCenters[0], 5))
	case *bomb3D:
		b.drop(geom3.V(frameCenters[0], 5, 0))
	}
}

// TestPictures takes the pictures for the docs.
func TestPictures(t *testing.T) {
	if *pictures == "" {
		t.Skip("needs -pictures")
	}
	chromium := startChromium(t)
	for _, pose := range poses {
		for _, f := range []format{desktop, phone, sideways} {
			t.Run(pose.name+"/"+f.name, func(t *testing.T) {
				pose.photograph(chromium, t, f, filepath.Join(*pictures, pose.name+f.suffix+".webp"))
			})
		}
	}
	for _, f := range []format{desktop, phone, sideways} {
		t.Run("gallery/"+f.name, func(t *testing.T) {
			f.script = `gallery.showModal()`
			pose{booth: "Course"}.photograph(chromium, t, f, filepath.Join(*pictures, "gallery"+f.suffix+".webp"))
		})
	}
}

// TestGalleryPictures takes each showcase's from its first pose.
func TestGalleryPictures(t *testing.T) {
	if !*retake {
		t.Skip("needs -gallery")
	}
	chromium := startChromium(t)
	for _, b := range newPlayground().booths {
		t.Run(b.name(), func(t *testing.T) {
			first := slices.IndexFunc(poses, func(p pose) bool { return p.booth == b.title })
			if first < 0 {
				t.Fatal("it has no pose")
			}
			poses[first].photograph(chromium, t, card, b.picture())
		})
	}
}

// A format is a kind of picture.
type format struct {
	name, suffix string
	viewport     chromedp.Action[chromedp.Void]
	quality      int64
	script       string // runs in the page first
}

var (
	desktop  = format{name: "desktop", viewport: chromedp.EmulateViewport(1280, 720), quality: 80}
	phone    = format{name: "phone", suffix: "-phone", viewport: chromedp.EmulateViewport(390, 780, chromedp.EmulateMobile, chromedp.EmulateTouch), quality: 80}
	sideways = format{name: "sideways", suffix: "-sideways", viewport: chromedp.EmulateViewport(780, 360, chromedp.EmulateMobile, chromedp.EmulateTouch), quality: 80}
	card     = format{viewport: chromedp.EmulateViewport(432, 243), quality: 70, script: `
		for (const part of document.querySelectorAll("body > :not(#scene)")) part.style.opacity = 0;
		stage.style.inset = "4px";
		new Promise((done) => new ResizeObserver(() => done()).observe(stage));`}
)

func (p pose) photograph(chromium context.Context, t *testing.T, f format, file string) {
	const shown = 30 // of the steps, enough for the camera to settle and the plots to fill
	b := newStillTab(chromium, t, newPlayground(), darkroom)
	booth := b.booth(p.booth)
	booth.frame()
	if p.prepare != nil {
		p.prepare(booth.show)
	}
	play(booth.show, p.steps-shown)
	b.do(f.viewport, chromedp.Navigate(b.server.URL+b.ground.Path+booth.folder()+"?sharp"))
	b.await("the page", booth.viewer.Watched)
	if f.script != "" {
		evaluate[chromedp.Void](b, f.script)
	}
	for range shown {
		booth.frame()
		evaluate[chromedp.Void](b, `darkroom.pass()`)
	}
	evaluate[chromedp.Void](b, `darkroom.expose()`)
	shot, err := chromedp.Call(b.ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: "webp", Quality: &f.quality})
	if err == nil {
		err = os.WriteFile(file, shot.Data, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}
