//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// slopedWorld returns a world whose floor feels like a slope down x, and gravity's parts along and into it.
func slopedWorld(degrees float64, floor ShapeDef) (w *World, along, into float64) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	w = NewWorld(WorldDef{Gravity: xy(earthG*sin, -earthG*cos)})
	addFloor(w, floor)
	return w, earthG * sin, earthG * cos
}

func addSled(w *World, velocity geom3.Vec, def ShapeDef) Body {
	return addSolid(w, boxOf(1, 0.4), BodyDef{Position: xy(0, 0.2), Velocity: velocity, NoSleep: true}, def)
}

func TestFrictionHoldsBelowItsAngle(t *testing.T) {
	w, _, _ := slopedWorld(25, ShapeDef{Friction: Some(0.5)})
	sled := addSled(w, geom3.Vec{}, ShapeDef{Friction: Some(0.5)})
	runFor(w, 5)
	near(t, "creep", sled.Position().X, 0, 0.002)
}

func TestFrictionSlipsAboveItsAngle(t *testing.T) {
	w, along, into := slopedWorld(35, ShapeDef{Friction: Some(0.5)})
	sled := addSled(w, geom3.Vec{}, ShapeDef{Friction: Some(0.5)})
	runFor(w, 2)
	near(t, "speed", sled.Velocity().X, 2*(along-0.5*into), 0.03)
}

func TestAPairTakesTheGeometricMeanOfItsFrictions(t *testing.T) {
	for _, c := range []struct {
		floor, sled Optional
		want        float64
	}{{Optional{}, Optional{}, 0.6}, {Some(0.9), Some(0.1), 0.3}, {Some(0), Some(5), 0}} {
		w, _, _ := slopedWorld(0, ShapeDef{Friction: c.floor})
		sled := addSled(w, xy(10, 0), ShapeDef{Friction: c.sled})
		runFor(w, 1)
		near(t, fmt.Sprint("the friction of ", c.floor, " and ", c.sled), (10-sled.Velocity().X)/earthG, c.want, 0.003)
	}
}

func TestASlideStopsAtTheSameDistanceInAnyDirection(t *testing.T) {
	for _, direction := range []geom3.Vec{xy(1, 0), xyz(-1, 0, 1).Unit(), xyz(1, 0, -3).Unit()} {
		w := flooredWorld()
		sled := addSled(w, direction.Scale(5), ShapeDef{})
		runFor(w, 1.5)
		nearVec(t, "the end", sled.Position(), xy(0, 0.2).AddScaled(direction, 25/(2*0.6*earthG)), 0.03)
	}
}

func TestABallRollsDownASlopeWithoutSlippingOrHopping(t *testing.T) {
	for _, radius := range []float64{0.008, 0.5} {
		w, along, _ := slopedWorld(15, ShapeDef{})
		ball, hop := addBall(w, xy(0, radius), radius), 0.0
		runEach(w, 3, func() { hop = math.Max(hop, math.Abs(ball.Velocity().Y)) })
		speed := 3 * along / (1 + ballInertiaShare)
		near(t, "speed", ball.Velocity().X, speed, 0.01*speed)
		near(t, "the rim's speed", -zOf(ball.AngularVelocity())*radius, speed, 0.01*speed)
		near(t, "the fastest hop", hop, 0, 0.005)
	}
}

func TestASlidingBallEndsUpRolling(t *testing.T) {
	w := flooredWorld()
	ball := addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, 0.1), Velocity: xy(7, 0)}, ShapeDef{})
	runFor(w, 3)
	near(t, "speed", ball.Velocity().X, 7/(1+ballInertiaShare), 0.02)
}

func TestRollingResistanceSlowsABallSteadily(t *testing.T) {
	w, _, _ := slopedWorld(0, ShapeDef{RollingResistance: 0.05})
	ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(0, 0.5), Velocity: xy(2, 0), AngularVelocity: aboutZ(-4)}, ShapeDef{RollingResistance: 0.01})
	runFor(w, 2)
	near(t, "speed", ball.Velocity().X, 2-2*0.05*earthG/(1+ballInertiaShare), 0.01)
	runUntilAsleep(t, w, 6)
}

func TestAConveyorBringsACrateUpToItsSpeedByFriction(t *testing.T) {
	w, _, _ := slopedWorld(0, ShapeDef{Conveyor: xy(3, 0)})
	crate := addCrate(w, xy(0, 0.5))
	runFor(w, 0.25)
	near(t, "speed while it slips", crate.Velocity().X, 0.25*0.6*earthG, 0.03)
	runFor(w, 2)
	nearVec(t, "final velocity", crate.Velocity(), xy(3, 0), 1e-3)
}

func TestAConveyorTurnsWithItsShapeAndActsOnlyAlongItsSurface(t *testing.T) {
	w := NewWorld(earthDef())
	addSolid(w, boxOf(40, 1), BodyDef{Type: Static, Position: xy(0, -0.5), Rotation: turnedBy(math.Pi)}, ShapeDef{Conveyor: xy(1, -5)})
	crate := addCrate(w, xy(0, 0.5))
	runFor(w, 1)
	nearVec(t, "velocity", crate.Velocity(), xy(-1, 0), 1e-3)
}

func TestATrackedBodyDrivesItself(t *testing.T) {
	w := flooredWorld()
	tank := addSled(w, geom3.Vec{}, ShapeDef{Conveyor: xy(-2, 0)})
	runFor(w, 1)
	nearVec(t, "velocity", tank.Velocity(), xy(2, 0), 1e-3)
}

func TestACrateStaysAwakeOnASlowConveyorAndSleepsWhenItStops(t *testing.T) {
	w := NewWorld(earthDef())
	belt, crate := addFloor(w, ShapeDef{Conveyor: xy(0.005, 0)}), addCrate(w, xy(0, 0.5))
	runFor(w, 4)
	near(t, "x", crate.Position().X, 0.02, 0.001)
	belt.SetDef(ShapeDef{})
	runUntilAsleep(t, w, 1)
}
