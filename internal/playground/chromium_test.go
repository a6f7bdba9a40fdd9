//go:build !purego

package playground

import (
	"context"
	_ "embed"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The window is small because WebGL may run in software. At this width the panel is folded away.
const (
	windowWidth, windowHeight = 480, 400
	// The middle of the part of the window that the camera fills.
	midX, midY = 240, 222

	patience = 30 * time.Second
)

//go:embed testdata/spy.js
var spy string

// startChromium starts a browser for one test and its subtests.
func startChromium(t *testing.T) context.Context {
	t.Helper()
	if testing.Short() {
		t.Skip("drives a browser")
	}
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		if os.Getenv("CI_STRICT") != "" {
			t.Fatalf("CI_STRICT is set, and none of %v is on the PATH", names)
		}
		t.Skipf("the browser tests need one of %v on the PATH", names)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(names[found]), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("use-angle", "swiftshader"), chromedp.Flag("enable-unsafe-swiftshader", true),
	)
	ctx, stop := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	if err := chromedp.Do(ctx, chromedp.Navigate("about:blank")); err != nil {
		t.Fatal(err)
	}
	return ctx
}

// A tab is a page of a running playground. An error on its console fails the test.
type tab struct {
	t      *testing.T
	ctx    context.Context
	ground *Playground
	server *httptest.Server
}

// newTab starts a playground, and opens a tab for it that runs the spy and some scripts before each page's own.
func newTab(browser context.Context, t *testing.T, ground *Playground, scripts ...string) *tab {
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() { ground.Run(t.Context()) })
	return newStillTab(browser, t, ground, scripts...)
}

// newStillTab leaves the playground's frames to the test.
func newStillTab(browser context.Context, t *testing.T, ground *Playground, scripts ...string) *tab {
	var background sync.WaitGroup
	t.Cleanup(background.Wait)
	ctx, closeTab := chromedp.NewContext(browser)
	b := &tab{t, ctx, ground, httptest.NewServer(ground)}
	t.Cleanup(b.server.Close)
	t.Cleanup(closeTab)

	console := chromedp.Console(ctx)
	background.Go(func() {
		for message, err := range console {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleError || message.Type == chromedp.ConsoleWarning && strings.Contains(message.Text, "GL_INVALID") || message.IsException() {
				t.Errorf("on the console: %v", message)
			}
		}
	})
	b.do(chromedp.EmulateViewport(windowWidth, windowHeight))
	for _, script := range append([]string{spy}, scripts...) {
		call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	}
	return b
}

func call[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) booth(title string) *booth {
	return b.ground.booths[slices.IndexFunc(b.ground.booths, func(other *booth) bool { return other.title == title })]
}

// visit opens a showcase's page, and waits until it has drawn a frame.
func visit[S showcase](b *tab, title string) S {
	b.t.Helper()
	booth := b.booth(title)
	b.do(chromedp.Navigate(b.server.URL + b.ground.Path + booth.folder()))
	b.awaitPage(`document.title.endsWith(" · Carom")`)
	return booth.show.(S)
}

// await waits for something to be true of the worlds, which stand still while it looks.
func (b *tab) await(what string, done func() bool) {
	b.t.Helper()
	for start, is := time.Now(), false; !is; time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("gave up waiting for %s", what)
		}
		b.between(func() { is = done() })
	}
}

// between runs a function between two frames.
func (b *tab) between(f func()) {
	b.ground.mu.Lock()
	defer b.ground.mu.Unlock()
	f()
}

// awaitPage waits for an expression to be true in the page.
func (b *tab) awaitPage(expression string) {
	b.t.Helper()
	poll := chromedp.Poll[chromedp.Void](expression, chromedp.WithPollingInterval(20*time.Millisecond), chromedp.WithPollingTimeout(patience))
	if err := chromedp.Do(b.ctx, poll); err != nil {
		b.t.Fatalf("waiting for %s: %v", expression, err)
	}
}

func (b *tab) awaitText(id, part string) {
	b.t.Helper()
	b.awaitPage(fmt.Sprintf(`document.getElementById(%q).checkVisibility() && document.getElementById(%[1]q).textContent.includes(%q)`, id, part))
}

func evaluate[T any](b *tab, expression string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *tab) mouse(event input.DispatchMouseEventType, x, y float64, button chromedp.MouseOption) {
	b.t.Helper()
	b.do(chromedp.MouseEvent(event, x, y, button, chromedp.ClickCount(1)))
}

// holdKey presses a key such as "ArrowUp", and returns the function that lets it go.
func (b *tab) holdKey(code string) (release func()) {
	b.t.Helper()
	send := func(event input.DispatchKeyEventType) {
		call(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: event, Code: code, Key: code})
	}
	send(input.DispatchKeyEventTypeKeyDown)
	return func() { send(input.DispatchKeyEventTypeKeyUp) }
}
