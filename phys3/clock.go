//carom:derive

package phys3

import (
	"cmp"
	"iter"
	"math"

	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Clock turns frames of any length into steps of one length. The zero value steps at 60 Hz.
//
//	for dt := range clock.Steps(frameSeconds) {
//		w.Step(dt)
//	}
//	draw(body.InterpolatedPose(clock.Alpha()))
type Clock struct {
	// Hertz is the number of steps a second; zero means 60.
	Hertz float64
	// MaxSteps is the most steps for one frame; zero means 8. Time beyond them is dropped,
	// so that a slow frame slows the game instead of making the next frame slower still.
	MaxSteps int

	owed float64 // steps
}

// Steps adds the seconds that a frame took, and yields the length of each step that is now due.
func (c *Clock) Steps(seconds float64) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for dt := c.add(seconds); c.owed >= 1; {
			c.owed--
			if !yield(dt) {
				return
			}
		}
	}
}

func (c *Clock) add(seconds float64) (dt float64) {
	const (
		defaultHertz, defaultMaxSteps = 60, 8
		rounding                      = 1e-9 // of a step, so that a frame of 1.0/60 always gives one
	)
	hertz, limit := cmp.Or(c.Hertz, defaultHertz), float64(cmp.Or(c.MaxSteps, defaultMaxSteps))
	must("Steps", cmp.Or(
		check.Range("seconds", seconds, 0, check.Unlimited),
		check.Range("Hertz", hertz, 1/tuning.MaxStep, 1/tuning.MinStep),
		check.Range("MaxSteps", limit, 0, check.Unlimited),
	))
	c.owed = min(c.owed+float64(seconds*hertz), limit+0.5)
	c.owed = max(c.owed, math.Floor(c.owed+rounding))
	return 1 / hertz
}

// Alpha returns how far the clock is into the next step, from 0 to 1, for [Body.InterpolatedPose].
func (c *Clock) Alpha() float64 { return min(c.owed, 1) }
