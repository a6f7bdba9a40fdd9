//carom:derive

package phys3

import "errors"

// A Checkpoint holds a world as it was, in memory, for [World.Rollback]. It shares hulls, meshes and grids with the
// world. The zero value is empty. Use it again and again: once it has grown to fit, nothing allocates.
//
// For files and the network, see [World.Snapshot].
type Checkpoint struct{ world *World }

var errEmptyCheckpoint = errors.New("the checkpoint is empty: fill it with World.Checkpoint")

// Checkpoint saves all of the world in c, in place of what that held. It only reads the world.
func (w *World) Checkpoint(c *Checkpoint) {
	if c.world == nil {
		c.world = new(World)
	}
	w.broad.Refit() // or a query could do so during the copy
	for i := range w.shapes {
		w.shapes[i].form.Share()
	}
	c.world.copyFrom(w)
}

// Rollback makes the world what it was when c was filled. The same calls then give the same results, to the bit,
// events included. The checkpoint stays as it is, and may have come from another world. It panics if c is empty.
//
// Handles from before the checkpoint are good again, even if they were removed since. Drop those from after it:
// their IDs will be given out anew. Do not call it from a loop over the world's bodies or events.
func (w *World) Rollback(c *Checkpoint) {
	if c.world == nil {
		must("Rollback", errEmptyCheckpoint)
	}
	w.become(c.world)
}

// become gives the world the state of another, and scratch to suit.
func (w *World) become(other *World) {
	w.copyFrom(other)
	w.solver.Resume()
	w.pass.blows, w.pass.jammed = 0, 0
}

func (w *World) copyFrom(other *World) {
	worldLayout().Copy(w, other)
	for i := range w.ambient.systems {
		w.ambient.systems[i].store.CopyBatches(&other.ambient.systems[i].store)
	}
}
