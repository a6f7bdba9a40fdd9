//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/cache"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// A group is the contacts of one colour, packed without holes. Lanes past the last write no rows.
type group struct {
	ids      []int32
	contacts []contactLanes
	prepared []preparedLanes `save:"scratch"`
	dents    []dentLanes     `save:"scratch"` // in the finer tiers
}

func (g *group) from(lane int) ([]contactLanes, []preparedLanes) {
	return g.contacts[lane/simd.Lanes:], g.prepared[lane/simd.Lanes:]
}

func (g *group) at(lane int32) (*contactLanes, uint) {
	return &g.contacts[uint(lane)/simd.Lanes], uint(lane) % simd.Lanes
}

// enter gives a contact a zeroed lane in a group.
func (s *Solver) enter(id int32, index int) {
	s.groups = slot.Grow(s.groups, int32(index))
	g := &s.groups[index]
	lane := int32(len(g.ids))
	g.ids, g.contacts = append(g.ids, id), slot.Grow(g.contacts, lane/simd.Lanes)
	if index != parked {
		g.prepared = slot.Grow(g.prepared, lane/simd.Lanes)
	}
	s.entries[id].group, s.entries[id].lane = uint16(index), lane
	clearLane(g.at(lane))
}

// leave gives up a lane, and the colour that went with it.
func (s *Solver) leave(e entry) {
	if e.group != parked {
		a, b := s.written(e)
		s.palette.Release(a, b, int(e.group)%groupsPerTier)
	}
	s.vacate(e)
}

// vacate fills a lane with the last of its group.
func (s *Solver) vacate(e entry) {
	g := &s.groups[e.group]
	last := int32(len(g.ids) - 1)
	if e.lane != last {
		copyLane(g.contacts, e.lane, g.contacts, last)
		s.entries[g.ids[last]].lane = e.lane
	}
	g.ids = slot.SwapRemove(g.ids, e.lane)
	batch, l := g.at(last)
	batch.A[l], batch.B[l] = 0, 0
}

// copyTo gives a contact a lane in another group, and returns the entry of the one that it must now give up.
// Its impulses are scaled to the substeps there.
func (s *Solver) copyTo(id int32, index int) (old entry) {
	old = s.entries[id]
	s.enter(id, index)
	copyLane(s.groups[index].contacts, s.entries[id].lane, s.groups[old.group].contacts, old.lane)
	if from, to := int(old.group)/groupsPerTier, index/groupsPerTier; from != to {
		c, l := s.lane(id)
		c.scaleImpulses(l, tierRatio(from, to))
	}
	return old
}

func (c *contactLanes) scaleImpulses(l uint, by float32) {
	for i := range c.Points {
		c.Points[i].Impulse[l] *= by
	}
	scaleLane(&c.Tangent, l, by)
}

// A block is a worker's share of one group, for passes that need no order.
type block struct {
	group    *group
	from, to int
}

// Blocks divides the contacts that are not parked into blocks, and counts them.
func (s *Solver) Blocks() int {
	s.blocks = s.blocks[:0]
	for i := range s.groups {
		g := &s.groups[i]
		for from := 0; i != parked && from < len(g.ids); from += contactGrain {
			s.blocks = append(s.blocks, block{g, from, min(from+contactGrain, len(g.ids))})
		}
	}
	return len(s.blocks)
}

// Expired lists a block's contacts that need a new manifold, in buffer.
func (s *Solver) Expired(block int, buffer *[BlockSize]int32) []int32 {
	b, found := s.blocks[block], buffer[:0]
	contacts, _ := b.group.from(b.from)
	var expired [BlockSize / simd.Lanes]uint16
	markExpired(s.kernels, contacts, expired[:], b.to-b.from)
	for lane := range simd.Marked(expired[:], b.to-b.from) {
		found = append(found, b.group.ids[b.from+lane])
	}
	cache.PrefetchAll(s.entries, found)
	return found
}

// Prefetch asks for the batch that holds the last of some contacts, which Write is about to visit in order.
func (s *Solver) Prefetch(ids []int32) {
	e := &s.entries[ids[len(ids)-1]]
	cache.PrefetchAll(s.groups[e.group].contacts, []int32{e.lane / simd.Lanes})
}

// BlockSize is the most contacts in a block.
const BlockSize = contactGrain

// Len counts the contacts that are not parked.
func (s *Solver) Len() (count int) {
	for i := range s.groups {
		count += len(s.groups[i].ids)
	}
	return count - len(s.groups[parked].ids)
}
