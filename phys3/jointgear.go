//carom:derive

package phys3

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/tuning"
)

var (
	errSameJoint    = errors.New("second: a gear needs two different joints")
	errForeignJoint = errors.New("the joint is in another world")
)

// AddGear makes the second of two hinges or sliders move ratio times as far as the first, from where they are. Force
// passes both ways. Wheels that mesh have a negative ratio; from a pinion to its rack, the ratio is the radius in m.
//
// Its bodies are the B of each joint, or the A where only that is dynamic. It is removed with either joint.
// It takes no Limits, Motor or Spring: give those to the joints. It panics if the ratio is zero.
func (w *World) AddGear(first, second Joint, ratio float64, def JointDef) Joint {
	for n, h := range [...]Joint{first, second} {
		if t := h.get("AddGear").Type; !t.HasCoordinate() {
			must("AddGear", fmt.Errorf("%s: must be a hinge or a slider, got a %v joint", [...]string{"first", "second"}[n], JointType(t)))
		}
		if h.world != w {
			must("AddGear", errForeignJoint)
		}
	}
	if first == second {
		must("AddGear", errSameJoint)
	}
	inner := def.inner()
	must("AddGear", cmp.Or(joint.CheckRatio(joint.Gear, ratio), checkJoint(joint.Gear, &inner)))
	return w.joint(w.sim.Joints.AddGear([2]int32{first.slot.Index, second.slot.Index}, ratio, &inner))
}

// AddPulley runs a rope from anchorA on a, over the fixed points overA and overB, to anchorB on b. All are given in the
// world. The rope is taut as it is placed, and may go slack; see [Joint.SetLength].
//
// The ratio is the number of strands on b's side, as in a block and tackle: b feels that many times a's force, and moves
// that many times less. It takes no Limits, Motor or Spring, and panics unless the ratio is positive.
func (w *World) AddPulley(a, b Body, anchorA, anchorB, overA, overB geom3.Vec, ratio float64, def JointDef) Joint {
	must("AddPulley", cmp.Or(
		check.Vec("anchorA", anchorA, tuning.MaxLength), check.Vec("anchorB", anchorB, tuning.MaxLength),
		check.Vec("overA", overA, tuning.MaxLength), check.Vec("overB", overB, tuning.MaxLength), joint.CheckRatio(joint.Pulley, ratio),
	))
	added := w.addJoint("AddPulley", PulleyJoint, a, b, [2]geom3.Pose{{Position: anchorA}, {Position: anchorB}}, &def)
	w.sim.Joints.Reeve(added.slot.Index, [2]geom3.Vec{overA, overB}, ratio)
	return added
}

// Geared returns the two joints that a gear ties together.
func (h Joint) Geared() (first, second Joint) {
	geared := h.getOf("Geared", GearJoint).Geared
	return h.world.joint(geared[0]), h.world.joint(geared[1])
}

// Over returns the points of the world that a pulley's rope runs over.
func (h Joint) Over() (a, b geom3.Vec) {
	over := h.getOf("Over", PulleyJoint).Over
	return over[0], over[1]
}

// Ratio returns the ratio of a gear or a pulley: see [World.AddGear] and [World.AddPulley].
func (h Joint) Ratio() float64 {
	if j := h.get("Ratio"); j.Type == joint.Pulley {
		return j.Ratio
	}
	return h.getOf("Ratio", GearJoint).Ratio
}

// SetRatio changes the ratio of a gear, which goes on from where its joints are.
func (h Joint) SetRatio(ratio float64) {
	h.getOf("SetRatio", GearJoint)
	must("SetRatio", joint.CheckRatio(joint.Gear, ratio))
	h.world.sim.Joints.SetRatio(h.slot.Index, ratio)
}

func checkRatchet(pitch float64) error {
	const finest = 1e-9 // m or rad; it keeps the count of teeth finite
	if pitch == 0 {
		return nil
	}
	return check.Range("Ratchet", math.Abs(pitch), finest, tuning.MaxLength)
}
