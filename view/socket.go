package view

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	maxPages = 32
	// patience is how long a page may take over a frame or a ping before it counts as gone.
	patience = 30 * time.Second
	// maxReason is the room that a WebSocket has for the reason it closed, in bytes.
	maxReason = 120
)

// A page is an open browser tab. The viewer's lock guards all but its channels.
type page struct {
	frames chan wire.Buffer // to send
	spare  chan wire.Buffer // sent, and free to use again
	pace   pace

	camera    wire.Camera
	overlays  wire.Overlays
	profiling bool
	saving    bool
	selection selection
	grab      float64
	effects   []wire.Effect

	world    int
	meshes   map[uint32]bool // those that it has
	versions [sectionCount]int
}

func (v *Viewer) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer conn.CloseNow() //nolint:errcheck // there is nobody left to tell
	conn.SetReadLimit(wire.MaxRequest)
	p := v.join()
	if p == nil {
		refuse(conn, websocket.StatusTryAgainLater, "Too many pages are open on this viewer.")
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	go func() {
		defer cancel()
		p.send(ctx, conn)
	}()
	if err := v.listen(ctx, p, conn); err != nil {
		refuse(conn, websocket.StatusPolicyViolation, err.Error())
	}
}

func refuse(conn *websocket.Conn, status websocket.StatusCode, reason string) {
	_ = conn.Close(status, strings.ToValidUTF8(reason[:min(len(reason), maxReason)], ""))
}

// listen acts on a page's requests until it goes, or sends a bad one, which it returns.
func (v *Viewer) listen(ctx context.Context, p *page, conn *websocket.Conn) error {
	defer v.leave(p)
	for {
		_, data, err := conn.Read(ctx)
		if err != nil {
			return nil // every page goes in the end
		}
		request, err := wire.Parse(data)
		if err != nil {
			return err
		}
		v.receive(p, request)
	}
}

// send writes frames until the page goes. A hidden tab asks for none, so pings tell whether it is still there.
func (p *page) send(ctx context.Context, conn *websocket.Conn) {
	pings := time.NewTicker(patience)
	defer pings.Stop()
	for err := error(nil); err == nil; {
		var frame wire.Buffer
		select {
		case <-ctx.Done():
			return
		case <-pings.C:
		case frame = <-p.frames:
		}
		limited, cancel := context.WithTimeout(ctx, patience)
		if frame == nil {
			err = conn.Ping(limited)
		} else {
			err = conn.Write(limited, websocket.MessageBinary, frame)
			p.spare <- frame
		}
		cancel()
	}
}

// ready reports whether the page wants a frame, and one can be handed over without waiting.
func (p *page) ready() bool { return p.pace.ready() && len(p.spare) > 0 }

func (v *Viewer) join() *page {
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.pages) == maxPages {
		return nil
	}
	p := &page{frames: make(chan wire.Buffer, window), spare: make(chan wire.Buffer, window), meshes: map[uint32]bool{}}
	p.overlays = wire.Joints
	for range window {
		p.spare <- nil
	}
	v.pages = append(v.pages, p)
	v.watched.Store(true)
	return p
}

func (v *Viewer) leave(p *page) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.input.release(p)
	v.pages = slices.DeleteFunc(v.pages, func(other *page) bool { return other == p })
	if len(v.pages) == 0 {
		v.holdPause()
		v.watched.Store(false)
		v.input, v.panel = input{}, wire.Panel{}
		v.picture = picture{worlds: v.picture.worlds}
	}
}
