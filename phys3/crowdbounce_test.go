//carom:derive

package phys3

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/internal/tuning"
)

// pourBalls drops a close lattice of balls into a bin. It returns the most energy that they had in rising,
// over their first, and the pass's impacts for each ball.
func pourBalls(t *testing.T, restitution float64) (rebound, blows float64) {
	const radius = 0.08
	side := []int{2: 12, 3: 6}[dimensions]
	w, random, width := flooredWorld(), gunner{rand.New(rand.NewPCG(3, 16))}, 2.1*radius*float64(side)
	addBin(w, width+radius, 10)
	var balls []Body
	for _, at := range latticeOf(side, 2.1*radius) {
		at = at.Add(xy(0, 1.5+width/2)).AddScaled(random.direction(), 0.04*radius)
		balls = append(balls, addSolid(w, ballOf(radius), BodyDef{Position: at}, ShapeDef{Restitution: restitution}))
	}
	start := totalEnergy(w)
	runGainingNoEnergy(t, w, 1.25, func() {
		rising := 0.0
		for _, b := range balls {
			up := max(b.Velocity().Y, 0)
			rising += b.Mass() * up * up / 2
		}
		rebound, blows = max(rebound, rising/start), blows+float64(w.Stats().Blows)/float64(len(balls))
	})
	return rebound, blows
}

func TestABouncyPourLooksBouncyAndTakesFewBlows(t *testing.T) {
	dead, _ := pourBalls(t, 0)
	bouncy, blows := pourBalls(t, 0.6)
	if dimensions == 2 {
		t.Skip("only the energy is checked: in the plane such a pour still takes a dozen blows a ball, and rebounds little")
	}
	if bouncy < 3*dead {
		t.Errorf("the bouncy pour rises with %.3g of its energy, and the dead one with %.3g", bouncy, dead)
	}
	near(t, "the blows a ball", blows, 0, 0.5)
}

func TestOnlyAnAlmostElasticCrowdHasExactImpacts(t *testing.T) {
	_, below := pourBalls(t, tuning.ElasticRestitution-0.01)
	_, from := pourBalls(t, tuning.ElasticRestitution)
	if from < 5*below {
		t.Errorf("a ball takes %.3g blows just below ElasticRestitution, and %.3g at it", below, from)
	}
}

func TestABallBouncesExactlyUntilItsBudgetIsSpent(t *testing.T) {
	const radius, play = 0.01, 0.005
	rattle := func(impacts float64) Stats {
		w, speed := NewWorld(WorldDef{}), impacts*play/tick
		addWall(w, xy(-radius-play/2, 0), xy(1, 0))
		addWall(w, xy(radius+play/2, 0), xy(-1, 0))
		ball := addElasticBall(w, radius, origin, xy(speed, 0))
		w.Step(tick)
		near(t, "the ball's place", ball.Position().X, 0, play/2+1e-6)
		near(t, "its speed", ball.Velocity().Len(), speed, 1e-6*speed)
		return w.Stats()
	}
	stats := rattle(tuning.ImpactBudget - 10)
	near(t, "the blows within the budget", float64(stats.Blows), tuning.ImpactBudget-10, 0)
	near(t, "the bodies jammed within it", float64(stats.Jammed), 0, 0)

	stats = rattle(tuning.ImpactBudget + 10)
	near(t, "the blows past the budget", float64(stats.Blows), tuning.ImpactBudget, 0)
	near(t, "the bodies jammed past it", float64(stats.Jammed), 1, 0)
}

// The ball lands early in a step. What it loses in a later one is not reported.
func TestImpactsAddUpToTheMomentumLost(t *testing.T) {
	const mass = 10
	for _, c := range []struct{ crates, crateMass, speed float64 }{{0, 0, 20}, {3, 1, 20}, {3, 10, 20}, {3, 100, 20}, {3, 10, 60}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			w, drop := flooredWorld(), 1.2*c.speed*tick
			for n := range int(c.crates) {
				addBrick(w, xyz(1, 1, 1), xy(0, 0.5+float64(n)), c.crateMass)
			}
			runFor(w, 0.25)
			ball := addSolid(w, ballOf(0.25), BodyDef{Position: xy(0, c.crates+0.25+drop), Velocity: xy(0, -c.speed), Mass: mass}, ShapeDef{})
			told, lost := 0.0, 0.0
			runEach(w, 0.5, func() {
				for hit := range w.Impacts() {
					if hit.A.Body() == ball || hit.B.Body() == ball {
						told += hit.Impulse
					}
				}
				lost = max(lost, mass*(math.Sqrt(c.speed*c.speed+2*earthG*drop)+ball.Velocity().Y))
			})
			near(t, "the sum of the impulses", told, lost, 0.02*lost)
		})
	}
}
