package playground

import (
	"cmp"
	"runtime"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/scene"
	"github.com/carom-physics/carom/view"
)

// A Scene is a scene file to show.
type Scene struct {
	// Title names its link, and its page if the file has no title.
	Title string
	// Load reads the file.
	Load func() (*scene.File, error)
	// Changed, unless it is nil, says when to load it again.
	Changed <-chan struct{}
}

// Featured returns the command's built-in scenes that belong in the playground.
func Featured(load func(name string) (*scene.File, error)) (scenes []Scene) {
	for _, entry := range []struct{ title, name string }{
		{"Car 3D", "car"}, {"Car 2D", "car2d"}, {"Buggy 2D", "buggy2d"}, {"Bridge", "bridge"}, {"Ragdolls", "ragdolls"}, {"Cradle", "cradle"},
	} {
		scenes = append(scenes, Scene{Title: entry.title, Load: func() (*scene.File, error) { return load(entry.name) }})
	}
	return scenes
}

// A take is one run of a scene file, of either dimension.
type take interface {
	step(v *view.Viewer)
	drive(v *view.Viewer, driven *bool) (drivable bool)
	show(v *view.Viewer)
	reel() reel
}

// player shows a scene file. While the file has a mistake, the last good one goes on.
type player struct {
	scene  Scene
	file   *scene.File
	take   take
	driven bool
	err    error
}

func (p *player) reset() {
	p.reload()
	if p.err != nil && p.file != nil {
		p.err = cmp.Or(p.start(p.file), p.err)
	}
}

func (p *player) reload() {
	file, err := p.scene.Load()
	p.err = err
	if err == nil {
		p.err = p.start(file)
	}
}

func (p *player) start(file *scene.File) error {
	build := newTake3D
	if file.Dimensions() == 2 {
		build = newTake2D
	}
	built, err := build(file, scene.Options{Workers: runtime.GOMAXPROCS(0)})
	if err == nil {
		p.file, p.take, p.driven = file, built, false
	}
	return err
}

func (p *player) control(v *view.Viewer) float64 {
	select {
	case <-p.scene.Changed:
		p.reload()
	default:
	}
	v.Alert(p.err)
	if p.file == nil {
		v.Heading(p.scene.Title, "")
		return 0
	}
	v.Warn(p.file.Warnings()...)
	help := p.file.Description()
	if p.take.drive(v, &p.driven) {
		help += " Drive with the arrow keys, WASD or a gamepad."
	}
	v.Heading(cmp.Or(p.file.Title(), p.scene.Title), help)
	return p.file.Hertz() / hertz
}

func (p *player) step(v *view.Viewer) {
	if p.take != nil {
		p.take.step(v)
	}
}

func (p *player) reel() reel {
	if p.take == nil {
		return nil
	}
	return p.take.reel()
}

func (p *player) keep() (restore func()) { return keep(&p.driven) }

func (p *player) show(v *view.Viewer) {
	if p.take != nil {
		p.take.show(v)
	} else {
		v.Show3D(emptyWorld, view.Look3D{})
	}
}

// emptyWorld stands behind the error of a file that has never been good. It is only read.
var emptyWorld = phys3.NewWorld(phys3.WorldDef{})
