package playground

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/phys3"
)

// pinsIn plays for some seconds, and returns how many pins have passed the escapement.
func pinsIn(c *clockwork, seconds int) float64 {
	before := c.escape.Angle()
	play(c, seconds*hertz)
	return (before - c.escape.Angle()) / (2 * math.Pi / escapePins)
}

// drag pulls a point of a body some way for a second, as hard as the pointer does.
func drag(c *clockwork, body phys3.Body, from, by geom3.Vec) {
	grip := c.world.AddTarget(body, from, phys3.JointDef{MaxForce: phys3.Some(981 * body.Mass())})
	for n := range hertz {
		grip.SetTarget(from.AddScaled(by, min(float64(n)/20, 1)))
		play(c, 1)
	}
	grip.Remove()
}

func TestTheClockPassesAPinForEachSwingOfItsPendulum(t *testing.T) {
	c := newClockwork()
	c.reset()
	p := c.pendulum
	arm := p.CenterOfMass().Sub(p.Position()).Mul(geom3.V(1, 1, 0)).Len()
	period := 2 * math.Pi * math.Sqrt((p.Inertia().Z/p.Mass()+arm*arm)/(9.81*arm))
	if got, want := pinsIn(c, 8), 8/period; math.Abs(got-want) > 0.6 {
		t.Errorf("%.2f pins passed in %.2f swings", got, want)
	}
}

func TestLiftingTheWeightWindsTheClockAndLeavesItsHandsAlone(t *testing.T) {
	c := newClockwork()
	c.reset()
	play(c, 5*hertz)
	travel, hands := c.rail.Travel(), c.escape.Angle()
	drag(c, c.weight, c.weight.Position(), geom3.Vec{Y: 0.1})
	play(c, hertz/4)
	if c.rail.Travel() > travel/2 || c.escape.Angle() > hands+2*math.Pi/escapePins {
		t.Errorf("the rack went from %.3f to %.3f m, and the last wheel back by %.2f rad", travel, c.rail.Travel(), c.escape.Angle()-hands)
	}
}
