//carom:derive

package phys3

import "iter"

// An Island describes dynamic bodies that contacts and joints connect. They sleep and wake together, and take the
// same number of substeps. Bodies that have parted may stay in one island until some of them could sleep.
type Island struct {
	// Body is one of its bodies. It is the same for all of them, until the world changes.
	Body Body
	// Contacts counts the pairs of shapes that touch, or nearly do, and Joints the joints that act.
	Contacts, Joints int
	// Substeps is how many it now takes in a step: those of the [WorldDef], or more while it is under strain.
	// The solver's time for it grows with this times the sum of its contacts and joints.
	Substeps int
}

// Islands visits the islands that are awake. It reads all their contacts and joints. Do not change the world in the loop.
func (w *World) Islands() iter.Seq[Island] {
	return func(yield func(Island) bool) {
		for _, i := range w.sim.Awake {
			if w.sim.HasIsland(i) && w.sim.IslandHead(i) == i && !yield(w.island(i)) {
				return
			}
		}
	}
}

// Island returns the body's island, awake or not. Only a dynamic body that is enabled has one.
func (h Body) Island() (Island, bool) {
	h.get("Island")
	if !h.world.sim.HasIsland(h.slot.Index) {
		return Island{}, false
	}
	return h.world.island(h.slot.Index), true
}

func (w *World) island(body int32) Island {
	contacts, joints := w.sim.IslandConstraints(body)
	return Island{Body: w.body(w.sim.IslandHead(body)), Contacts: contacts, Joints: joints, Substeps: w.sim.IslandSubsteps(body)}
}

// Bodies visits the bodies that now share an island with its Body. Do not change the world in the loop.
func (island Island) Bodies() iter.Seq[Body] {
	return func(yield func(Body) bool) {
		w, head := island.Body.world, island.Body.slot.Index
		if island.Body.Valid() && w.sim.HasIsland(head) {
			w.sim.IslandMembers(head)(func(i int32) bool { return yield(w.body(i)) })
		}
	}
}
