//carom:derive

// Package snapshot writes a world as bytes and reads it back: see docs/rollback.md.
//
// A snapshot has two sections. The state is made of this package's records, whose stored names are a released format.
// The caches follow the engine's own types, and only the release that wrote them is sure to use them.
package snapshot

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/envelope"
	"github.com/carom-physics/carom/internal/layout"
)

// Format is the envelope of a snapshot.
var Format = envelope.Format{Name: "3D snapshot", Magic: [8]byte([]byte("\x89Carom3D")), Version: 1, Sections: 2}

// StateLayout encodes the state of the latest format version.
var StateLayout = sync.OnceValue(layout.NewNamedPlan[State])

// readers has one for the state of each format version. That of an older version migrates what it reads.
var readers = [...]func(data []byte, into *State) error{
	1: func(data []byte, into *State) error { return StateLayout().Read(data, into) },
}

// cacheEdition must rise in a release that gives a cache another meaning. One that changes their layout needs nothing.
const cacheEdition = 1

// CacheMark begins the caches, and tells whether they are this release's.
var CacheMark = sync.OnceValue(func() []byte {
	return binary.LittleEndian.AppendUint64(nil, sim.Layout().Fingerprint()+cacheEdition)
})

// Options say what a snapshot leaves out.
type Options struct {
	Known         *Library
	WithoutCaches bool
}

// Append appends a snapshot of a world, which it only reads.
func (o Options) Append(to []byte, s *sim.Sim) []byte {
	state := func(to []byte) []byte { return appendState(to, s, o.Known) }
	if o.WithoutCaches {
		return Format.Append(to, state, envelope.Bytes(nil))
	}
	return Format.Append(to, state, func(to []byte) []byte { return appendCaches(to, s) })
}

func appendState(to []byte, s *sim.Sim, known *Library) []byte {
	return StateLayout().Append(to, capture(s, &catalog{known: known}))
}

func appendCaches(to []byte, s *sim.Sim) []byte {
	var tidied sim.Sim
	s.Broad.Refit() // or a query could do so during the copy
	sim.Layout().Copy(&tidied, s)
	tidied.Solver.ClearUnusedLanes()
	return sim.Layout().Append(append(to, CacheMark()...), &tidied)
}

// ReadState returns the state of a snapshot of any format version, as the latest has it. Its values have yet to be checked.
func ReadState(data []byte) (*State, error) {
	state, _, err := open(data)
	return state, err
}

func open(data []byte) (state *State, sections [][]byte, err error) {
	version, sections, err := Format.Open(data)
	if err != nil {
		return nil, nil, err
	}
	state = new(State)
	if err := readers[version](sections[0], state); err != nil {
		return nil, nil, fmt.Errorf("the snapshot is invalid: %w", err)
	}
	return state, sections, nil
}

// Read returns a new world from data that may come from anywhere, and why it is without the snapshot's caches if it is.
func Read(data []byte, rules *Rules, known *Library) (s *sim.Sim, dropped, err error) {
	state, sections, err := open(data)
	if err != nil {
		return nil, nil, err
	}
	known, err = named(state.Geometries, known)
	if _, missing := errors.AsType[*MissingError](err); missing {
		return nil, nil, fmt.Errorf("the snapshot %w", err)
	}
	if err == nil {
		s, err = state.build(rules, known)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the snapshot is invalid: %w", err)
	}
	if len(sections[1]) == 0 {
		state.keepEventsPaired(s)
		return s, errors.New("they were left out"), nil
	}
	dropped = takeCaches(s, sections[1], sections[0], known)
	if dropped != nil {
		s, _ = state.build(rules, known) // it worked before, and the first may hold half of the caches
		state.keepEventsPaired(s)
	}
	return s, dropped, nil
}

// takeCaches reads caches into a world that was built from their state. After an error the world is of no use.
func takeCaches(s *sim.Sim, caches, state []byte, known *Library) (err error) {
	caches, ours := bytes.CutPrefix(caches, CacheMark())
	if !ours {
		return errors.New("they are from another release")
	}
	if err := sim.Layout().Read(caches, s); err != nil {
		return err
	}
	defer func() { // the audit follows indices without first checking their range
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	s.Audit()
	if !bytes.Equal(appendState(nil, s, known), state) {
		return errors.New("they contradict the state")
	}
	return nil
}

// keepEventsPaired is for a world that has lost its contacts. Visits go on, and touches end.
func (state *State) keepEventsPaired(s *sim.Sim) {
	for _, e := range state.PendingTouches {
		s.Events.Touches.Add(e.get())
	}
	for _, e := range state.Touches {
		s.Events.Touches.Add(Event{e.A, e.B, false}.get())
	}
	for _, e := range state.PendingVisits {
		s.Events.Visits.Add(e.get())
	}
	for _, e := range state.Visits {
		s.Contacts.ResumeVisit(e.get().A.Index, e.get().B.Index)
	}
}
