package main

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// takeOver does what a node does before it runs the room "a".
func takeOver(t *testing.T, s *store) *owner {
	t.Helper()
	l, err := s.acquire(keyOf("a"), "test")
	must(t, err)
	r, err := l.read()
	must(t, err)
	o := &owner{room: r, lease: l}
	must(t, o.save())
	return o
}

func TestJetStreamRefusesAnOldOwnerWhoseClockIsWrong(t *testing.T) {
	s := embedded(t)()
	old := takeOver(t, s)
	if _, err := s.acquire(keyOf("a"), "test"); !errors.Is(err, jetstream.ErrKeyExists) {
		t.Errorf("taking a lease that is held gives %v", err)
	}
	must(t, s.leases.Delete(t.Context(), keyOf("a"))) // as if it expired, though its holder thinks that it has an hour left
	next := takeOver(t, s)
	for what, err := range map[string]error{
		"a tick": old.record(old.tick()), "a snapshot": old.save(), "an erasure": old.lease.erase(),
		"a renewal": old.lease.renew(), "a release": old.lease.release(),
	} {
		if err == nil || !strings.Contains(err.Error(), "wrong last sequence") {
			t.Errorf("%s gives %v", what, err)
		}
	}
	must(t, next.record(next.tick()))
	must(t, next.lease.renew())
	if count := s.entries(t, "a"); count != 2 {
		t.Errorf("the log has %d entries", count)
	}
}

func TestAnOwnerSendsNothingAfterItsTermThoughNobodyTookOver(t *testing.T) {
	s := embedded(t)()
	o := takeOver(t, s)
	o.lease.until = time.Now()
	for _, err := range []error{o.record(o.tick()), o.lease.renew(), o.lease.erase(), o.lease.release()} {
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a write gives %v", err)
		}
	}
	if count := s.entries(t, "a"); count != 1 {
		t.Errorf("the log has %d entries", count)
	}
}

func TestALogGivesBackTheWorldTheSeatsAndTheStandingInputs(t *testing.T) {
	s := embedded(t)()
	o := takeOver(t, s)
	must(t, o.admit(note{Guest: "guest", Ticket: "ticket", Join: "nobody"}))
	o.take(o.players[0], move{Tick: 3, Input: input{X: -80}})
	for tick := range logLength + 10 {
		if tick == logLength+3 { // after the snapshot
			o.take(o.players[0], move{Tick: tick, Input: input{Z: 9}})
		}
		must(t, o.record(o.tick()))
	}
	resumed := s.logged(t, "a")
	if seat, returning := resumed.join("again", "ticket"); seat != 0 || !returning {
		t.Errorf("the ticket gives seat %d, and is known: %t", seat, returning)
	}
	if got, want := *resumed.tick().Frame, *o.tick().Frame; got != want || got.Inputs[0].Z != 9 {
		t.Errorf("the next tick is %v, and not %v", got, want)
	}
}

func TestALogThatReplaysToAnotherHashIsRefused(t *testing.T) {
	r := room{world: newArena()}
	snapshot, tick := r.snapshot(), r.tick()
	tick.Frame.Hash++
	must(t, r.replay(snapshot))
	snapshot.Hash++
	for _, e := range []entry{tick, snapshot} {
		if err := r.replay(e); !errors.Is(err, errDiffers) {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestNodesMustAgreeOnTheTerm(t *testing.T) {
	dial, stop, err := embedNATS()
	must(t, err)
	defer stop()
	s, err := openStore(t.Context(), "", storeOptions{term: time.Hour, storage: jetstream.MemoryStorage}, dial)
	must(t, err)
	defer s.nats.Close()
	_, err = openStore(t.Context(), "", storeOptions{term: time.Second, storage: jetstream.MemoryStorage}, dial)
	if err == nil || !strings.Contains(err.Error(), "the same -lease") {
		t.Errorf("the error is %v", err)
	}
}
