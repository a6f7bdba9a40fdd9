package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/carom-physics/carom/view"
)

const maxRooms = 1000 // that a node owns or has players in

// A server is one node. It serves the players who come to it, whichever node owns their rooms, and it takes over those
// of their rooms that have no owner. Each room that it owns has a world and a goroutine, and worlds share nothing.
type server struct {
	http.ServeMux
	*store
	name    string
	clock   func(key string) <-chan time.Time
	running context.Context
	cancel  context.CancelFunc
	owners  sync.WaitGroup

	mu    sync.Mutex
	users map[string]int  // by a room's key: its players here, and its owner if that is here
	owned map[string]bool // or being claimed
}

func newServer(shared *store, watched string) (*server, error) {
	host, _ := os.Hostname() // the name is only for people to read
	s := &server{store: shared, name: fmt.Sprint(host, "/", os.Getpid()), users: map[string]int{}, owned: map[string]bool{}}
	s.running, s.cancel = context.WithCancel(context.Background())
	s.clock = func(string) <-chan time.Time { return time.Tick(time.Second / hertz) }
	s.HandleFunc("GET /rooms/{name}", s.play)
	return s, s.watch(watched)
}

// stop hangs up on the players, and returns once other nodes can take the rooms.
func (s *server) stop() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.owners.Wait()
	s.nats.Close()
}

// watch shows a room in the viewer. It replays the feed, so it works on any node.
func (s *server) watch(name string) error {
	viewer, shown := view.New(view.Options{}), room{}
	s.Handle("/watch/", viewer)
	_, err := s.nats.Subscribe(feedOf(keyOf(name)), func(m *nats.Msg) {
		var e entry
		err := json.Unmarshal(m.Data, &e)
		if e.Snapshot != nil && shown.world != nil && shown.world.Hash() == e.Hash {
			e.Snapshot = nil // it has that world already
		}
		if err != nil || shown.replay(e) != nil {
			shown = room{} // until the next snapshot
		}
		if shown.world != nil {
			viewer.Show3D(shown.world, view.Look3D{})
		}
	})
	return err
}

// enter counts a user of a room, unless there are too many rooms. Exit must follow.
func (s *server) enter(key string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users[key] == 0 && len(s.users) == maxRooms {
		return false
	}
	s.users[key]++
	return true
}

func (s *server) exit(key string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.users[key]--
	if s.users[key] == 0 {
		delete(s.users, key)
	}
}

// claim makes this node the owner of a room that it has entered, if the room has none.
func (s *server) claim(name string) {
	key := keyOf(name)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.owned[key] || s.running.Err() != nil || !s.nats.IsConnected() {
		return
	}
	// The inbox opens first, so that the note of the player who caused the claim is waiting when the room starts.
	inbox := make(chan *nats.Msg, seats*moveRate)
	subscription, err := s.nats.ChanSubscribe(inboxOf(key), inbox)
	if err != nil {
		return // NATS is closed
	}
	s.owned[key] = true
	s.users[key]++
	s.owners.Go(func() {
		if err := s.own(key, inbox); err != nil {
			log.Printf("room %.80q: %v", name, err)
		}
		_ = subscription.Unsubscribe()
		s.mu.Lock()
		delete(s.owned, key)
		s.mu.Unlock()
		s.exit(key)
	})
}

func (s *server) own(key string, inbox <-chan *nats.Msg) error {
	l, err := s.acquire(key, s.name)
	if errors.Is(err, jetstream.ErrKeyExists) || errors.Is(err, jetstream.ErrKeyRevisionMismatch) {
		return nil
	} else if err != nil {
		return fmt.Errorf("taking its lease: %w", err)
	}
	r, err := l.read()
	if err != nil {
		return fmt.Errorf("reading its log: %w", err) // the lease is left to expire, or this would repeat at once
	}
	o := owner{room: r, lease: l}
	if err := o.run(inbox, s.clock(key), s.running.Done()); err != nil {
		_ = l.release() // it may be lost already
		return fmt.Errorf("gave it up: %w", err)
	}
	return l.release()
}
