package main

import (
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"
)

// logLength is how many entries come between two snapshots, and so the most that a new owner replays.
const logLength = 2 * hertz

// A note goes from a player's node to the room's owner. One with only a Guest says that the player is still there.
type note struct {
	Guest  string
	Join   string `json:",omitempty"` // the subject for the answer
	Ticket string `json:",omitempty"`
	Move   *move  `json:",omitempty"`
	Leave  bool   `json:",omitempty"`
}

// An answer is the owner's to a note that asks to join. Its Seat is -1 if the room is full.
type answer struct {
	Welcome   welcome
	Returning bool
	Sequence  uint64 // of the last entry that the welcome covers
}

// An owner runs a room under a lease. It tells nobody of a change before the log has it.
type owner struct {
	*room
	lease   *lease
	written int // entries since the last snapshot
}

// run plays until the room is empty, the node stops or a write fails. A write that failed may yet have been stored, so
// only the log knows the room then: the owner gives up, and the next one reads it.
func (o *owner) run(inbox <-chan *nats.Msg, clock <-chan time.Time, stop <-chan struct{}) error {
	renewals, seconds := time.Tick(o.lease.term/3), time.Tick(time.Second)
	err := o.save()
	for over := false; err == nil; {
		if over {
			return o.lease.erase()
		}
		select {
		case <-clock:
			err = o.record(o.tick())
		case m := <-inbox:
			var n note
			if json.Unmarshal(m.Data, &n) == nil {
				err = o.hear(n)
				over = n.Leave && o.players == roster{}
			}
		case <-seconds:
			if o.age() {
				err = o.record(entry{Players: &o.players})
			}
			over = o.players == roster{} && len(inbox) == 0
		case <-renewals:
			err = o.lease.renew()
		case <-stop:
			return o.save() // spares the next owner the replay
		}
	}
	return err
}

func (o *owner) save() error {
	o.written = 0
	return o.lease.write(o.snapshot())
}

func (o *owner) record(e entry) error {
	o.written++
	if err := o.lease.write(e); err != nil || o.written < logLength {
		return err
	}
	return o.save()
}

func (o *owner) hear(n note) error {
	if n.Join != "" {
		return o.admit(n)
	}
	seat := o.players.seatOf(n.Guest)
	if seat < 0 {
		return nil
	}
	o.players[seat].unheard = 0
	if n.Move != nil {
		o.take(o.players[seat], *n.Move)
	}
	if n.Leave {
		o.players[seat] = nil
		return o.record(entry{Players: &o.players})
	}
	return nil
}

func (o *owner) admit(n note) error {
	var a answer
	a.Welcome.Seat, a.Returning = o.join(n.Guest, n.Ticket)
	if a.Welcome.Seat >= 0 {
		if err := o.record(entry{Players: &o.players}); err != nil {
			return err
		}
		a.Welcome.Snapshot, a.Sequence = o.world.Snapshot(nil), o.lease.last
	}
	return publish(o.lease.nats, n.Join, a)
}

func publish(conn *nats.Conn, subject string, message any) error {
	data, err := json.Marshal(message)
	if err != nil {
		return err
	}
	return conn.Publish(subject, data)
}
