package main

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/carom-physics/carom/view"
)

const maxRooms = 1000

// A server opens a room for the first player who names it, and closes it behind the last.
// Each room has a world and a goroutine of its own, and worlds share nothing.
type server struct {
	http.ServeMux
	watched string
	viewer  *view.Viewer
	clock   func(room string) <-chan time.Time

	mu    sync.Mutex
	rooms map[string]*openRoom
}

type openRoom struct {
	room
	guests int
	closed chan struct{}
}

func newServer(watched string) *server {
	s := &server{watched: watched, viewer: view.New(view.Options{}), rooms: map[string]*openRoom{}}
	s.clock = func(string) <-chan time.Time { return time.Tick(time.Second / hertz) }
	s.HandleFunc("GET /rooms/{name}", s.play)
	s.Handle("/watch/", s.viewer)
	return s
}

// enter returns the room of a name, or nil if there are too many. Exit must follow.
func (s *server) enter(name string) *room {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	if r == nil {
		if len(s.rooms) == maxRooms {
			return nil
		}
		r = &openRoom{room: room{world: newArena()}, closed: make(chan struct{})}
		s.rooms[name] = r
		if name == s.watched {
			r.viewer = s.viewer
		}
		go r.run(s.clock(name))
	}
	r.guests++
	return &r.room
}

func (s *server) exit(name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[name]
	r.guests--
	if r.guests == 0 {
		r.closed <- struct{}{} // waits for its last tick, so that the viewer is free
		delete(s.rooms, name)
	}
}

func (r *openRoom) run(clock <-chan time.Time) {
	for {
		select {
		case <-clock:
			r.tick()
		case <-r.closed:
			return
		}
	}
}

// play serves one player for as long as it stays.
func (s *server) play(w http.ResponseWriter, request *http.Request) {
	name := request.PathValue("name")
	r := s.enter(name)
	if r == nil {
		http.Error(w, "the server is full", http.StatusServiceUnavailable)
		return
	}
	defer s.exit(name)
	p, hello := r.join()
	if p == nil {
		http.Error(w, "the room is full", http.StatusConflict)
		return
	}
	defer r.leave(p)
	conn, err := websocket.Accept(w, request, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()

	ctx, hangUp := context.WithCancel(request.Context())
	defer hangUp()
	go func() {
		defer hangUp()
		for m := (move{}); wsjson.Read(ctx, conn, &m) == nil; m = (move{}) {
			r.take(p, m)
		}
	}()
	for open := send(ctx, conn, hello) == nil; open; {
		select {
		case f, keepingUp := <-p.frames:
			open = keepingUp && send(ctx, conn, f) == nil
		case <-ctx.Done():
			return
		}
	}
}

func send(ctx context.Context, conn *websocket.Conn, message any) error {
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	return wsjson.Write(ctx, conn, message)
}
