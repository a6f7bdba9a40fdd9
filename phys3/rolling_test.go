//carom:derive

package phys3

import (
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestRollingResistanceStopsEveryRollerOnALevelAsMechanicsSays(t *testing.T) {
	const resistance, speed = 0.05, 1.5
	geometries, turn := rollers(0.2)
	shares := []float64{ballInertiaShare, 0.5, 0.46} // of mr² in the inertia of a ball, a cylinder and this capsule
	for n, geometry := range geometries {
		onEachFlatLevel(t, func(t *testing.T, w *World, _ Shape) {
			def := BodyDef{Position: xyz(1, 0.1, 3), Rotation: turn, Velocity: xy(speed, 0), AngularVelocity: aboutZ(-speed / 0.1)}
			roller := addSolid(w, geometry, def, ShapeDef{RollingResistance: resistance})
			runUntilAsleep(t, w, 7)
			way := speed * speed * (1 + shares[n]) / (2 * resistance * earthG)
			nearVec(t, "where it stops", roller.Position(), xyz(1+way, 0.1, 3), 0.02*way)
		})
	}
}

func TestRollingResistanceHoldsABallOnASlopeUpToItsCoefficient(t *testing.T) {
	for slope, holds := range map[float64]bool{0.08: true, 0.12: false} {
		w := NewWorld(WorldDef{Gravity: xy(slope, -1).Scale(earthG)})
		w.Ground().AddShape(geom3.Plane{Normal: xy(0, 1)}, ShapeDef{RollingResistance: 0.1})
		ball := addBall(w, xy(0, 0.008), 0.008)
		runFor(w, 2)
		if ball.Asleep() != holds || ball.Position().X < 0.001 != holds {
			t.Errorf("on a slope of %v the ball is at %v, with Asleep %v", slope, ball.Position(), ball.Asleep())
		}
	}
}
