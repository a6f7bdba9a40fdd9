//carom:derive

// Package kernel holds the source of the 3D vector kernels, in the language of package lane.
//
// Masses and inertias here are all inverse. Quantities of a pair are B's relative to A's.
package kernel

import "github.com/carom-physics/carom/internal/gen/lane"

// Float is a float32 in every lane.
type Float = lane.Float

var (
	zero = lane.Const(0)
	half = lane.Const(0.5)
	one  = lane.Const(1)
)

// Solver lists the kernels of package solver.
var Solver = lane.Package{Name: "solver", Kernels: []lane.Kernel{
	{Name: "accelerate", Source: accelerate},
	{Name: "move", Source: move},
	{Name: "prepareContacts", Source: prepareContacts},
	{Name: "pushContacts", Source: pushContacts},
	{Name: "relaxContacts", Source: relaxContacts},
	{Name: "carryContacts", Source: carryContacts},
	{Name: "strideLimbs", Source: strideLimbs},
	{Name: "closeLimbs", Source: closeLimbs},
	{Name: "beginJoints", Source: beginJoints},
	{Name: "aimJoints", Source: aimJoints},
	{Name: "warmJoints", Source: warmJoints},
	{Name: "pushJoints", Source: pushJoints},
	{Name: "relaxJoints", Source: relaxJoints},
	{Name: "closeJoints", Source: closeJoints},
	{Name: "beginPins", Source: beginPins, Sparse: true},
	{Name: "pushPins", Source: pushPins, Sparse: true},
	{Name: "relaxPins", Source: relaxPins, Sparse: true},
	{Name: "closePins", Source: closePins, Sparse: true},
}}

// invert returns 1/x, or zero where nothing can move.
func invert(x Float) Float { return lane.Const(1e-30).Less(x).Select(one.Div(x), zero) }

func clamp(x, limit Float) Float { return x.Min(limit).Max(limit.Neg()) }
