package main

import (
	"errors"
	"slices"

	"github.com/carom-physics/carom/phys3"
)

const (
	// horizon, in ticks, is how far ahead a player may send moves, and how far behind it may fall.
	horizon = 2 * hertz
	// grace, in seconds, is how long a seat is kept for a player who is not heard of.
	grace = 15
)

// A room is one game. Its world is the truth: it never waits for a player, and never rolls back.
type room struct {
	world   *phys3.World
	players roster
}

// A roster has nil for a free seat.
type roster [seats]*player

type player struct {
	Guest  string // names its present connection
	Ticket string // lets it return on another; may be empty
	Input  input  // the latest, which stands until another is due

	moves   map[int]input // by tick
	unheard int           // seconds
}

// An entry of a room's log is a tick, a new roster, or a snapshot with its roster.
type entry struct {
	Lease    uint64  // names the lease under which it was written; later ones are greater
	Frame    *frame  `json:",omitempty"`
	Players  *roster `json:",omitempty"`
	Snapshot []byte  `json:",omitempty"`
	Hash     uint64  `json:",omitempty"` // of the snapshot's world
}

var errDiffers = errors.New("the world differs from its log: do all nodes run the same release?")

// seatOf returns a guest's seat, or -1.
func (r *roster) seatOf(guest string) int {
	return slices.IndexFunc(r[:], func(p *player) bool { return p != nil && p.Guest == guest })
}

// join gives a guest the seat that it or its ticket has, or else a free one. The seat is -1 if the room is full.
func (r *room) join(guest, ticket string) (seat int, returning bool) {
	for seat, p := range r.players {
		if p != nil && (p.Guest == guest || ticket != "" && p.Ticket == ticket) {
			p.Guest, p.unheard = guest, 0
			return seat, true
		}
	}
	seat = slices.Index(r.players[:], nil)
	if seat >= 0 {
		r.players[seat] = &player{Guest: guest, Ticket: ticket, moves: map[int]input{}}
	}
	return seat, false
}

// take keeps a move until its tick. Moves may come in any order; one that is late is lost.
func (r *room) take(p *player, m move) {
	if now := r.world.Stats().Steps; m.Tick >= now && m.Tick < now+horizon {
		p.moves[m.Tick] = m.Input
	}
}

// age counts a second, frees the seats whose grace is over, and reports whether there were any.
func (r *room) age() (freed bool) {
	for seat, p := range r.players {
		if p == nil {
			continue
		}
		p.unheard++
		if p.unheard > grace {
			r.players[seat], freed = nil, true
		}
	}
	return freed
}

func (r *room) tick() entry {
	var f frame
	now := r.world.Stats().Steps
	for seat, p := range r.players {
		if p == nil {
			continue
		}
		if in, ok := p.moves[now]; ok {
			p.Input = in
			delete(p.moves, now)
		}
		f.Inputs[seat] = p.Input
	}
	advance(r.world, f.Inputs)
	f.Hash = r.world.Hash()
	return entry{Frame: &f}
}

func (r *room) snapshot() entry {
	return entry{Players: &r.players, Snapshot: r.world.Snapshot(nil), Hash: r.world.Hash()}
}

// replay does what the writer of an entry did. The room has no world until it meets a snapshot.
func (r *room) replay(e entry) error {
	if e.Snapshot != nil {
		w := phys3.NewWorld(phys3.WorldDef{})
		if err := w.Restore(e.Snapshot); err != nil {
			return err
		}
		if w.Hash() != e.Hash {
			return errDiffers
		}
		r.world = w
	}
	if r.world == nil {
		return nil
	}
	if e.Players != nil {
		r.players = *e.Players
		for _, p := range r.players {
			if p != nil {
				p.moves = map[int]input{}
			}
		}
	}
	if e.Frame != nil {
		for seat, p := range r.players {
			if p != nil {
				p.Input = e.Frame.Inputs[seat]
			}
		}
		if *r.tick().Frame != *e.Frame {
			return errDiffers
		}
	}
	return nil
}
