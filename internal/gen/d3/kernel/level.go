package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/simd"
)

// Level lists the kernels of package level, which serves both dimensions. A lane is one slot of a node.
var Level = lane.Package{Name: "level", Kernels: []lane.Kernel{
	{Name: "gapSlots", Source: gapSlots},
	{Name: "wallSlots", Source: wallSlots},
	{Name: "castSlots", Source: castSlots},
	{Name: "scaleSlots", Source: scaleSlots},
}}

// A Reach is a box, with the widest gap from it that is of interest.
type Reach struct {
	Box   Extent
	Limit Float
}

// A Fence is some planes that have a convex shape behind them.
type Fence struct {
	Origin [axisCount]Float // near the shape, which keeps rounding errors small
	Walls  [4]Paling
}

// A Paling is one plane of a fence.
type Paling struct {
	Normal [axisCount]Float
	Offset Float // from the origin
}

// gapSlots finds the widest gap along an axis from a box to each slot, or a little less, and holds where that is within the limit.
func gapSlots(slots *Extent, gap *Entry, reach Reach) lane.Mask {
	along := func(axis int) Float {
		return slots.Min[axis].Sub(reach.Box.Max[axis]).Max(reach.Box.Min[axis].Sub(slots.Max[axis]))
	}
	widest := along(0).Max(along(1)).Max(along(2))
	gap.Fraction = widest.Sub(widest.Abs().Mul(lane.Const(0x1p-22)))
	return gap.Fraction.AtMost(reach.Limit)
}

// wallSlots widens those gaps to the heights of the slots over some walls.
func wallSlots(slots *Extent, gap *Entry, fence Fence, reach Reach) lane.Mask {
	for _, wall := range fence.Walls {
		height := wall.Offset.Neg()
		for axis, origin := range fence.Origin {
			height = height.Add(slots.Min[axis].Sub(origin).Mul(wall.Normal[axis]).Min(slots.Max[axis].Sub(origin).Mul(wall.Normal[axis])))
		}
		gap.Fraction = height.Max(gap.Fraction)
	}
	return gap.Fraction.AtMost(reach.Limit)
}

// A Stretch is a scale along each axis, which may be negative.
type Stretch struct{ Along [axisCount]Float }

// scaleSlots scales boxes, and widens them by more than its rounding errors.
func scaleSlots(slots, scaled *Extent, by Stretch) {
	hair := func(x Float) Float { return x.Abs().Mul(lane.Const(0x1p-21)).Add(lane.Const(0x1p-100)) }
	for axis, scale := range by.Along {
		a, b := clamp(slots.Min[axis].Mul(scale), lane.Const(simd.Huge)), clamp(slots.Max[axis].Mul(scale), lane.Const(simd.Huge))
		low, high := a.Min(b), a.Max(b)
		scaled.Min[axis], scaled.Max[axis] = low.Sub(hair(low)), high.Add(hair(high))
	}
}
