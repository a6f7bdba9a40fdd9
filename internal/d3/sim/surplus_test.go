//carom:derive

package sim_test

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/tuning"
)

// spinUp gives a torque for one step to a heavy ball that lies on a light one, and was in a zone some steps ago.
// It returns the energy of its spin, and what the torque alone would give.
func spinUp(substepLimit, stepsAgo int) (got, whole float64) {
	s, slippery := newSim(10), store.ShapeDef{Friction: optional.Some(0)}
	s.SubstepLimit = substepLimit
	add(s, store.BodyDef{Type: store.Static}, geom3.Plane{Normal: geom3.Vec{Y: 1}}, slippery)
	add(s, store.BodyDef{Pose: at(0, 0.5), Mass: 1}, geom3.Capsule{Radius: 0.5}, slippery)
	i := add(s, store.BodyDef{Pose: at(0, 1.5), Mass: 1000}, geom3.Capsule{Radius: 0.5}, slippery)
	run(s, 12)
	b, spin := &s.Bodies[i], geom3.Vec{X: 1}.Cross(geom3.Vec{Y: 30})
	energy := func(spin geom3.Angular) float64 {
		return space.Dot(b.Inertia.Momentum(b.Pose.Rotation, spin), spin) / 2
	}
	s.Motions[i].ZonedIn, b.Torque = s.Steps+1-stepsAgo, space.Scale(b.Inertia.Momentum(b.Pose.Rotation, spin), 1/dt)
	run(s, 1)
	return energy(s.Bodies[i].Spin), energy(spin)
}

// The torque stands in for the push-out, as the balance of energy knows neither.
func TestOnlyAnIslandThatWasLatelyInAZoneLosesItsSurplusEnergy(t *testing.T) {
	for stepsAgo, capped := range map[int]bool{1: true, 6: true, 8: false} {
		got, want := spinUp(0, stepsAgo)
		if capped {
			want = 1001 * tuning.RecoverySpeed * tuning.RecoverySpeed / 2
		}
		near(t, "the energy", got, want, want/10)
	}
}

func TestAPoweredIslandThatHasTooFewSubstepsKeepsItsEnergy(t *testing.T) {
	got, want := spinUp(16, 13)
	near(t, "the energy", got, want, want/100)
}
