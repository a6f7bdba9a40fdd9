//carom:derive

package phys3

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"github.com/carom-physics/carom/internal/envelope"
	"github.com/carom-physics/carom/internal/layout"
)

// A snapshot's sections are the state and the caches.
var snapshotFormat = envelope.Format{
	Name: "3D snapshot", Magic: [8]byte([]byte("\x89Carom3D")), Version: 1, Sections: 2,
}

// cacheEdition must rise in a release that gives a cache another meaning. One that changes their layout needs nothing.
const cacheEdition = 1

// cacheMark begins the caches, and tells whether they are this release's.
var cacheMark = sync.OnceValue(func() []byte {
	return binary.LittleEndian.AppendUint64(nil, worldLayout().Fingerprint()+cacheEdition)
})

var stateLayout = sync.OnceValue(func() *layout.Plan[worldState] {
	return layout.NewPlan[worldState](layout.Rules{
		Named:   true,
		Scratch: map[string]string{"phys3.WorldDef": "Workers", "phys3.EmitterDef": "Body"},
	})
})

// Snapshot appends all of the world to buffer, geometry included, as bytes for a file or the network. They are
// versioned and checksummed, and every platform reads them. It only reads the world.
//
// To rewind a world within one program, [World.Checkpoint] is much faster.
func (w *World) Snapshot(buffer []byte) []byte {
	return snapshotFormat.Append(buffer, w.appendState, w.appendCaches)
}

func (w *World) appendState(to []byte) []byte { return stateLayout().Append(to, w.state()) }

func (w *World) appendCaches(to []byte) []byte {
	var tidied World
	w.broad.Refit() // or a query could do so during the copy
	worldLayout().Copy(&tidied, w)
	tidied.solver.ClearUnusedLanes()
	return worldLayout().Append(append(to, cacheMark()...), &tidied)
}

// Restore makes the world what a [World.Snapshot] holds, but for its Workers. The same calls then give the same
// results, to the bit, events included. IDs name what they named there; handles behave as after [World.Rollback].
//
// The data may come from anywhere. If it is not a sound snapshot, the error says why and the world stays as it was.
//
// A snapshot from another release restores whole, but perhaps without the solver's caches. Each touch then ends and
// begins anew, and [World.Hash] differs from that of the world which was saved.
func (w *World) Restore(data []byte) error {
	restored, _, err := readSnapshot(data)
	if err != nil {
		return fmt.Errorf("phys3: %w", err)
	}
	w.become(restored)
	return nil
}

// readSnapshot returns a new world, and why it is without the snapshot's caches if it is.
func readSnapshot(data []byte) (w *World, dropped, err error) {
	sections, err := snapshotFormat.Open(data)
	if err != nil {
		return nil, nil, err
	}
	var state worldState
	err = stateLayout().Read(sections[0], &state)
	if err == nil {
		w, err = state.build()
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the snapshot is invalid: %w", err)
	}
	dropped = w.takeCaches(sections[1], sections[0])
	if dropped != nil {
		w, _ = state.build() // it worked before, and the first may hold half of the caches
		w.doWithoutCaches(&state)
	}
	return w, dropped, nil
}

// takeCaches reads caches into a world that was built from their state. After an error the world is of no use.
func (w *World) takeCaches(caches, state []byte) (err error) {
	caches, ours := bytes.CutPrefix(caches, cacheMark())
	if !ours {
		return errors.New("they are from another release")
	}
	if err := worldLayout().Read(caches, w); err != nil {
		return err
	}
	defer func() { // the audit follows indices without first checking their range
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	w.audit()
	if !bytes.Equal(w.appendState(nil), state) {
		return errors.New("they contradict the state")
	}
	return nil
}

// require refuses a snapshot, by a panic that its reader catches.
func require(holds bool, what string) {
	if !holds {
		panic(errors.New(what))
	}
}

// catchRefusal turns the panic of require into an error, and likewise that of a call which was given a bad def.
func catchRefusal(err *error) {
	switch cause := recover().(type) {
	case nil:
	case runtime.Error:
		panic(cause)
	case error:
		*err = cause
	default:
		panic(cause)
	}
}
