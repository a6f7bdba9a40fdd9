// Package playground has the showcases that the carom command opens. They use the public API alone, so each is also
// an example of it.
//
// A showcase keeps three things apart: its world, its settings, which a reset keeps, and its state, a small plain
// value that says all else about the game. So the timeline needs only a checkpoint and a copy of the state, and
// leaves the settings alone. A setting that needs another world resets the showcase, which clears its timeline.
//
// Paint is kept in the shapes' tags.
package playground

import (
	"context"
	"embed"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/carom-physics/carom/view"
)

const (
	hertz = 60 // frames a second
	dt    = 1.0 / hertz
	// timelinePatience is how many frames a timeline's memory outlasts its page, which may only be reloading.
	timelinePatience = 5 * hertz
)

// A showcase is a world with rules and controls.
type showcase interface {
	// reset builds the world afresh from the settings.
	reset()
	// control declares the panel and reads input. It returns the number of steps that a frame takes.
	control(v *view.Viewer) (steps float64)
	step(v *view.Viewer)
	show(v *view.Viewer)
	// reel returns the world, or nil, and keep a function that puts all else back as it is.
	reel() reel
	keep() (restore func())
}

// A booth is a showcase with a page of its own.
type booth struct {
	title    string
	show     showcase
	viewer   *view.Viewer
	built    bool
	timeline timeline
	idle     int // frames since it was watched
}

// gallery has a small picture of each showcase, which TestGalleryPictures takes.
//
//go:embed gallery/*.webp
var gallery embed.FS

func (b *booth) name() string    { return strings.ToLower(strings.ReplaceAll(b.title, " ", "-")) }
func (b *booth) folder() string  { return b.name() + "/" }
func (b *booth) picture() string { return "gallery/" + b.name() + ".webp" }

func (b *booth) link(root string) view.Link {
	return view.Link{Title: b.title, URL: root + b.folder(), Picture: root + b.picture()}
}

func (b *booth) frame() {
	if b.viewer.ResetPressed() || !b.built {
		b.show.reset()
		b.built = true
	}
	due := b.show.control(b.viewer)
	b.timeline.run(b.viewer, b.show, dt/due)
	for range b.viewer.Steps(due) {
		b.show.step(b.viewer)
	}
	b.show.show(b.viewer)
}

// Playground serves showcases, and runs those that are being watched.
type Playground struct {
	http.Handler
	// Path is where its first page is.
	Path string

	mu     sync.Mutex // held during a frame
	booths []*booth
}

// Options are a playground's settings. The zero value works.
type Options struct {
	// Token is that of [view.Options].
	Token string
	// Scenes are shown after the showcases.
	Scenes []Scene
	// Records is the file for the maze's best times. If it is empty, they last until the program ends.
	Records string
}

// New returns a playground with every showcase. The gallery shows the first four larger.
func New(options Options) *Playground {
	booths := []*booth{
		{title: "Ball room", show: newBallRoom()},
		{title: "Swarm 3D", show: &swarm3D{swarmSettings: defaultSwarm}},
		{title: "Marble maze", show: newMarbleMaze(openRecords(options.Records))},
		{title: "Bomb 2D", show: newBomb2D()},
		{title: "Swarm 2D", show: &swarm2D{swarmSettings: defaultSwarm}},
		{title: "Bomb 3D", show: newBomb3D()},
		{title: "Pyramid", show: newPyramid()},
		{title: "Glass", show: newGlass()},
		{title: "Billiards", show: newBilliards()},
		{title: "Clockwork", show: newClockwork()},
		{title: "Course", show: newCourse()},
		{title: "Rally", show: &rally{}},
	}
	for _, scene := range options.Scenes {
		booths = append(booths, &booth{title: scene.Title, show: &player{scene: scene}})
	}
	return assemble(options.Token, booths)
}

// Play returns a playground with one scene.
func Play(scene Scene, token string) *Playground {
	return assemble(token, []*booth{{title: "Scene", show: &player{scene: scene}}})
}

func assemble(token string, booths []*booth) *Playground {
	options, root := view.Options{Token: token}, "/"
	if token != "" {
		root += token + "/"
	}
	if len(booths) > 1 {
		for _, b := range booths {
			options.Links = append(options.Links, b.link(root))
		}
	}
	mux := http.NewServeMux()
	for _, b := range booths {
		b.viewer = view.New(options)
		mux.Handle(root+b.folder(), b.viewer)
	}
	mux.Handle("GET "+root+"gallery/{picture}", http.StripPrefix(root, http.FileServerFS(gallery)))
	mux.Handle(root+"{$}", http.RedirectHandler(booths[0].folder(), http.StatusFound))
	mux.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		http.Error(w, "There is no such page. Use the whole link that carom printed.", http.StatusNotFound)
	})
	return &Playground{Handler: mux, Path: root, booths: booths}
}

// Run runs the showcases until the context ends.
func (p *Playground) Run(ctx context.Context) {
	frames := time.NewTicker(time.Second / hertz)
	defer frames.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-frames.C:
			p.frame()
		}
	}
}

func (p *Playground) frame() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, b := range p.booths {
		if b.viewer.Watched() {
			b.idle = 0
			b.frame()
			continue
		}
		b.idle++
		if b.idle == timelinePatience {
			b.timeline = timeline{}
		}
	}
}
