//carom:derive

package kernel

import (
	"github.com/carom-physics/carom/internal/gen/lane"
	"github.com/carom-physics/carom/internal/tuning"
)

// A constraint's stretch has two parts. Its sag is what its load accounts for. The rest is slack: overlap at birth, a
// teleport, or the sag of a coarser tier. A spring on the slack would hold energy that nothing put there. So each step
// leaves the slack out of the stretch, and takes it in at a bounded speed.

// sag returns a spring's steady stretch under an impulse that changes its row's speed by this much in a substep.
func (s Softness) sag(speed Float) Float { return speed.Mul(s.ImpulseScale.Div(s.BiasRate)) }

// lockSlack returns the slack of a joint's locks, given its length or a radian. Joints that contradict each other yield.
func lockSlack(stretch, sag, unit Float) Float {
	return stretch.Sub(sag.Min(unit.Mul(lane.Const(tuning.YieldPerLength)))).Max(zero)
}

// taut returns the share of a stretch that lies beyond some slack. That has no direction, so it turns with a joint.
// The ratio may be NaN, which Max drops.
func taut(stretch, slack Float) Float { return one.Sub(slack.Div(stretch)).Max(zero) }

// A Firmness is the spring of a constraint that is meant to be rigid.
type Firmness struct {
	Softness
	Recovery Float // 1/s: the most of its slack that it takes in
}

// recovery returns the share of some slack to take in each second, at no more than a speed.
// The ratio may be NaN, which Min drops.
func (f Firmness) recovery(slack, speed Float) Float { return speed.Div(slack).Min(f.Recovery) }

// slackLeft returns the share of slack that a spring still leaves out in this substep. It aims ahead by the spring's lag.
func (s Substep) slackLeft(recovery Float, spring Softness) Float {
	return one.Sub(recovery.Mul(s.Elapsed.Add(invert(spring.BiasRate)))).Max(zero)
}

// pushSpeed returns how fast, in m/s, slack may be taken in between bodies of some size.
func pushSpeed(size Float) Float { return size.Max(one).Mul(lane.Const(tuning.PushSpeed)) }

// A Strain is how hard a constraint was loaded over a step.
type Strain struct {
	Error  Float // the square of its sag, in tolerances
	Energy Float // J in its spring
}
