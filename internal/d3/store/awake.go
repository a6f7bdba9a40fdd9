//carom:derive

package store

import (
	"slices"
	"unsafe"

	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/slot"
)

// AddAwake adds a body to those that steps move.
func (st *Store) AddAwake(i int32) {
	b := &st.Bodies[i]
	b.AwakeAt = int32(len(st.Awake))
	st.Awake = append(st.Awake, i)
	if b.Type == Dynamic {
		st.Sleepers--
	}
	st.shuffled++
	st.noteCompound(i, st.ShapesOf.First(i))
	st.RenewPairs(i)
}

// RemoveAwake undoes AddAwake.
func (st *Store) RemoveAwake(i int32) {
	b := &st.Bodies[i]
	st.Bodies[st.Awake[len(st.Awake)-1]].AwakeAt = b.AwakeAt
	st.Awake, b.AwakeAt = slot.SwapRemove(st.Awake, b.AwakeAt), notAwake
	if b.Type == Dynamic {
		st.Sleepers++
	}
	st.shuffled++
	st.RenewPairs(i)
}

// sortAwake now and then puts the awake bodies back in the order of their memory, which is quicker to go through.
func (st *Store) sortAwake() {
	if st.shuffled <= len(st.Awake)/8 {
		return
	}
	slices.Sort(st.Awake)
	for n, i := range st.Awake {
		st.Bodies[i].AwakeAt = int32(n)
	}
	st.shuffled = 0
}

// RenewPairs has the broad phase find a body's pairs afresh. There are none between sleepers, so they cost nothing.
func (st *Store) RenewPairs(body int32) {
	for s := range st.ShapesOf.All(body) {
		if st.Shapes[s].InPlay {
			st.Broad.Renew(s)
		}
	}
}

// PrefetchAwake asks for the body that a loop over Awake will reach soon after the nth. It arrives while those between are worked on.
func (st *Store) PrefetchAwake(n int) {
	const ahead = 6
	if n+ahead < len(st.Awake) {
		cache.Prefetch(st.Bodies, st.Awake[n+ahead:n+ahead+1], unsafe.Offsetof(Body{}.givenMass))
	}
}
