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
func (w *World) Snapshot(buffer []byte) []byte { return w.SnapshotWith(buffer, SnapshotDef{}) }

// A SnapshotDef says what a snapshot leaves out. The zero value leaves out nothing.
type SnapshotDef struct {
	// Known is geometry that the reader has too. The snapshot only names it, and so needs [World.RestoreWith].
	Known *Library
	// WithoutCaches leaves out contacts and impulses, which are most of the rest. The reader then goes on alike, but not to the bit.
	WithoutCaches bool
}

// SnapshotWith is [World.Snapshot] for a reader that needs less.
func (w *World) SnapshotWith(buffer []byte, def SnapshotDef) []byte {
	return snapshot.Options{Known: def.Known.orNil(), WithoutCaches: def.WithoutCaches}.Append(buffer, &w.sim)
}

// Restore makes the world what a [World.Snapshot] holds, but for its Workers. The same calls then give the same
// results, to the bit, events included. IDs name what they named there; handles behave as after [World.Rollback].
//
// The data may come from anywhere. If it is not a sound snapshot, the error says why and the world stays as it was.
//
// A snapshot from another release restores whole, but perhaps without the solver's caches. Each touch then ends and
// begins anew, and [World.Hash] differs from that of the world which was saved. [World.RestoreWith] tells.
func (w *World) Restore(data []byte) error {
	_, err := w.RestoreWith(data, nil)
	return err
}

// A Restoration tells how a restored world will go on.
type Restoration struct {
	// Exact says that the same calls will give the same results as in the world that was saved, to the bit.
	Exact bool
	// Reason says why they will not.
	Reason string
}

// RestoreWith is [World.Restore] that takes the geometry which a snapshot only names from a library, and shares it. If that
// lacks any, the error is a [*MissingGeometryError]. The library may be nil.
func (w *World) RestoreWith(data []byte, known *Library) (Restoration, error) {
	restored, dropped, err := snapshot.Read(data, &snapshotRules, known.orNil())
	if err != nil {
		return Restoration{}, readError(err)
	}
	w.sim.Become(restored)
	if dropped != nil {
		return Restoration{Reason: fmt.Sprint("the world is without the snapshot's caches: ", dropped)}, nil
	}
	return Restoration{Exact: true}, nil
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
