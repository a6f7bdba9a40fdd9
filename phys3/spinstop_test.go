//carom:derive

package phys3

import (
	"math/rand/v2"
	"testing"
)

// The ball's speculative contact is found for a bin that keeps turning, and the hinge's limit stops that at once.
func TestABallStaysInAWhirlingBinThatStopsDead(t *testing.T) {
	for seed := range uint64(300) {
		w, g := restlessWorld(0), gunner{rand.New(rand.NewPCG(seed, 20))}
		bin := addThinBin(w, BodyDef{AngularVelocity: aboutZ(g.between(10, 45))})
		addHinge(w, w.Ground(), bin, origin, JointDef{Limits: Between(-1, 0.01)})
		def := BodyDef{Position: g.direction().Scale(0.17), Velocity: g.direction().Scale(g.between(5, 30))}
		ball := addSolid(w, ballOf(0.008), def, ShapeDef{})
		runFor(w, 2*tick)
		if reach := farthestIn(bin, []Body{ball}); reach > binHalf {
			t.Errorf("seed %d: the ball is %.3g m from the middle", seed, reach)
		}
	}
}
