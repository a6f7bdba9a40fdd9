//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A limb is what a body has once it has joints. They may raise its inertia: see tuning.BracePerLoad.
type limb struct {
	armSquared float64 // m², the most from its centre to an anchor
	bracing    float64 // m², its least moment of inertia over its mass
	ownInertia space.Inertia
}

// lengthenArm follows a new anchor, which is given in the body's frame.
func (b *body) lengthenArm(anchor geom3.Vec) {
	b.armSquared = most(b.armSquared, anchor.Sub(b.localCenter).LenSq())
	b.brace(b.bracing)
}

func (b *body) brace(bracing float64) {
	b.bracing = most(bracing, b.armSquared*tuning.BracePerArm)
	b.inertia = b.ownInertia.Braced(b.bracing * b.mass)
}

func (b *body) unbrace() { b.limb, b.inertia = limb{ownInertia: b.ownInertia}, b.ownInertia }

// rebrace follows a change in a body's mass.
func (w *World) rebrace(i int32) {
	for end := range w.joints.of.All(i) {
		w.bodies[i].lengthenArm(w.joints.seats[end/2].frames[end%2].Position)
		w.lodgeJoint(end / 2)
	}
}

func (w *World) braceRange(from, to int) {
	substep, kept := w.dt/float64(w.def.Substeps), tuning.BraceTime/(tuning.BraceTime+w.dt)
	for _, i := range w.joints.limbs[from:to] {
		if b, burden := &w.bodies[i], w.solver.Burden(i); b.kind == Dynamic && burden < unlimited {
			bracing := most(tuning.BracePerLoad*substep*substep*burden, b.bracing*kept)
			if b.ownInertia.Exceeds(most(bracing, b.bracing) * b.mass) {
				b.bracing = most(bracing, b.armSquared*tuning.BracePerArm)
				continue
			}
			before := b.inertia
			b.brace(bracing)
			b.spin = b.inertia.Slowed(&before, b.pose.Rotation, b.spin)
		}
	}
}

// poseRange tells the solver where limbs are. It gives them their gyroscopic torque first, so that joints can answer it.
func (w *World) poseRange(from, to int) {
	for _, i := range w.joints.limbs[from:to] {
		b := &w.bodies[i]
		w.solver.PoseLimb(i, b.center, b.pose.Rotation, b.size)
		if spin := b.inertia.Precessed(b.pose.Rotation, b.spin, w.dt, b.locks); spin != b.spin {
			b.spin = spin
			w.solver.Respin(int(b.awakeAt), i, spin)
		}
	}
}
