//carom:derive

package phys3

import (
	"errors"
	"fmt"

	"github.com/carom-physics/carom/internal/d3/character"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/sim"
	"github.com/carom-physics/carom/internal/d3/snapshot"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A Checkpoint holds a world as it was, in memory, for [World.Rollback]. It shares hulls, meshes and grids with the
// world. The zero value is empty. Use it again and again: once it has grown to fit, nothing allocates.
//
// For files and the network, see [World.Snapshot].
type Checkpoint struct{ saved *sim.Sim }

var errEmptyCheckpoint = errors.New("the checkpoint is empty: fill it with World.Checkpoint")

// Checkpoint saves all of the world in c, in place of what that held. It only reads the world.
func (w *World) Checkpoint(c *Checkpoint) {
	if c.saved == nil {
		c.saved = new(sim.Sim)
	}
	w.sim.SaveTo(c.saved)
}

// Rollback makes the world what it was when c was filled. The same calls then give the same results, to the bit,
// events included. The checkpoint stays as it is, and may have come from another world. It panics if c is empty.
//
// Handles from before the checkpoint are good again, even if they were removed since. Drop those from after it:
// their IDs will be given out anew. Do not call it from a loop over the world's bodies or events.
func (w *World) Rollback(c *Checkpoint) {
	if c.saved == nil {
		must("Rollback", errEmptyCheckpoint)
	}
	w.sim.Become(c.saved)
}

// Snapshot appends all of the world to buffer, geometry included, as bytes for a file or the network. They are
// versioned and checksummed, and every platform reads them. It only reads the world.
//
// To rewind a world within one program, [World.Checkpoint] is much faster.
func (w *World) Snapshot(buffer []byte) []byte { return snapshot.Append(buffer, &w.sim) }

// Restore makes the world what a [World.Snapshot] holds, but for its Workers. The same calls then give the same
// results, to the bit, events included. IDs name what they named there; handles behave as after [World.Rollback].
//
// The data may come from anywhere. If it is not a sound snapshot, the error says why and the world stays as it was.
//
// A snapshot from another release restores whole, but perhaps without the solver's caches. Each touch then ends and
// begins anew, and [World.Hash] differs from that of the world which was saved.
func (w *World) Restore(data []byte) error {
	restored, _, err := snapshot.Read(data, &snapshotRules)
	if err != nil {
		return fmt.Errorf("phys3: %w", err)
	}
	w.sim.Become(restored)
	return nil
}

var snapshotRules = snapshot.Rules{
	Settings:  func(s *store.Settings) error { return worldDefOf(s).Validate() },
	Body:      func(d *store.BodyDef) error { return bodyDefOf(d).Validate() },
	Shape:     func(d *store.ShapeDef) error { return shapeDefOf(d, 0).Validate() },
	Joint:     checkJoint,
	Axes:      checkAxes,
	Character: func(d *character.Def) error { return characterDefOf(d).Validate() },
	Vehicle:   checkVehicle,
	Controls:  checkControls,
	Field:     func(d *field.Def) error { return fieldDefOf(d).Validate() },
	System:    func(d *particle.SystemDef) error { return systemDefOf(d).Validate() },
	Emitter:   func(d *particle.EmitterDef) error { return emitterDefOf(d).Validate() },
}
