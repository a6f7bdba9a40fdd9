package solver

import (
	"slices"

	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// Friction that differs by direction is the lesser friction along all directions, and a keel: the rest, along one. Keels have
// kernels of their own, which run only on the batches that have any.

// keels is empty in a world that has never had a friction axis.
type keels struct {
	of      []keel      // by contact
	batches []keelBatch `save:"scratch"` // of the running tier, in the order of solving
	moment  momentValue `save:"scratch"`
}

// A keel is a direction along the axes of its contact, and the friction that it adds there.
type keel struct {
	u, v, friction float32
	ofB            bool
}

type keelBatch struct {
	lanes       [1]keelLanes
	group, from int
}

// AllowKeels has the solver heed Patch.Keel from now on.
func (s *Solver) AllowKeels() { s.keels.of = slot.Grow(s.keels.of, int32(len(s.entries))) }

// reserve makes room for a contact, if keels are allowed.
func (k *keels) reserve(id int32) {
	if len(k.of) > 0 {
		k.of = slot.Grow(k.of, id)
	}
}

func (k *keels) write(id int32, f *frame, p *Patch) {
	if len(k.of) > 0 {
		unit := p.Keel.Unit()
		k.of[id] = keel{float32(unit.Dot(f.tangent)), float32(unit.Dot(f.bitangent)), float32(p.Keel.Len()), p.KeelOfB}
	}
}

// borrow shares those of the contacts of another solver.
func (k *keels) borrow(from *keels) { k.of = from.of }

// fit reports whether keels that were read from a snapshot suit so many contacts.
func (k *keels) fit(contacts int) bool { return len(k.of) == 0 || len(k.of) >= contacts }

// eachKeeled visits the batches that have keels. It takes no other worker: they are few, and barriers cost more.
func (s *Solver) eachKeeled(visit func(set simd.Set, c []contactLanes, p []preparedLanes, k []keelLanes, lanes int)) {
	for i := range s.keels.batches {
		b := &s.keels.batches[i]
		g, set := &s.groups[b.group], s.kernels
		if b.group%groupsPerTier == colour.Overflow {
			set = simd.Go
		}
		contacts, prepared := g.from(b.from)
		visit(set, contacts, prepared, b.lanes[:], min(len(g.ids)-b.from, simd.Lanes))
	}
}

// prepareKeels follows the preparing of a tier's contacts.
func (s *Solver) prepareKeels() {
	k := &s.keels
	k.batches = k.batches[:0]
	if len(k.of) == 0 {
		return
	}
	for _, i := range s.active {
		for from, all := 0, s.groups[i].ids; from < len(all); from += simd.Lanes {
			if ids := all[from:min(from+simd.Lanes, len(all))]; slices.ContainsFunc(ids, func(id int32) bool { return k.of[id].friction > 0 }) {
				k.batches = append(k.batches, keelBatch{group: i, from: from})
				lanes := &k.batches[len(k.batches)-1].lanes[0]
				for l, id := range ids {
					own := &k.of[id]
					lanes.Direction.U[l], lanes.Direction.V[l], lanes.Friction[l], lanes.OfB[l] = own.u, own.v, own.friction, flag(own.ofB)
				}
			}
		}
	}
	s.eachKeeled(func(set simd.Set, c []contactLanes, p []preparedLanes, k []keelLanes, lanes int) {
		prepareKeels(set, c, p, k, s.outsets, &s.substep, lanes)
	})
}

// solveContacts runs a pass that solves friction, at a share of the way through the substep.
func (s *Solver) solveContacts(pass func(s *Solver, from, to int), share float32) {
	if len(s.keels.batches) == 0 {
		s.eachColour(pass)
		return
	}
	s.eachKeeled(func(set simd.Set, c []contactLanes, _ []preparedLanes, k []keelLanes, lanes int) {
		splitKeels(set, c, k, lanes)
	})
	s.eachColour(pass)
	s.keels.moment.Time = s.substep.Elapsed + float32(s.substep.Duration*share) - float32(s.substep.Step/2)
	s.eachKeeled(func(set simd.Set, c []contactLanes, p []preparedLanes, k []keelLanes, lanes int) {
		solveKeels(set, c, p, k, s.velocities, &s.keels.moment, lanes)
	})
}
