//carom:derive

package phys3

import (
	"cmp"
	"fmt"
	"math"

	"github.com/carom-physics/carom/geom3"
)

// atMost returns an error if a measure is over its limit, or is NaN.
func atMost(what string, got, limit float64) error {
	if !(got <= limit) {
		return fmt.Errorf("%s is %.4g, want at most %.4g", what, got, limit)
	}
	return nil
}

// energy returns that of the scene's own bodies, in J: of motion, spin and height.
func (s *randomScene) energy() (energy float64) {
	for _, b := range s.bodies {
		energy += b.KineticEnergy() - b.Mass()*b.CenterOfMass().Dot(s.world.Gravity())
	}
	return energy
}

// A motionWatch tells whether a body moves at the velocity that it reports.
type motionWatch struct {
	place, velocity geom3.Vec
	wrongSteps      int
}

// observe counts the steps in a row in which the body's travel belies its velocity. Speeds under slow do not count.
func (m *motionWatch) observe(b Body, dt, slow float64) {
	place, velocity := b.CenterOfMass(), b.Velocity()
	travelled, reported := place.Sub(m.place).Scale(1/dt), velocity.Lerp(m.velocity, 0.5)
	// A velocity that changed in the step may have been anything between.
	doubt := slow + velocity.Dist(m.velocity) + reported.Len()/2
	if travelled.Dist(reported) > doubt {
		m.wrongSteps++
	} else {
		m.wrongSteps = 0
	}
	m.place, m.velocity = place, velocity
}

// play steps a scene for some seconds, or until all sleeps. After each step it calls check, and checks what holds
// for every scene: no body is set aside, no energy appears, and each body moves as its velocity says.
func (s *randomScene) play(seconds float64, check func() error) error {
	dt, start := 1/s.hertz, s.energy()
	watches := make([]motionWatch, len(s.bodies))
	for n, b := range s.bodies {
		watches[n] = motionWatch{place: b.CenterOfMass(), velocity: b.Velocity()}
	}
	// An impact may hide inside a step, but not in every step for a quarter of a second.
	patience, slow := int(s.hertz/4), 0.2*s.size/s.beat()
	for step := 1; float64(step)*dt <= seconds; step++ {
		s.world.Step(dt)
		err := cmp.Or(atMost("the energy, over the first,", s.energy()/start, 1+energyAllowance), check())
		for b := range s.world.Faults() {
			err = fmt.Errorf("body %d left the range of numbers", b.Tag())
		}
		for n, b := range s.bodies {
			watches[n].observe(b, dt, slow)
			if err == nil && watches[n].wrongSteps > patience {
				err = fmt.Errorf("body %d reports %.3g m/s, and has long moved otherwise", n, b.Velocity().Len())
			}
		}
		if err != nil {
			return fmt.Errorf("at step %d, %w", step, err)
		}
		if s.world.Stats().AwakeBodies == 0 {
			break
		}
	}
	return nil
}

// checkGaps checks the joints of a scene in which each holds two points together.
func (s *randomScene) checkGaps() error {
	return atMost("the widest gap at a joint, over the size,", widestGap(s.world)/s.size, 0.1)
}

// checkRest checks that all is still, and that contacts or joints lead from each body to something static.
func (s *randomScene) checkRest() error {
	fall := math.Sqrt(2 * earthG * s.size)
	var energy, mass float64
	for _, b := range s.bodies {
		energy, mass = energy+b.KineticEnergy(), mass+b.Mass()
	}
	for n, b := range s.bodies {
		speed, still := math.Sqrt(2*b.KineticEnergy()/b.Mass()), 0.02
		if s.floor == "none" {
			// Nothing damps what hangs, so together its parts keep the energy of a sag by the slop.
			speed, still = math.Sqrt(2*energy/mass), math.Sqrt(0.005)
		}
		if err := atMost("its last speed, over that of a fall by the size,", speed/fall, still); err != nil {
			return fmt.Errorf("body %d does not rest: %w", n, err)
		}
		if !isHeldUp(b, map[Body]bool{}) {
			return fmt.Errorf("body %d hangs in the air", n)
		}
	}
	return nil
}

func isHeldUp(b Body, seen map[Body]bool) bool {
	if b.Type() != Dynamic {
		return true
	}
	if seen[b] {
		return false
	}
	seen[b] = true
	for contact := range b.Contacts() {
		if isHeldUp(contact.Other.Body(), seen) {
			return true
		}
	}
	for joint := range b.Joints() {
		first, second := joint.Bodies()
		rope := joint.Def().Limits.Max
		isSlack := joint.Type() == DistanceJoint && joint.Travel() < 0.9*rope.Or(0)
		if !isSlack && (isHeldUp(first, seen) || isHeldUp(second, seen)) {
			return true
		}
	}
	return false
}
