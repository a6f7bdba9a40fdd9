//carom:derive

package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// Blasts lists the kernels of package blast.
var Blasts = lane.Package{Name: "blast", Kernels: append([]lane.Kernel{{Name: "overlapCones", Source: overlapCones}}, rayKernels...)}

// A Shadow is a cone of directions that holds a shape, as seen from a blast. Its half angle is at most 90 degrees.
type Shadow struct {
	Axis     Vec
	Cos, Sin Float
}

// A Sight is the Shadow of the shape that is being looked at.
type Sight Shadow

func overlapCones(a *Shadow, overlaps lane.Bits, b Sight) {
	rounding := lane.Const(1e-6)
	overlaps.Set(a.Cos.Mul(b.Cos).Sub(a.Sin.Mul(b.Sin)).AtMost(a.Axis.dot(b.Axis).Add(rounding)))
}
