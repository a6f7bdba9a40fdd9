//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	natsd "github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// A cluster is three nodes on loopback, with a room and two bots for each, and a record of all that they write and see.
type cluster struct {
	*store
	nodes []*process
	bots  []*witness

	mu      sync.Mutex
	written map[string][]entry // by feed
}

// A witness is a bot that remembers what the server told it.
type witness struct {
	room  string
	seen  []sight
	ended error
}

type sight struct {
	frame
	tick, seat int
	welcome    bool // which has a hash but no inputs
}

func newCluster(t *testing.T, term time.Duration) *cluster {
	t.Helper()
	t.Parallel()
	broker, err := natsd.NewServer(&natsd.Options{Host: "127.0.0.1", Port: natsd.RANDOM_PORT, NoSigs: true, JetStream: true, StoreDir: t.TempDir()})
	must(t, err)
	broker.Start()
	t.Cleanup(broker.Shutdown)
	if !broker.ReadyForConnections(time.Minute) {
		t.Fatal("NATS did not start")
	}
	c := &cluster{written: map[string][]entry{}}
	c.store, err = openStore(t.Context(), broker.ClientURL(), storeOptions{term: term, replicas: 1, storage: jetstream.FileStorage})
	must(t, err)
	t.Cleanup(c.nats.Close)
	_, err = c.nats.Subscribe("carom.feed.>", func(m *nats.Msg) {
		var e entry
		_ = json.Unmarshal(m.Data, &e) // an entry that is left empty fails the audit
		c.mu.Lock()
		defer c.mu.Unlock()
		c.written[m.Subject] = append(c.written[m.Subject], e)
	})
	must(t, err)
	must(t, c.nats.Flush())
	for range 3 {
		c.nodes = append(c.nodes, start(t, "-nats", broker.ClientURL(), "-lease", term.String(), "-rooms", "0"))
	}
	// Room 0 has both bots on the node that opens it, and the others have one there and one on the next.
	for _, place := range [][2]int{{0, 0}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 0}} {
		c.addBot(t, fmt.Sprint(place[0]), place[1])
	}
	c.playOn(t)
	return c
}

func (c *cluster) addBot(t *testing.T, room string, node int) {
	t.Helper()
	var urls []string
	for n := range c.nodes {
		urls = append(urls, "ws://"+c.nodes[(node+n)%len(c.nodes)].address+"/rooms/"+room)
	}
	bot, err := join(t.Context(), urls...)
	must(t, err)
	bot.patience = 2 * time.Second
	w, random := &witness{room: room}, rand.New(rand.NewPCG(uint64(len(c.bots)), 0))
	c.bots = append(c.bots, w)
	go func() {
		defer func() { _ = bot.conn.CloseNow() }()
		var err error
		for in := (input{X: 100}); err == nil && t.Context().Err() == nil; in = whim(in, random.IntN) {
			conn := bot.conn
			err = bot.step(t.Context(), in)
			c.mu.Lock()
			w.ended = err
			if err == nil {
				w.seen = append(w.seen, sight{frame: bot.latest, tick: bot.confirmed, seat: bot.seat, welcome: bot.conn != conn})
			}
			c.mu.Unlock()
		}
	}()
}

// playOn waits until each bot has had an input of its own acknowledged in a second's worth of further frames.
func (c *cluster) playOn(t *testing.T) {
	t.Helper()
	counts := func() (all []int) {
		c.mu.Lock()
		defer c.mu.Unlock()
		for n, w := range c.bots {
			if w.ended != nil {
				t.Fatalf("bot %d: %v", n, w.ended)
			}
			count := 0
			for _, s := range w.seen {
				if s.Inputs[s.seat] != (input{}) {
					count++
				}
			}
			all = append(all, count)
		}
		return all
	}
	for n, before := range counts() {
		waitUntil(t, fmt.Sprint("bot ", n, " plays on"), func() bool { return counts()[n] > before+hertz })
	}
}

// ownerOf returns the node that holds a room's lease, or nil.
func (c *cluster) ownerOf(t *testing.T, room string) *process {
	held, err := c.leases.Get(t.Context(), keyOf(room))
	for _, p := range c.nodes {
		if err == nil && strings.HasSuffix(string(held.Value()), fmt.Sprint("/", p.Process.Pid)) {
			return p
		}
	}
	return nil
}

// signal sends one to the owner of a room, and waits until other nodes own all rooms and all bots play on.
func (c *cluster) signal(t *testing.T, room string, signal os.Signal) (victim *process) {
	t.Helper()
	waitUntil(t, "the room has an owner", func() bool {
		victim = c.ownerOf(t, room)
		return victim != nil
	})
	must(t, victim.Process.Signal(signal))
	for _, w := range c.bots {
		waitUntil(t, "another node owns room "+w.room, func() bool {
			owner := c.ownerOf(t, w.room)
			return owner != nil && owner != victim
		})
	}
	c.playOn(t)
	return victim
}

// audit plays each room again from its first tick, with no snapshot. All that any node wrote or any bot saw must agree with that.
func (c *cluster) audit(t *testing.T) {
	t.Helper()
	for n, w := range c.bots {
		c.mu.Lock()
		seen := w.seen
		c.mu.Unlock()
		var truth []frame
		waitUntil(t, "the record has all that the bot saw", func() bool {
			truth = c.history(t, w.room)
			return len(truth) > seen[len(seen)-1].tick
		})
		for i, s := range seen {
			if want := truth[s.tick]; s.Hash != want.Hash || !s.welcome && s.Inputs != want.Inputs {
				t.Fatalf("bot %d saw %v, and the room's history has %v", n, s, want)
			}
			if last := seen[max(i-1, 0)]; s.seat != last.seat || s.tick < last.tick {
				t.Fatalf("bot %d saw %v after %v", n, s, last)
			}
		}
	}
}

// history returns a room's frames, each at the count of ticks that it completes.
func (c *cluster) history(t *testing.T, room string) []frame {
	t.Helper()
	c.mu.Lock()
	written := c.written[feedOf(keyOf(room))]
	c.mu.Unlock()
	w, lease := newArena(), uint64(1)
	frames := []frame{{Hash: w.Hash()}}
	for _, e := range written {
		if e.Lease < lease {
			t.Fatalf("room %s has an entry of lease %d after one of %d", room, e.Lease, lease)
		}
		lease = e.Lease
		if e.Frame != nil {
			advance(w, e.Frame.Inputs)
			frames = append(frames, *e.Frame)
		}
		if frames[len(frames)-1].Hash != w.Hash() || e.Snapshot != nil && e.Hash != w.Hash() {
			t.Fatalf("room %s parts from its history at tick %d", room, w.Stats().Steps)
		}
	}
	return frames
}

func TestEveryRoomGoesOnWhenANodeIsKilled(t *testing.T) {
	c := newCluster(t, 2*time.Second)
	c.signal(t, "0", syscall.SIGKILL)
	c.audit(t)
}

func TestANodeThatIsPausedPastItsLeaseWritesNothingMore(t *testing.T) {
	c := newCluster(t, 2*time.Second)
	paused := c.signal(t, "2", syscall.SIGSTOP)
	must(t, paused.Process.Signal(syscall.SIGCONT))
	waitUntil(t, "it gives up the room", func() bool { return paused.hasSaid(`room "2": gave it up`) })
	c.playOn(t)
	c.audit(t)
}

func TestANodeThatStopsHandsItsRoomsOverWithoutWaitingForTheLease(t *testing.T) {
	c := newCluster(t, time.Hour)
	must(t, c.signal(t, "0", syscall.SIGTERM).Wait())
	c.audit(t)
}
