//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// Tree lists the kernels of package tree. A lane is one slot of a node.
var Tree = lane.Package{Name: "tree", Kernels: []lane.Kernel{
	{Name: "overlapSlots", Source: overlapSlots},
	{Name: "castSlots", Source: castSlots},
}}

// An Extent is an axis-aligned box.
type Extent struct{ Min, Max [axisCount]Float }

// A Cast is a ray or a swept box, prepared so that no product is NaN.
type Cast struct {
	Start   Extent
	Inverse [axisCount]Float // of the travel along each axis; finite and never zero
	Limit   Float            // the greatest fraction of interest
}

// An Entry is the fraction of a cast at which it reaches a slot, or a little less.
type Entry struct{ Fraction Float }

// overlapSlots holds where a slot overlaps or touches a box.
func overlapSlots(slots *Extent, box Extent) lane.Mask {
	along := func(axis int) lane.Mask {
		return slots.Min[axis].AtMost(box.Max[axis]).And(box.Min[axis].AtMost(slots.Max[axis]))
	}
	mask := along(0)
	for axis := 1; axis < axisCount; axis++ {
		mask = mask.And(along(axis))
	}
	return mask
}

// castSlots holds where a cast meets a slot within its limit.
func castSlots(slots *Extent, entry *Entry, cast Cast) lane.Mask {
	const early = 1 - 0x1p-21 // by more than the rounding errors of an entry and of its exit
	enter, leave := zero, cast.Limit
	for axis := range axisCount {
		a := slots.Min[axis].Sub(cast.Start.Max[axis]).Mul(cast.Inverse[axis])
		b := slots.Max[axis].Sub(cast.Start.Min[axis]).Mul(cast.Inverse[axis])
		enter, leave = enter.Max(a.Min(b)), leave.Min(a.Max(b))
	}
	entry.Fraction = enter.Mul(lane.Const(early))
	return entry.Fraction.AtMost(leave)
}
