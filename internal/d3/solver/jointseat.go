//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// SeatJoint says where a joint's frames are in its bodies' axes, from their centres of mass.
func (s *Solver) SeatJoint(id int32, a, b geom3.Pose) {
	j, l := s.joints.lane(id)
	j.Seat.ArmA.set(l, a.Position)
	j.Seat.ArmB.set(l, b.Position)
	j.Seat.Turn.set(l, a.Rotation.Inverse().Mul(b.Rotation).Angular())
}

// PoseLimb is due before each Solve for each limb that is dynamic. Different limbs may be posed at once.
func (s *Solver) PoseLimb(row int32, center geom3.Vec, rotation geom3.Rot, size float64) {
	stance := &s.joints.stances[row]
	stance.Rot, stance.Center, stance.Size = packRot(rotation), packVec(center), float32(size)
	stance.Rest = packVec(center.Sub(stance.Center.unpack()))
}

// A JointBlock is a worker's share of the joints.
type JointBlock struct {
	group    *jointGroup
	from, to int
}

// JointBlocks divides the joints that are not parked. The result holds until a joint is parked, unparked or removed.
func (s *Solver) JointBlocks() []JointBlock {
	const size = 4 * jointGrain
	j := &s.joints
	j.blocks = j.blocks[:0]
	for g := range j.solved {
		for from := 0; from < len(g.ids); from += size {
			j.blocks = append(j.blocks, JointBlock{g, from, min(from+size, len(g.ids))})
		}
	}
	return j.blocks
}

// Unplaced visits the joints that need PlaceJoint before each Solve: all but the pins between dynamic bodies.
func (b *JointBlock) Unplaced(yield func(id int32) bool) {
	for n := uint(b.from); n < uint(b.to); n++ {
		if b.group.joints[n/simd.Lanes].Seat.Used[n%simd.Lanes] == 0 && !yield(b.group.ids[n]) {
			return
		}
	}
}

// A Placement is where a joint's frames are as a step begins.
type Placement struct {
	ArmA, ArmB geom3.Vec // from each centre of mass to its anchor
	Gap        geom3.Vec // from A's anchor to B's
	RotA, RotB geom3.Rot
	Size       float64 // m: the distance between the centres, or the smaller body's size if that is more
}

// PlaceJoint says where a joint is. Different joints may be placed at once.
func (s *Solver) PlaceJoint(id int32, p *Placement) {
	linkage, l := s.joints.linkage(id)
	start := &linkage.Start
	start.ArmA.set(l, p.ArmA)
	start.ArmB.set(l, p.ArmB)
	start.Gap.set(l, p.Gap)
	start.RotA.set(l, p.RotA)
	start.RotB.set(l, p.RotB)
	start.Size[l] = float32(p.Size)
}
