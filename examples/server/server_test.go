package main

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/nats-io/nats.go/jetstream"
)

// A laggard is a bot whose moves are held up, each for a time of its own.
type laggard struct {
	*client
	room  string
	input input
	held  map[int][]move // by the tick in which they are sent
}

func TestClientsEndWithTheServersHashThoughMovesAreDelayedAndReordered(t *testing.T) {
	const ticks, longestDelay = 180, lead + 3 // so that some come too late
	f, random := newFixture(t, embedded(t)()), rand.New(rand.NewPCG(1, 2))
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
		f.tick("a")
		f.tick("b")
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
		truth := f.logged(t, b.room).world
		if tick, hash := truth.Stats().Steps, truth.Hash(); b.now() != tick || tick != ticks || b.world.Hash() != hash {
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
	if count := f.entries(t, "b"); count > 1+logLength {
		t.Errorf("the log has %d entries, and not only a snapshot and what came after", count)
	}
}

func TestAClientNoticesAWorldThatDiffers(t *testing.T) {
	f := newFixture(t, embedded(t)())
	c := f.join(t, "b")
	c.guesses[0].hash++
	f.tick("b")
	if err := c.step(t.Context(), input{}); !errors.Is(err, errOutOfStep) {
		t.Errorf("the error is %v", err)
	}
}

func TestAFullRoomTurnsAPlayerAway(t *testing.T) {
	f := newFixture(t, embedded(t)())
	for range seats {
		f.join(t, "b")
	}
	if _, err := join(t.Context(), f.url+"/rooms/b"); err == nil || !strings.Contains(err.Error(), "409") {
		t.Errorf("the error is %v", err)
	}
}

func TestAFullServerTurnsAwayOnlyNewRooms(t *testing.T) {
	f := newFixture(t, embedded(t)())
	f.join(t, "b")
	for n := range maxRooms - 1 {
		f.enter(fmt.Sprint(n))
	}
	f.join(t, "b")
	if _, err := join(t.Context(), f.url+"/rooms/c"); err == nil || !strings.Contains(err.Error(), "503") {
		t.Errorf("the error is %v", err)
	}
}

func TestARoomMayHaveAnyName(t *testing.T) {
	f := newFixture(t, embedded(t)())
	for _, name := range []string{"a.b", "a.*", ">", "a b\r\n", "\xff部屋", strings.Repeat("long", 5000)} {
		if c := f.join(t, name); c.seat != 0 {
			t.Errorf("the first player of %.20q has seat %d", name, c.seat)
		}
	}
}

func TestARoomClosesBehindItsLastPlayerAndLeavesNothing(t *testing.T) {
	f := newFixture(t, embedded(t)())
	c := f.join(t, "b")
	ticketless, _ := f.dial(t, "b")
	f.tick("b")
	c.leave()
	must(t, ticketless.CloseNow())
	request, err := http.Get(f.url + "/rooms/b?ticket=1") // no WebSocket, and so no player
	must(t, err)
	must(t, request.Body.Close())
	waitUntil(t, "the room closes", func() bool {
		f.mu.Lock()
		defer f.mu.Unlock()
		return len(f.users)+len(f.owned) == 0
	})
	if _, err := f.leases.Get(t.Context(), keyOf("b")); !errors.Is(err, jetstream.ErrKeyNotFound) || f.entries(t, "b") > 0 {
		t.Errorf("the log has %d entries, and reading the lease gives %v", f.entries(t, "b"), err)
	}
	if c := f.join(t, "b"); c.confirmed != 0 {
		t.Errorf("the room opens anew at tick %d", c.confirmed)
	}
}

func TestATicketBringsAPlayerBackToItsSeat(t *testing.T) {
	f := newFixture(t, embedded(t)())
	first, c := f.join(t, "b"), f.join(t, "b")
	first.leave()
	waitUntil(t, "the first seat is free", func() bool { return f.logged(t, "b").players[0] == nil })
	f.tick("b")
	old := c.conn
	must(t, c.connect(t.Context(), c.urls[0], time.Minute))
	var err error
	for err == nil {
		_, _, err = old.Read(t.Context()) // until the node hangs up
	}
	must(t, c.rejoin(t.Context()))
	if c.seat != 1 || c.confirmed != 1 {
		t.Errorf("it has seat %d at tick %d", c.seat, c.confirmed)
	}
}

func TestAPlayerWhoseNodeLivesNoticesNoHandover(t *testing.T) {
	open := embedded(t)
	first, second := newFixture(t, open()), newFixture(t, open())
	first.join(t, "b")
	c := second.join(t, "b")
	conn := c.conn
	play := func(owner *fixture) {
		for range 3 * lead {
			owner.tick("b")
			must(t, c.step(t.Context(), input{X: 50}))
		}
	}
	play(first)
	first.stop()
	play(second)
	if c.conn != conn || c.confirmed != 6*lead {
		t.Errorf("it is at tick %d, and has rejoined: %t", c.confirmed, c.conn != conn)
	}
}

func TestARoomDropsStrayMoves(t *testing.T) {
	r := room{world: newArena()}
	r.join("guest", "")
	r.tick()
	for _, tick := range []int{0, 1, horizon, horizon + 1} {
		r.take(r.players[0], move{Tick: tick})
	}
	if kept := slices.Sorted(maps.Keys(r.players[0].moves)); !slices.Equal(kept, []int{1, horizon}) {
		t.Errorf("it keeps the moves of %v", kept)
	}
}

func TestASeatIsKeptForItsGraceAndNoLonger(t *testing.T) {
	o := owner{room: &room{world: newArena()}}
	o.join("gone", "ticket")
	o.join("heard", "")
	for range grace {
		if o.age() {
			t.Fatal("a seat was freed early")
		}
	}
	must(t, o.hear(note{Guest: "heard"}))
	if !o.age() || o.players[0] != nil || o.players[1] == nil {
		t.Errorf("the seats hold %v", o.players)
	}
}

func TestAPlayerWhoFallsBehindIsDropped(t *testing.T) {
	f := newFixture(t, embedded(t)())
	g := guest{server: f.server, room: "a", key: keyOf("a")}
	unread, err := f.nats.SubscribeSync(feedOf(g.key))
	must(t, err)
	l, err := f.acquire(g.key, "test")
	must(t, err)
	for range horizon + 1 {
		must(t, l.write(entry{Frame: &frame{}}))
	}
	must(t, f.nats.Flush())
	g.passFrames(t.Context(), nil, unread, 0) // returns, and would panic if it sent a frame
	if count, _, _ := unread.Pending(); count > horizon {
		t.Errorf("%d entries are kept for it", count)
	}
}

func TestTheViewerShowsTheWatchedRoom(t *testing.T) {
	f := newFixture(t, embedded(t)())
	f.join(t, "a")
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
		case f.clockOf(keyOf("a")) <- time.Time{}:
		case err := <-shown:
			if err != nil {
				t.Error(err)
			}
			return
		}
	}
}
