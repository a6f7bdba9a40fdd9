//carom:derive

package joint

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// lengthenArm follows a new anchor, which is given in the body's frame.
func lengthenArm(b *store.Body, anchor geom3.Vec) {
	b.ArmSquared = fmath.Max(b.ArmSquared, anchor.Sub(b.LocalCenter).LenSq())
	brace(b, b.MinGyration)
}

func brace(b *store.Body, gyration float64) {
	b.MinGyration = fmath.Max(gyration, b.ArmSquared*tuning.BracePerArm)
	b.Inertia = b.OwnInertia.Braced(b.MinGyration * b.Mass)
}
func unbrace(b *store.Body) {
	b.Bracing, b.Inertia = store.Bracing{OwnInertia: b.OwnInertia}, b.OwnInertia
}

// MassChanged follows UpdateMass on a body that had some mass before.
func (js *Set) MassChanged(body int32, before float64) {
	b := &js.deps.Store.Bodies[body]
	for end := range js.Of.All(body) {
		lengthenArm(b, js.Mounts[end/2].Frames[end%2].Position)
		js.sendFrames(end / 2)
	}
	if b.Mass != before {
		js.Each(body, (*Set).Forget)
	}
}

func (js *Set) braceRange(from, to int) {
	st := js.deps.Store
	substep, kept := st.DT/float64(st.Substeps), tuning.BraceTime/(tuning.BraceTime+st.DT)
	for _, i := range js.limbs[from:to] {
		if b, burden := &st.Bodies[i], js.deps.Solver.Burden(i); b.Type == store.Dynamic && burden < check.Unlimited {
			gyration := fmath.Max(tuning.BracePerLoad*substep*substep*burden, b.MinGyration*kept)
			if b.OwnInertia.Exceeds(fmath.Max(gyration, b.MinGyration) * b.Mass) {
				b.MinGyration = fmath.Max(gyration, b.ArmSquared*tuning.BracePerArm)
				continue
			}
			before := b.Inertia
			brace(b, gyration)
			b.Spin = b.Inertia.Slowed(&before, b.Pose.Rotation, b.Spin)
		}
	}
}
