package phys3

import "testing"

func TestRollingResistanceSlowsABallThatSpinsOnTheSpot(t *testing.T) {
	for _, resistance := range []float64{0, 0.02} {
		onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
			const radius, spin = 0.03, 40
			ball := addSolid(w, ballOf(radius), BodyDef{Position: xyz(3, radius, 3), AngularVelocity: aboutXYZ(0, spin, 0)}, ShapeDef{RollingResistance: resistance})
			runFor(w, 1)
			nearAngular(t, "the spin", ball.AngularVelocity(), aboutXYZ(0, spin-resistance*earthG/(ballInertiaShare*radius), 0), 0.3)
			if resistance > 0 {
				runUntilAsleep(t, w, 3)
			}
			nearVec(t, "the place", ball.Position(), xyz(3, radius, 3), 0.001)
		})
	}
}
