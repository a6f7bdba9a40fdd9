package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestABallServoIsAsStiffAndAsStrongInEveryDirection(t *testing.T) {
	for _, axis := range []geom3.Vec{{X: 1}, {Y: 1}, {Z: 1}, geom3.V(0, 1, 1).Unit()} {
		w := restlessWorld(0)
		limb := w.AddBody(BodyDef{Mass: 3})
		limb.AddShape(geom3.Box{Size: geom3.V(1, 0.2, 0.4)}, ShapeDef{})
		j := w.AddBall(w.Ground(), limb, origin, geom3.V(1, 0, 0), JointDef{Spring: Spring{Stiffness: 100, Viscosity: 10, MaxForce: Some(8)}})
		load := func(torque float64, steps int) {
			for range steps {
				limb.ApplyTorque(axis.Scale(torque))
				w.Step(1.0 / 60)
			}
		}
		load(5, 180)
		near(t, "the angle under 5 N·m", limb.Rotation().Angular().Dot(axis), 0.05, 5e-4)
		load(8.5, 12)
		near(t, "the torque past the cap", j.Torque().Len(), 8, 0.08)
	}
}
