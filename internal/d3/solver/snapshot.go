//carom:derive

package solver

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// Resume gives the solver scratch for its contacts and joints, after those have been replaced by saved ones.
func (s *Solver) Resume() {
	for i := range s.groups {
		if g := &s.groups[i]; i != parked {
			g.prepared = slot.Grow(g.prepared, int32(len(g.contacts))-1)
		}
	}
	j := &s.joints
	for g := range j.solved {
		g.linkages = slot.Grow(g.linkages, int32(len(g.joints))-1)
		g.steps = slot.Grow(g.steps, int32(len(g.generals))-1)
	}
	j.makeRows(int32(len(j.strides)) - 1)
}

// ClearUnusedLanes takes out what depends on the width of the kernels, and the batches that hold nothing.
func (s *Solver) ClearUnusedLanes() {
	for i := range s.groups {
		g := &s.groups[i]
		g.contacts = trimmed(g.contacts, len(g.ids))
	}
	for i := range s.joints.groups {
		g := &s.joints.groups[i]
		g.joints, g.generals = trimmed(g.joints, len(g.ids)), trimmed(g.generals, min(len(g.ids), len(g.generals)*simd.Lanes))
	}
}

func trimmed[T any](batches []T, lanes int) []T {
	for lane := lanes; lane%simd.Lanes != 0; lane++ {
		clearLane(&batches[lane/simd.Lanes], uint(lane%simd.Lanes))
	}
	return batches[:simd.Batches(lanes)]
}

// SetJointTwist undoes JointTwist.
func (s *Solver) SetJointTwist(id int32, twist float64) {
	j, l := s.joints.lane(id)
	turns := math.Round(twist / (2 * math.Pi))
	j.Angle[l], j.Turns[l] = float32(twist-float64(2*math.Pi*turns)), float32(turns)
}

// A Claim is a contact or a joint as its world knows it.
type Claim struct {
	ID     int32
	A, B   End
	Parked bool
	Finest int // the highest tier that its island allows
}

// Verify reports whether a solver that was read from a snapshot has so many rows, and holds these constraints and no
// others. Kernels check no index, so all of theirs are checked here. It fills the palettes, which are not saved.
// It may panic on an index that is out of range.
func (s *Solver) Verify(rows int, contacts, joints []Claim) bool {
	const most = (Fallback + 1) * groupsPerTier
	return len(s.groups) >= groupsPerTier && len(s.groups) <= math.MaxUint16 && len(s.joints.groups) >= groupsPerTier && len(s.joints.groups) <= int(families)*most &&
		len(s.velocities) >= rows && len(s.travels) == len(s.velocities) && len(s.outsets) == len(s.velocities) &&
		s.keels.fit(len(s.entries)) && s.verifyContacts(contacts) && s.joints.verify(joints)
}

// allows reports whether a contact may be in a tier or on a shelf.
func (s *Solver) allows(claim *Claim, in Shelf) bool {
	if on := s.ShelfOf(claim.B.Row); on != Home {
		return in == on
	}
	return int(in) <= claim.Finest
}

// VerifyShelves reports whether the shelves of a solver that was read from a snapshot hold only bodies that may be on one.
func (s *Solver) VerifyShelves(mayBe func(row int32) bool) bool {
	for row, on := range s.shelves.of {
		if on != Home && (on < firstShelf || on > lastShelf || !mayBe(int32(row))) {
			return false
		}
	}
	return !slices.ContainsFunc(s.shelves.recalled, func(row int32) bool { return row < 0 })
}

func (s *Solver) verifyContacts(claims []Claim) bool {
	s.palette = colour.Palette{}
	for _, claim := range claims {
		e := &s.entries[claim.ID]
		c, l := s.lane(claim.ID)
		if a, b := writtenRows(claim.A, claim.B); c.A[l] != claim.A.index() || c.B[l] != claim.B.index() ||
			s.groups[e.group].ids[e.lane] != claim.ID || claim.Parked != (e.group == parked) || e.count > collide.MaxPoints ||
			e.group%groupsPerTier == parked && !claim.Parked || !claim.Parked && !s.allows(&claim, Shelf(e.group/groupsPerTier)) ||
			!claim.Parked && !s.palette.Claim(a, b, int(e.group)%groupsPerTier) {
			return false
		}
	}
	count := 0
	for i := range s.groups {
		g := &s.groups[i]
		count += len(g.ids)
		for lane := len(g.ids); lane < len(g.contacts)*simd.Lanes; lane++ {
			if c, l := g.at(int32(lane)); c.A[l]|c.B[l] != 0 {
				return false
			}
		}
	}
	return count == len(claims)
}

func (j *joints) verify(claims []Claim) bool {
	j.palette = colour.Palette{}
	for _, claim := range claims {
		e := &j.entries[claim.ID]
		batch, l := j.lane(claim.ID)
		if j.groups[e.group].ids[e.lane] != claim.ID || claim.Parked != (e.group == parked) ||
			e.group%groupsPerTier == parked && !claim.Parked || int(e.group)/jointGroupsPerTier > claim.Finest {
			return false
		}
		if general := j.general(claim.ID) != nil; e.family >= families || !claim.Parked && general != (familyOf(int(e.group)) == generalFamily) {
			return false
		}
		if a, b := writtenRows(claim.A, claim.B); !claim.Parked && (e.a != a || e.b != b || batch.A[l] != claim.A.index() || batch.B[l] != claim.B.index() ||
			int(max(claim.A.Row, claim.B.Row)) >= len(j.strides) || !j.palette.Claim(a, b, int(e.group)%groupsPerTier)) {
			return false
		}
	}
	count := 0
	for i := range j.groups {
		g := &j.groups[i]
		count += len(g.ids)
		for lane := len(g.ids); lane < len(g.joints)*simd.Lanes; lane++ {
			if batch, l := &g.joints[lane/simd.Lanes], lane%simd.Lanes; batch.A[l]|batch.B[l] != 0 {
				return false
			}
		}
	}
	return count == len(claims)
}
