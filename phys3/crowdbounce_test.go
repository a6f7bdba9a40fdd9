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
func pourBalls(t *testing.T, side int, restitution float64, seed uint64) (rebound, blows float64) {
	const radius = 0.08
	w, random, width := flooredWorld(), gunner{rand.New(rand.NewPCG(seed, 16))}, 2.1*radius*float64(side)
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
	side := []int{2: 12, 3: 6}[dimensions]
	mean := func(restitution float64) (rebound, blows float64) {
		const pours = 4 // as one is chaotic
		for seed := range uint64(pours) {
			r, b := pourBalls(t, side, restitution, seed)
			rebound, blows = rebound+r/pours, blows+b/pours
		}
		return rebound, blows
	}
	dead, _ := mean(0)
	for _, restitution := range []float64{0.3, 0.6, 0.79, 0.8, 0.95} {
		bouncy, blows := mean(restitution)
		if restitution > 0.5 && bouncy < float64(dimensions)*dead {
			t.Errorf("at %v the pour rises with %.3g of its energy, and a dead one with %.3g", restitution, bouncy, dead)
		}
		near(t, "the blows a ball", blows, 0, []float64{2: 1, 3: 0.5}[dimensions])
	}
}

func TestACrowdHasExactImpactsUnlessItWouldCollapse(t *testing.T) {
	side := []int{2: 8, 3: 4}[dimensions]
	const balls = 64
	_, collapsing := pourBalls(t, side, 1-1.05*tuning.CollapseLoss/balls, 3)
	_, exact := pourBalls(t, side, 1-0.95*tuning.CollapseLoss/balls, 3)
	if exact < 3*collapsing {
		t.Errorf("a ball takes %.3g blows just past CollapseLoss, and %.3g just within it", collapsing, exact)
	}
}

func TestASmallCrowdHasExactImpactsOnlyIfItIsNearlyElastic(t *testing.T) {
	for restitution, exact := range map[float64]bool{tuning.ElasticRestitution - 0.01: false, tuning.ElasticRestitution: true} {
		w, def := flooredWorld(), ShapeDef{Restitution: restitution}
		a, b := addSolid(w, ballOf(0.2), BodyDef{Position: xy(0, 1)}, def), addSolid(w, ballOf(0.2), BodyDef{Position: xy(1, 1)}, def)
		w.AddWeld(a, b, xy(0.5, 1), JointDef{})
		blows, rise := 0, 0.0
		runEach(w, 0.6, func() { blows, rise = blows+w.Stats().Blows, max(rise, (a.Velocity().Y+b.Velocity().Y)/2) })
		if blows > 0 != exact {
			t.Errorf("at a restitution of %v a dumbbell has %d exact impacts", restitution, blows)
		}
		near(t, "its rebound", rise/math.Sqrt(2*earthG*0.8), restitution, 0.08)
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

func TestImpactsAddUpToTheMomentumLost(t *testing.T) {
	const mass = 10
	for _, c := range []struct{ crates, crateMass, speed float64 }{{0, 0, 20}, {3, 1, 20}, {3, 10, 20}, {3, 100, 20}, {3, 10, 60}, {8, 5, 20}} {
		for _, steps := range []float64{1.2, 1.5, 1.8, 1.97} {
			t.Run(fmt.Sprint(c, steps), func(t *testing.T) {
				w, drop := flooredWorld(), steps*c.speed*tick
				for n := range int(c.crates) {
					addBrick(w, xyz(1, 1, 1), xy(0, 0.5+float64(n)), c.crateMass)
				}
				runFor(w, 0.25)
				ball := addSolid(w, ballOf(0.25), BodyDef{Position: xy(0, c.crates+0.25+drop), Velocity: xy(0, -c.speed), Mass: mass}, ShapeDef{})
				told, lost := 0.0, 0.0
				runEach(w, 0.15, func() { // before it can land again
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
}
