//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// Aim gives a rope's end the Jacobian of its place.
func (t *Term) Aim() {
	along := t.Span.Unit().Scale(t.Share)
	t.Jacobian = Velocity{along, t.Arm.Cross(along)}
}

// moveRope has the ends of a pulley's rope follow a move of h seconds.
func (s *Solver) moveRope(t *runningTransmission, h float64) {
	for i := range t.owed {
		end := &t.Terms[i]
		linear, angular := s.Velocity(end.Row)
		arm, length, before := geom3.Turn(space.Scale(angular, h)).Apply(end.Arm), end.Span.Len(), end.response()
		end.Arm, end.Span = arm, end.Span.AddScaled(linear, -h).Sub(arm.Sub(end.Arm))
		t.Value += float64(end.Share * (length - end.Span.Len()))
		end.Aim()
		after := end.response()
		t.owed[i] = Velocity{after.Linear.Sub(before.Linear).Scale(t.impulse), space.Scale(space.Sub(after.Angular, before.Angular), t.impulse)}
	}
	t.OnB.Linear = t.Terms[1].Jacobian.Linear
	t.weigh()
}

// turnWarmStart mends that of tier 0, which repeats a rope's impulse along its directions of the substep before.
func (s *Solver) turnWarmStart(t *runningTransmission) {
	for i := range t.owed {
		s.addVelocity(&t.Terms[i], t.owed[i], 1)
	}
}
