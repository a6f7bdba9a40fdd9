package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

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

func TestRollingResistanceLeavesACylinderOnItsEndToFriction(t *testing.T) {
	var spins [2]geom3.Vec
	for n := range spins {
		w := flooredWorld()
		def := BodyDef{Position: xy(0, 0.1), AngularVelocity: aboutXYZ(0, 10, 0)}
		drum := addSolid(w, geom3.Cylinder{Radius: 0.5, Length: 0.2}, def, ShapeDef{RollingResistance: 0.2 * float64(n)})
		runFor(w, 0.2)
		spins[n] = drum.AngularVelocity()
	}
	nearAngular(t, "the spin", spins[1], spins[0], 0)
}
