package view

import (
	"cmp"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/carom-physics/carom/phys2"
	"github.com/carom-physics/carom/view/internal/wire"
)

func serve(t *testing.T, options Options) (*Viewer, *httptest.Server) {
	v := New(options)
	server := httptest.NewServer(v)
	t.Cleanup(server.Close)
	return v, server
}

func TestOnlyTheViewersOwnPagesAreAnswered(t *testing.T) {
	for _, c := range []struct {
		token, path, host, origin string
		want                      int
	}{
		{path: "/", want: 200},
		{path: "/rooms/7/main.js", host: "localhost:80", origin: "http://localhost:80", want: 200},
		{path: "/", host: "[::1]:80", want: 200},
		{path: "/missing.js", want: 404},
		{path: "/..", want: 404},
		{path: "/", host: "other.test", want: 403},
		{path: "/", host: "localhost.other.test", want: 403},
		{path: "/socket", host: "other.test", origin: "http://other.test", want: 403},
		{path: "/socket", origin: "http://other.test", want: 403},
		{path: "/socket", host: "localhost:80", origin: "http://localhost:81", want: 403},
		{path: "/socket", origin: "null", want: 403},
		{token: "secret", path: "/secret/", host: "other.test", want: 200},
		{token: "secret", path: "/", want: 403},
		{token: "secret", path: "/secrets/socket", want: 403},
		{token: "secret", path: "/secret/socket", origin: "http://other.test", want: 403},
	} {
		_, server := serve(t, Options{Token: c.token})
		request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+c.path, nil)
		request.Host = cmp.Or(c.host, request.Host)
		request.Header.Set("Origin", c.origin)
		response, err := server.Client().Do(request)
		if err != nil {
			t.Fatal(err)
		}
		response.Body.Close()
		if response.StatusCode != c.want {
			t.Errorf("%+v: got %s", c, response.Status)
		}
	}
}

func TestAnotherMachineIsRefusedThoughItSaysLocalhost(t *testing.T) {
	response := httptest.NewRecorder()
	New(Options{}).ServeHTTP(response, httptest.NewRequest(http.MethodGet, "http://localhost/", nil)) // from a made-up address
	if response.Code != http.StatusForbidden {
		t.Errorf("got %d", response.Code)
	}
}

// dial opens a socket, and returns it with a context that ends if the test hangs.
func dial(t *testing.T, server *httptest.Server) (context.Context, *websocket.Conn) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, server.URL+"/socket", nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.CloseNow() })
	return ctx, conn
}

func await(ctx context.Context, t *testing.T, what string, done func() bool) {
	t.Helper()
	for !done() {
		time.Sleep(time.Millisecond)
		if ctx.Err() != nil {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestABadMessageEndsItsSocketWithTheReason(t *testing.T) {
	for message, want := range map[string]string{
		`{"kind":"speed","value":-1}`:                 "value: must be from",
		`{"kind":"` + strings.Repeat("é", 500) + `"}`: "kind: unknown",
		strings.Repeat(" ", wire.MaxRequest+1):        "MessageTooBig",
	} {
		v, server := serve(t, Options{})
		ctx, conn := dial(t, server)
		if err := conn.Write(ctx, websocket.MessageText, []byte(message)); err != nil {
			t.Fatal(err)
		}
		if _, _, err := conn.Read(ctx); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		await(ctx, t, "the page to be forgotten", func() bool { return !v.Watched() })
	}
}

// The page reads nothing, yet keeps asking for frames, which are far larger than a socket's buffers.
func TestAPageThatStopsReadingDoesNotHoldUpTheProgram(t *testing.T) {
	v, server := serve(t, Options{})
	ctx, conn := dial(t, server)
	await(ctx, t, "the page", v.Watched)
	w := phys2.NewWorld(phys2.WorldDef{})
	w.AddParticleSystem(phys2.ParticleSystemDef{}).Emit(phys2.EmitterDef{Burst: 100_000, Radius: 1})
	painted := 0
	look := Look2D{Particles: func(phys2.ParticleSystem) ParticlePaint { painted++; return ParticlePaint{} }}
	const frames = 300
	for range frames {
		if err := conn.Write(ctx, websocket.MessageText, []byte(`{"kind":"drawn","camera":{"reach":1}}`)); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Millisecond)
		v.Show2D(w, look)
	}
	if painted == 0 || painted > frames/2 || !v.Watched() {
		t.Errorf("%d of %d frames were made; watched: %v", painted, frames, v.Watched())
	}
}

func TestAPageTooManyIsToldToWait(t *testing.T) {
	v, server := serve(t, Options{})
	for range maxPages {
		v.join()
	}
	ctx, conn := dial(t, server)
	if _, _, err := conn.Read(ctx); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Errorf("got %v", err)
	}
}
