package main

import (
	"math/rand/v2"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/carom-physics/carom/phys3"
)

// A fixture is a server on loopback whose rooms, "a" and "b", tick when they are told to.
type fixture struct {
	*server
	url    string
	clocks map[string]chan time.Time
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	f := &fixture{server: newServer("a"), clocks: map[string]chan time.Time{"a": make(chan time.Time), "b": make(chan time.Time)}}
	f.clock = func(room string) <-chan time.Time { return f.clocks[room] }
	web := httptest.NewServer(f)
	t.Cleanup(web.Close)
	f.url = web.URL
	return f
}

func (f *fixture) join(t *testing.T, room string) *client {
	t.Helper()
	c, err := join(t.Context(), f.url+"/rooms/"+room)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(c.leave)
	return c
}

// truth returns the tick and the hash of a room's world.
func (f *fixture) truth(name string) (tick int, hash uint64) {
	r := f.enter(name)
	defer f.exit(name)
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.world.Stats().Steps, r.world.Hash()
}

// A laggard is a bot whose moves are held up, each for a time of its own.
type laggard struct {
	*client
	room  string
	input input
	held  map[int][]move // by the tick in which they are sent
}

func TestClientsEndWithTheServersHashThoughMovesAreDelayedAndReordered(t *testing.T) {
	const ticks, longestDelay = 180, lead + 3 // so that some come too late
	f, random := newFixture(t), rand.New(rand.NewPCG(1, 2))
	var bots []*laggard
	add := func(room string) {
		bots = append(bots, &laggard{client: f.join(t, room), room: room, held: map[int][]move{}})
	}
	add("a")
	add("a")
	add("b")
	for tick := range ticks {
		if tick == ticks/2 {
			add("a") // into a game that is under way
		}
		for _, clock := range f.clocks {
			clock <- time.Time{}
		}
		for _, b := range bots {
			b.input = whim(b.input, random.IntN)
			m, err := b.update(t.Context(), b.input)
			due := tick + random.IntN(longestDelay)
			b.held[due] = append(b.held[due], m)
			for _, m := range b.held[tick] {
				if err == nil {
					err = send(t.Context(), b.conn, m)
				}
			}
			if err != nil {
				t.Fatal(err)
			}
		}
	}

	for n, b := range bots {
		b.world.Rollback(&b.guesses[b.confirmed%lead].before)
		if tick, hash := f.truth(b.room); b.now() != tick || tick != ticks || b.world.Hash() != hash {
			t.Errorf("bot %d has the hash %x at tick %d, and the server %x at %d", n, b.world.Hash(), b.now(), hash, tick)
		}
		if b.rollbacks == 0 || b.rollbacks == ticks {
			t.Errorf("bot %d rolled back in %d ticks of %d", n, b.rollbacks, ticks)
		}
	}
	idle := newArena()
	for range ticks {
		advance(idle, [seats]input{})
	}
	if a, b := bots[0].world.Hash(), bots[2].world.Hash(); a == b || a == idle.Hash() || b == idle.Hash() {
		t.Error("the moves did not reach their own rooms")
	}
}

func TestAClientNoticesAWorldThatDiffers(t *testing.T) {
	f := newFixture(t)
	c := f.join(t, "b")
	r := f.enter("b")
	defer f.exit("b")
	r.mu.Lock()
	r.world.AddBody(phys3.BodyDef{})
	r.mu.Unlock()
	f.clocks["b"] <- time.Time{}
	if _, err := c.update(t.Context(), input{}); err == nil || !strings.Contains(err.Error(), "differs") {
		t.Errorf("the error is %v", err)
	}
}

func TestAFullRoomTurnsAPlayerAway(t *testing.T) {
	f := newFixture(t)
	for range seats {
		f.join(t, "b")
	}
	if _, err := join(t.Context(), f.url+"/rooms/b"); err == nil || !strings.Contains(err.Error(), "409") {
		t.Errorf("the error is %v", err)
	}
}

func TestARoomDropsStrayMovesAndAPlayerWhoFallsBehind(t *testing.T) {
	r := room{world: newArena()}
	p, _ := r.join()
	r.tick()
	r.take(p, move{Tick: 0})
	r.take(p, move{Tick: 1 + horizon})
	for range horizon {
		r.tick()
	}
	if len(p.moves) > 0 || r.players[p.seat] != nil {
		t.Errorf("%d moves are kept, and the seat holds %v", len(p.moves), r.players[p.seat])
	}
}

func TestTheViewerShowsTheWatchedRoom(t *testing.T) {
	f := newFixture(t)
	f.enter("a")
	defer f.exit("a")
	page, _, err := websocket.Dial(t.Context(), f.url+"/watch/socket", nil) //nolint:bodyclose // Dial closes it
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = page.CloseNow() }()
	page.SetReadLimit(-1)
	shown := make(chan error)
	go func() {
		kind, _, err := page.Read(t.Context())
		for ; err == nil && kind != websocket.MessageBinary; kind, _, err = page.Read(t.Context()) {
		}
		shown <- err
	}()
	for {
		select {
		case f.clocks["a"] <- time.Time{}:
		case err := <-shown:
			if err != nil {
				t.Error(err)
			}
			return
		}
	}
}
