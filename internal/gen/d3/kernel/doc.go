//carom:derive

// Package kernel holds the source of the 3D vector kernels, in the language of package lane.
//
// The files named for particles, blasts, trees and levels serve those packages, and the others the solver. Each substep
// has a push pass, which solves the constraints with their springs, then the move, then a relax pass without springs.
//
// Masses and inertias of bodies are all inverse; those of rows and points are effective masses.
// Quantities of a pair are B's relative to A's.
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
var Solver = lane.Package{Name: "solver", Kernels: append([]lane.Kernel{
	{Name: "accelerate", Source: accelerate, Prefetch: true},
	{Name: "move", Source: move, Prefetch: true},
	{Name: "prepareContacts", Source: prepareContacts, Prefetch: true},
	{Name: "pushContacts", Source: pushContacts, Prefetch: true},
	{Name: "prepareDents", Source: prepareDents},
	{Name: "pushDents", Source: pushDents, Prefetch: true},
	{Name: "relaxContacts", Source: relaxContacts, Prefetch: true},
	{Name: "bounceContacts", Source: bounceContacts},
	{Name: "measureContacts", Source: measureContacts, Prefetch: true},
	{Name: "carryContacts", Source: carryContacts, Prefetch: true},
	{Name: "markExpired", Source: markExpired, Prefetch: true},
	{Name: "markBroken", Source: markBroken, Prefetch: true},
	{Name: "noteTurn", Source: noteTurn},
	{Name: "weighContacts", Source: weighContacts},
	{Name: "turnInertia", Source: turnInertia},
	{Name: "weighJoints", Source: weighJoints},
	{Name: "noteSpin", Source: noteSpin},
	{Name: "precess", Source: precess, Prefetch: true},
	{Name: "strideLimbs", Source: strideLimbs, Prefetch: true},
	{Name: "closeLimbs", Source: closeLimbs},
	{Name: "beginJoints", Source: beginJoints, Prefetch: true},
	{Name: "aimJoints", Source: aimJoints, Prefetch: true},
	{Name: "startJoints", Source: startJoints},
	{Name: "tuneSprings", Source: tuneSprings},
	{Name: "warmPins", Source: warmPins},
	{Name: "warmContacts", Source: warmContacts, Prefetch: true},
	{Name: "warmJoints", Source: warmJoints, Prefetch: true},
	{Name: "pushJoints", Source: pushJoints, Prefetch: true},
	{Name: "relaxJoints", Source: relaxJoints},
	{Name: "closeJoints", Source: closeJoints, Prefetch: true},
	{Name: "aimGenerals", Source: aimGenerals, Prefetch: true},
	{Name: "startGenerals", Source: startGenerals},
	{Name: "warmGenerals", Source: warmGenerals, Prefetch: true},
	{Name: "pushGenerals", Source: pushGenerals, Prefetch: true},
	{Name: "relaxGenerals", Source: relaxGenerals},
	{Name: "closeGenerals", Source: closeGenerals, Prefetch: true},
	{Name: "beginPins", Source: beginPins, Prefetch: true},
	{Name: "pushPins", Source: pushPins, Prefetch: true},
	{Name: "relaxPins", Source: relaxPins, Prefetch: true},
	{Name: "closePins", Source: closePins, Prefetch: true},
}, keelKernels...)}

// invert returns 1/x, or zero where nothing can move.
func invert(x Float) Float { return lane.Const(1e-30).Less(x).Select(one.Div(x), zero) }

func clamp(x, limit Float) Float { return x.Min(limit).Max(limit.Neg()) }
