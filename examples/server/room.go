package main

import (
	"slices"
	"sync"

	"github.com/carom-physics/carom/phys3"
	"github.com/carom-physics/carom/view"
)

// horizon, in ticks, is how far ahead a player may send moves, and how far behind it may fall.
const horizon = 2 * hertz

// A room is one game. Its world is the truth: it never waits for a player, and never rolls back.
type room struct {
	viewer *view.Viewer // of the room that is watched, or nil

	mu      sync.Mutex
	world   *phys3.World
	players [seats]*player
}

type player struct {
	seat   int
	moves  map[int]input // by tick
	input  input         // the latest, which stands until another is due
	frames chan frame    // closed if it falls too far behind
}

// join seats a player, or returns nil if the room is full.
func (r *room) join() (*player, welcome) {
	r.mu.Lock()
	defer r.mu.Unlock()
	seat := slices.Index(r.players[:], nil)
	if seat < 0 {
		return nil, welcome{}
	}
	r.players[seat] = &player{seat: seat, moves: map[int]input{}, frames: make(chan frame, horizon)}
	return r.players[seat], welcome{Seat: seat, Snapshot: r.world.Snapshot(nil)}
}

func (r *room) leave(p *player) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.players[p.seat] == p {
		r.players[p.seat] = nil
	}
}

// take keeps a move until its tick. Moves may come in any order; one that is late is lost.
func (r *room) take(p *player, m move) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if now := r.world.Stats().Steps; m.Tick >= now && m.Tick < now+horizon {
		p.moves[m.Tick] = m.Input
	}
}

func (r *room) tick() {
	r.mu.Lock()
	defer r.mu.Unlock()
	var f frame
	now := r.world.Stats().Steps
	for seat, p := range r.players {
		if p == nil {
			continue
		}
		if in, ok := p.moves[now]; ok {
			p.input = in
			delete(p.moves, now)
		}
		f.Inputs[seat] = p.input
	}
	advance(r.world, f.Inputs)
	f.Hash = r.world.Hash()
	for seat, p := range r.players {
		if p != nil && len(p.frames) < horizon {
			p.frames <- f
		} else if p != nil {
			close(p.frames)
			r.players[seat] = nil
		}
	}
	if r.viewer != nil {
		r.viewer.Show3D(r.world, view.Look3D{})
	}
}
