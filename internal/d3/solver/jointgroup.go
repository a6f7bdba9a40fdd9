//carom:derive

package solver

import (
	"math"

	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// A family is the joints that one set of kernels solves.
type family uint8

const (
	namedFamily family = iota
	pinFamily          // they hold a point firmly, and do nothing else
	generalFamily
	families
)

// The groups of joints in a tier are as many as those of contacts for each family. All that are parked share one.
const jointGroupsPerTier = int(families) * groupsPerTier

func familyOf(group int) family { return family(group % jointGroupsPerTier / groupsPerTier) }

// joints holds the joints, coloured apart from the contacts, and the rows that only they need.
type joints struct {
	groups  []jointGroup
	palette colour.Palette `save:"rebuilt"`
	entries []jointEntry

	stances []stanceRow `save:"scratch"`
	strides []strideRow

	transmissions []Transmission `save:"scratch"`

	// Of the running tier.
	running              []runningTransmission `save:"scratch"`
	limbs                []limbLanes           `save:"scratch"`
	gyros                []gyroLanes           `save:"scratch"`
	limbCount, gyroCount int                   `save:"scratch"`
	blocks               []JointBlock          `save:"scratch"`
	active               []int                 `save:"scratch"`
	group                *jointGroup           `save:"scratch"`
}

// A jointEntry says where a joint's lane is.
type jointEntry struct {
	a, b    int32 // the rows that it writes, for the palette
	lane    int32
	tension float32 // N or N·m: the warm start of a transmission
	group   uint16
	family  family
}

// A jointGroup is the joints of one colour, packed without holes. Lanes past the last write no rows.
type jointGroup struct {
	ids      []int32
	joints   []jointLanes
	linkages []linkageLanes `save:"scratch"`

	generals []generalLanes     // up to the last lane that has held a general joint
	steps    []generalStepLanes `save:"scratch"`
}

func (j *joints) lane(id int32) (*jointLanes, uint) {
	e := &j.entries[id]
	return &j.groups[e.group].joints[uint(e.lane)/simd.Lanes], uint(e.lane) % simd.Lanes
}

// linkage returns the batch that goes with a lane that is not parked.
func (j *joints) linkage(id int32) (*linkageLanes, uint) {
	e := &j.entries[id]
	return &j.groups[e.group].linkages[uint(e.lane)/simd.Lanes], uint(e.lane) % simd.Lanes
}

// enter gives a joint a zeroed lane in a group.
func (j *joints) enter(id int32, group int) (*jointLanes, uint) {
	j.groups = slot.Grow(j.groups, int32(group))
	g := &j.groups[group]
	lane := int32(len(g.ids))
	g.ids, g.joints = append(g.ids, id), slot.Grow(g.joints, lane/simd.Lanes)
	if group != parked {
		g.linkages = slot.Grow(g.linkages, lane/simd.Lanes)
	}
	j.entries[id].group, j.entries[id].lane = uint16(group), lane
	batch, l := j.lane(id)
	clearLane(batch, l)
	j.enterGeneral(id)
	return batch, l
}

// leave gives up a lane, and the colour that went with it.
func (j *joints) leave(e jointEntry) {
	if e.group != parked {
		j.palette.Release(e.a, e.b, int(e.group)%groupsPerTier)
	}
	j.vacate(e)
}

// vacate fills a lane with the last of its group.
func (j *joints) vacate(e jointEntry) {
	g := &j.groups[e.group]
	last := int32(len(g.ids) - 1)
	moveLane(&g.joints[e.lane/simd.Lanes], uint(e.lane%simd.Lanes), &g.joints[last/simd.Lanes], uint(last%simd.Lanes))
	if int(last/simd.Lanes) < len(g.generals) {
		moveLane(&g.generals[e.lane/simd.Lanes], uint(e.lane%simd.Lanes), &g.generals[last/simd.Lanes], uint(last%simd.Lanes))
	}
	if e.lane != last {
		j.entries[g.ids[last]].lane = e.lane
	}
	g.ids = slot.SwapRemove(g.ids, e.lane)
}

// moveTo gives a joint a lane in another group, and returns the entry of the one that it must now give up.
// Its impulses are scaled to the substeps there.
func (j *joints) moveTo(id int32, group int) (old jointEntry) {
	old = j.entries[id]
	from, fromLane := j.lane(id)
	general := j.general(id)
	to, toLane := j.enter(id, group)
	moveLane(to, toLane, from, fromLane)
	if general != nil {
		moveLane(j.general(id), toLane, general, fromLane)
	}
	j.scaleHeld(id, tierRatio(int(old.group)/jointGroupsPerTier, group/jointGroupsPerTier))
	return old
}

// AddJoint enters a joint, parked. TuneJoint must follow.
func (s *Solver) AddJoint(id int32) {
	s.joints.entries = slot.Grow(s.joints.entries, id)
	s.joints.entries[id] = jointEntry{}
	s.joints.enter(id, parked)
}

// RemoveJoint drops a joint.
func (s *Solver) RemoveJoint(id int32) { s.joints.leave(s.joints.entries[id]) }

// ParkJoint sets a joint aside, if it is not parked already.
func (s *Solver) ParkJoint(id int32) {
	if s.joints.entries[id].group != parked {
		s.joints.leave(s.joints.moveTo(id, parked))
	}
}

// UnparkJoint has a joint solved, if it is parked. At least one end must be dynamic.
func (s *Solver) UnparkJoint(id int32, a, b End) {
	j := &s.joints
	e := &j.entries[id]
	if e.group != parked {
		return
	}
	s.Recall(a.Row)
	s.Recall(b.Row)
	e.a, e.b = writtenRows(a, b)
	group := j.palette.Take(e.a, e.b)
	if e.family != pinFamily || group != colour.Overflow {
		group += int(e.family) * groupsPerTier
	}
	j.leave(j.moveTo(id, group))
	batch, l := j.lane(id)
	batch.A[l], batch.B[l] = a.index(), b.index()
	batch.Seat.Used[l] = flag(j.isPin(id) && a.Dynamic && b.Dynamic)
	j.makeRows(max(a.Row, b.Row))
}

func (j *joints) makeRows(row int32) {
	j.strides, j.stances = slot.Grow(j.strides, row), slot.Grow(j.stances, row)
}

// isPin reports whether the pins' kernels solve a joint.
func (j *joints) isPin(id int32) bool { return familyOf(int(j.entries[id].group)) == pinFamily }

// solved visits the groups that are not parked.
func (j *joints) solved(yield func(*jointGroup) bool) {
	for i := range j.groups {
		if i != parked && !yield(&j.groups[i]) {
			return
		}
	}
}

// HashJoint adds all that is kept of a joint to a hash.
func (s *Solver) HashJoint(h *digest.Hash, id int32) {
	h.Word(uint64(s.joints.entries[id].group) | uint64(math.Float32bits(s.joints.entries[id].tension))<<32)
	batch, l := s.joints.lane(id)
	hashLane(h, batch, l)
	if g := s.joints.general(id); g != nil {
		hashLane(h, g, l)
	}
}
