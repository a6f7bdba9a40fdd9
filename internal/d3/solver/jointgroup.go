//carom:derive

package solver

import (
	"unsafe"

	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// The groups of joints are those of contacts, and then one more of each colour for its pins.
const (
	firstPins   = parked + 1
	jointGroups = firstPins + colour.Count
)

// joints holds the joints, coloured apart from the contacts, and the rows that only they need.
type joints struct {
	groups  [jointGroups]jointGroup
	palette colour.Palette `save:"rebuilt"`
	entries []jointEntry

	stances []stanceRow `save:"scratch"`
	strides []strideRow
	burdens []burdenRow
	places  []int32 `save:"scratch"` // in the assembly that is being added, plus one

	// Of the running step.
	limbs     []limbLanes  `save:"scratch"`
	limbCount int          `save:"scratch"`
	blocks    []JointBlock `save:"scratch"`
	group     *jointGroup  `save:"scratch"`

	assemblies    []assembly `save:"scratch"`
	assemblyCount int        `save:"scratch"`
}

// A jointEntry says where a joint's lane is.
type jointEntry struct {
	a, b  int32 // the rows that it writes, for the palette
	lane  int32
	group uint8
	pin   bool // it holds a point firmly, and does nothing else
}

// A jointGroup is the joints of one colour, packed without holes. Lanes past the last write no rows.
type jointGroup struct {
	ids      []int32
	joints   []jointLanes
	linkages []linkageLanes `save:"scratch"`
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

type column = [simd.Lanes]uint32

// columnsOf views a batch, or a part of one, as what it is in memory.
func columnsOf[T any](batch *T) []column {
	return unsafe.Slice((*column)(unsafe.Pointer(batch)), unsafe.Sizeof(*batch)/unsafe.Sizeof(column{}))
}

func clearLane[T any](batch *T, l uint) {
	columns := columnsOf(batch)
	for i := range columns {
		columns[i][l] = 0
	}
}

func moveLane(to *jointLanes, toLane uint, from *jointLanes, fromLane uint) {
	dst, src := columnsOf(to), columnsOf(from)
	for i := range dst {
		dst[i][toLane], src[i][fromLane] = src[i][fromLane], 0
	}
}

// enter gives a joint a zeroed lane in a group.
func (j *joints) enter(id int32, group int) (*jointLanes, uint) {
	g := &j.groups[group]
	lane := int32(len(g.ids))
	g.ids, g.joints = append(g.ids, id), slot.Grow(g.joints, lane/simd.Lanes)
	if group != parked {
		g.linkages = slot.Grow(g.linkages, lane/simd.Lanes)
	}
	j.entries[id].group, j.entries[id].lane = uint8(group), lane
	batch, l := j.lane(id)
	clearLane(batch, l)
	return batch, l
}

// leave fills a joint's lane with the last of its group.
func (j *joints) leave(e jointEntry) {
	g := &j.groups[e.group]
	if e.group != parked {
		j.palette.Release(e.a, e.b, int(e.group)%firstPins)
	}
	last := int32(len(g.ids) - 1)
	moveLane(&g.joints[e.lane/simd.Lanes], uint(e.lane%simd.Lanes), &g.joints[last/simd.Lanes], uint(last%simd.Lanes))
	if e.lane != last {
		j.entries[g.ids[last]].lane = e.lane
	}
	g.ids = slot.SwapRemove(g.ids, e.lane)
}

func (j *joints) transfer(id int32, group int) {
	old := j.entries[id]
	from, fromLane := j.lane(id)
	to, toLane := j.enter(id, group)
	moveLane(to, toLane, from, fromLane)
	j.leave(old)
}

// AddJoint enters a joint, parked. TuneJoint must follow.
func (s *Solver) AddJoint(id int32) {
	s.joints.entries = slot.Grow(s.joints.entries, id)
	s.joints.enter(id, parked)
}

// RemoveJoint drops a joint.
func (s *Solver) RemoveJoint(id int32) { s.joints.leave(s.joints.entries[id]) }

// ParkJoint sets a joint aside, if it is not parked already.
func (s *Solver) ParkJoint(id int32) {
	if s.joints.entries[id].group != parked {
		s.joints.transfer(id, parked)
	}
}

// An End is one of a joint's bodies.
type End struct {
	Row     int32
	Dynamic bool
}

func (e End) index() uint32 {
	if e.Dynamic {
		return uint32(e.Row) | simd.Writable
	}
	return uint32(e.Row)
}

// UnparkJoint has a joint solved, if it is parked. At least one end must be dynamic.
func (s *Solver) UnparkJoint(id int32, a, b End) {
	j := &s.joints
	e := &j.entries[id]
	if e.group != parked {
		return
	}
	e.a, e.b = a.Row, b.Row
	switch {
	case !a.Dynamic:
		e.a = colour.Fixed
	case !b.Dynamic:
		e.a, e.b = colour.Fixed, a.Row
	}
	group := j.palette.Take(e.a, e.b)
	if e.pin && group != colour.Overflow {
		group += firstPins
	}
	j.transfer(id, group)
	batch, l := j.lane(id)
	batch.A[l], batch.B[l] = a.index(), b.index()
	batch.Seat.Used[l] = flag(j.isPin(id) && a.Dynamic && b.Dynamic)
	j.makeRows(max(a.Row, b.Row))
}

func (j *joints) makeRows(row int32) {
	j.strides, j.burdens = slot.Grow(j.strides, row), slot.Grow(j.burdens, row)
	j.stances, j.places = slot.Grow(j.stances, row), slot.Grow(j.places, row)
}

// isPin reports whether the pins' kernels solve a joint.
func (j *joints) isPin(id int32) bool { return j.entries[id].group >= firstPins }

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
	h.Word(uint64(s.joints.entries[id].group))
	batch, l := s.joints.lane(id)
	for _, c := range columnsOf(batch) {
		h.Word(uint64(c[l]))
	}
}
