//carom:derive

package snapshot

import (
	"slices"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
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
