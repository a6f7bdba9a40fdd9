//carom:derive

package snapshot

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
)

func (state *State) captureIgnored(st *store.Store) {
	for a := range st.BodySlots.All {
		for b := range st.Ignored.Partners(a) {
			if a < b {
				state.IgnoredPairs = append(state.IgnoredPairs, [2]uint64{st.BodySlots.Handle(a).ID(), st.BodySlots.Handle(b).ID()})
			}
		}
	}
}

// ignoredPairs wants the order of captureIgnored, in which each pair goes at the ends of its lists.
func (b *builder) ignoredPairs() {
	var last [2]int32
	for _, ids := range b.IgnoredPairs {
		pair := [2]int32{b.body(ids[0]), b.body(ids[1])}
		check.Require(pair[0] < pair[1] && slices.Compare(last[:], pair[:]) < 0, "IgnoredPairs: must be of different bodies, and in order")
		b.world.Ignored.Set(pair[0], pair[1], true)
		last = pair
	}
}

func (state *State) capturePierced(st *store.Store) {
	for _, pair := range st.Pierced {
		state.PiercedPairs = append(state.PiercedPairs, [2]uint64{st.ShapeSlots.Handle(pair[0]).ID(), st.ShapeSlots.Handle(pair[1]).ID()})
	}
}

// piercedPairs wants the order of capturePierced.
func (b *builder) piercedPairs() {
	var last [2]int32
	for _, ids := range b.PiercedPairs {
		first, second := slot.FromID(ids[0]), slot.FromID(ids[1])
		check.Require(b.world.ShapeSlots.Holds(first) && b.world.ShapeSlots.Holds(second), "PiercedPairs: must be of shapes that are in the world")
		pair := [2]int32{first.Index, second.Index}
		check.Require(pair[0] < pair[1] && slices.Compare(last[:], pair[:]) < 0, "PiercedPairs: must be of different shapes, and in order")
		b.world.Pierced.Add(pair[0], pair[1])
		last = pair
	}
}
