//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"
)

func TestMaterialsMixByTheRuleThatWins(t *testing.T) {
	const low, high = 0.2, 0.8
	for _, c := range []struct {
		floor, body           MixRule
		friction, restitution float64
	}{
		{MixDefault, MixDefault, 0.4, high},
		{MixMin, MixDefault, low, low},
		{MixDefault, MixProduct, 0.16, 0.16},
		{MixGeometric, MixMean, 0.4, 0.4},
		{MixMax, MixMean, 0.5, 0.5},
		{MixDefault, MixMax, high, high},
	} {
		t.Run(fmt.Sprint(c.floor, " and ", c.body), func(t *testing.T) {
			w := NewWorld(earthDef())
			addFloor(w, ShapeDef{Friction: Some(low), FrictionMix: c.floor})
			crate := addSolid(w, boxOf(1, 0.4), BodyDef{Position: xy(0, 0.2), Velocity: xy(5, 0)}, ShapeDef{Friction: Some(high), FrictionMix: c.body})
			runFor(w, 4)
			want := 25 / (2 * c.friction * earthG)
			near(t, "the way that it slid", crate.Position().X, want, 0.01*want)

			w = NewWorld(WorldDef{})
			addFloor(w, ShapeDef{Restitution: low, RestitutionMix: c.floor})
			ball := addSolid(w, ballOf(0.1), BodyDef{Position: xy(0, 1), Velocity: xy(0, -5)}, ShapeDef{Restitution: high, RestitutionMix: c.body})
			runFor(w, 0.5)
			near(t, "the rebound", ball.Velocity().Y, 5*c.restitution, 1e-6)
		})
	}
}

func TestABumperAddsItsKickOnce(t *testing.T) {
	for _, speed := range []float64{0.05, 2, 100} {
		for _, restitution := range []float64{0, 0.5} {
			for n, solid := range everySolid(0.2)[:3] {
				w := NewWorld(WorldDef{})
				for _, x := range []float64{-1, 1} { // it lands on a seam
					w.Ground().AddShape(boxOf(2, 1), ShapeDef{Position: xy(x, -0.5), Restitution: restitution, Kick: 3})
				}
				b := addSolid(w, solid, BodyDef{Position: xy(0, 0.13), Velocity: xy(0, -speed)}, ShapeDef{})
				runFor(w, 1)
				nearVec(t, fmt.Sprintf("solid %d after %v m/s at %v", n, speed, restitution), b.Velocity(), xy(0, speed*restitution+3), 1e-4)
			}
		}
	}
}

func TestALooseBumperKeepsMomentum(t *testing.T) {
	w := NewWorld(WorldDef{})
	bumper := addSolid(w, ballOf(0.5), BodyDef{Mass: 3}, ShapeDef{Kick: 4})
	ball := addSolid(w, ballOf(0.5), BodyDef{Position: xy(2, 0), Velocity: xy(-4, 0), Mass: 1}, ShapeDef{})
	runFor(w, 1)
	nearVec(t, "the bumper's velocity", bumper.Velocity(), xy(-2, 0), 1e-6)
	nearVec(t, "the ball's", ball.Velocity(), xy(2, 0), 1e-6)
}

func TestABumperThrowsWhatRestsOnItOrHangsOnAJoint(t *testing.T) {
	for _, jointed := range []bool{false, true} {
		w := NewWorld(earthDef())
		floor, ball := addFloor(w, ShapeDef{}), addBall(w, xy(0, 0.5), 0.5)
		if jointed {
			w.AddDistance(addBall(w, xy(50, 0.5), 0.5), ball, xy(50, 0.5), xy(0, 0.5), JointDef{})
		}
		runUntilAsleep(t, w, 2)
		floor.SetDef(ShapeDef{Kick: 4})
		highest := 0.0
		runEach(w, 3, func() { highest = max(highest, ball.Position().Y-0.5) })
		near(t, "the height of its hops", highest, 16/(2*earthG), 0.02)
	}
}

func TestACrowdOnABumperStaysInItsBox(t *testing.T) {
	w := NewWorld(earthDef())
	addFloor(w, ShapeDef{Kick: 3})
	for _, x := range []float64{-1.5, 1.5} {
		w.Ground().AddShape(boxOf(1, 100), ShapeDef{Position: xy(x, 0)})
	}
	var balls []Body
	for n := range 60 {
		balls = append(balls, addBall(w, xy(float64(n%4)*0.45-0.7+0.01*float64(n%3), 0.3+float64(n/4)*0.45), 0.2))
	}
	runEach(w, 3, func() {
		for _, b := range balls {
			if at := b.Position(); !(at.Y > 0.1 && math.Abs(at.X) < 0.9 && b.Velocity().Len() < 15) {
				t.Fatalf("a ball is at %v, at %v m/s", at, b.Velocity())
			}
		}
	})
}

func TestABadMaterialIsRefused(t *testing.T) {
	w := NewWorld(WorldDef{})
	for name, def := range map[string]ShapeDef{"FrictionMix": {FrictionMix: 6}, "RestitutionMix": {RestitutionMix: 6}, "Kick": {Kick: -1}} {
		panicsNaming(t, func() { addFloor(w, def) }, name)
	}
}
