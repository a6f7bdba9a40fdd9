package main

import (
	"net/http/httptest"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/nats-io/nats.go/jetstream"
)

// A fixture is a node on loopback whose rooms tick when they are told to.
type fixture struct {
	*server
	url    string
	clocks sync.Map // by key
}

// embedded returns a way to open stores on one NATS server. Their leases outlast any test.
func embedded(t testing.TB) func() *store {
	t.Helper()
	dial, stop, err := embedNATS()
	must(t, err)
	t.Cleanup(stop)
	return func() *store {
		s, err := openStore(t.Context(), "", storeOptions{term: time.Hour, storage: jetstream.MemoryStorage}, dial)
		must(t, err)
		t.Cleanup(s.nats.Close)
		return s
	}
}

func newFixture(t testing.TB, shared *store) *fixture {
	t.Helper()
	s, err := newServer(shared, "a")
	must(t, err)
	f := &fixture{server: s}
	f.clock = func(key string) <-chan time.Time { return f.clockOf(key) }
	web := httptest.NewServer(f)
	t.Cleanup(web.Close)
	t.Cleanup(f.stop)
	f.url = web.URL
	return f
}

func (f *fixture) clockOf(key string) chan time.Time {
	clock, _ := f.clocks.LoadOrStore(key, make(chan time.Time))
	return clock.(chan time.Time)
}

func (f *fixture) tick(room string) { f.clockOf(keyOf(room)) <- time.Time{} }

func (f *fixture) join(t *testing.T, room string) *client {
	t.Helper()
	c, err := join(t.Context(), f.url+"/rooms/"+url.PathEscape(room))
	must(t, err)
	c.patience = time.Minute
	t.Cleanup(func() { _ = c.conn.CloseNow() })
	return c
}

// dial joins without a ticket.
func (f *fixture) dial(t testing.TB, room string) (conn *websocket.Conn, hello welcome) {
	t.Helper()
	conn, _, err := websocket.Dial(t.Context(), f.url+"/rooms/"+room, nil) //nolint:bodyclose // Dial closes it
	must(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	must(t, wsjson.Read(t.Context(), conn, &hello))
	return conn, hello
}

// logged returns a room as its log has it, without taking its lease.
func (s *store) logged(t *testing.T, name string) *room {
	t.Helper()
	r, err := (&lease{store: s, key: keyOf(name), until: time.Now().Add(time.Hour)}).read()
	must(t, err)
	return r
}

// entries counts those in a room's log.
func (s *store) entries(t *testing.T, name string) uint64 {
	t.Helper()
	key := keyOf(name)
	stream, err := s.js.Stream(t.Context(), "carom_log_"+key[:1]) // Info writes to its stream, so this is another
	must(t, err)
	info, err := stream.Info(t.Context(), jetstream.WithSubjectFilter(logOf(key)))
	must(t, err)
	return info.State.Subjects[logOf(key)]
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func waitUntil(t *testing.T, what string, done func() bool) {
	t.Helper()
	for start := time.Now(); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Fatal("gave up waiting until", what)
		}
	}
}
