package view

import (
	"crypto/rand"
	"sync"
	"sync/atomic"
	"time"

	"github.com/carom-physics/carom/view/internal/wire"
)

// Options are a viewer's fixed settings. The zero value serves this machine alone.
type Options struct {
	// Token, unless it is empty, opens the viewer to other machines and host names. Every request must then have
	// it as an element of its path, so mount the viewer below it, as at "/"+token+"/". Make it with
	// [crypto/rand.Text], and serve HTTPS to keep it secret.
	Token string
	// Links are listed in a menu on the page and in its gallery, where the first four are larger. A game might
	// have one for the viewer of each room.
	Links []Link
}

// A Link leads from a viewer's page to another page.
type Link struct {
	// Title is the link's text.
	Title string
	// URL may be relative to the page.
	URL string
	// Picture, unless it is empty, is the URL of an image for the gallery, on the page's own site. It is cut to 16:9.
	Picture string
}

// A Viewer is a [net/http.Handler] whose page shows a world live. Make one with [New]. It needs no closing.
//
// ServeHTTP and Watched may be called from any goroutine. Call the other methods from the one that steps the
// world: they never wait for a page, and return at once while none is open.
type Viewer struct {
	token       string
	links       []wire.Link
	run         string // tells a page that its program has started again
	watched     atomic.Bool
	pausedUntil atomic.Pointer[time.Time] // though no page is open

	mu       sync.Mutex // guards the rest, and is never held while reading or writing a socket
	pages    []*page
	playback playback
	input    input
	panel    wire.Panel
	picture  picture

	grab2D grab2D
	grab3D grab3D
}

// New returns a viewer with no page open.
func New(options Options) *Viewer {
	v := &Viewer{token: options.Token, run: rand.Text(), links: []wire.Link{}, playback: playback{speed: 1}}
	for _, link := range options.Links {
		v.links = append(v.links, wire.Link(link))
	}
	return v
}

// Watched reports whether a page is open.
func (v *Viewer) Watched() bool { return v.watched.Load() }

// lock locks the viewer if a page is open, and reports whether it did.
func (v *Viewer) lock() bool {
	if !v.Watched() {
		return false
	}
	v.mu.Lock()
	return true
}

// receive acts on a page's request, as far as that needs no world.
func (v *Viewer) receive(p *page, r wire.Request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch r.Kind {
	case wire.Drawn:
		p.camera, p.overlays, p.profiling = r.Camera, r.Overlays, r.Profile
		p.pace.drawn(time.Now())
	case wire.Aim, wire.Select, wire.Inspect:
		p.selection.receive(r)
	case wire.Save:
		p.saving = true
	case wire.Pause, wire.Speed, wire.Step:
		v.playback.receive(r)
	default:
		v.input.receive(p, r)
	}
}
