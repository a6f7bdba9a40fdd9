package phys2

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/internal/tuning"
)

// Each of these crowds is a rare one that needs a safeguard: see sim.dropSurplusEnergy and ccd.leadingSweep.
func TestTheWildestCrowdsStayInTheirBinsAndGainNoEnergy(t *testing.T) {
	for _, c := range []struct {
		what, kind string
		seed       uint64
	}{
		{"a finer tier overflows", "loose", 329},
		{"a zone whirls about a hinge", "hinged", 251},
	} {
		w, g := restlessWorld(earthG), gunner{rand.New(rand.NewPCG(c.seed, 19))}
		bin, pushOut := binKinds[c.kind](w, g), 0.0
		bodies := flingCrowd(w, g, bin, c.seed%2 == 1)
		for _, b := range bodies {
			pushOut += b.Mass() * tuning.PushSpeed * tuning.PushSpeed / 2
		}
		last := totalEnergy(w)
		runEach(w, 4*tick, func() {
			energy := totalEnergy(w)
			if reach := farthestIn(bin, bodies); energy > last+pushOut || reach > binHalf {
				t.Errorf("%s: the energy went from %.4g to %.4g J, and a body is %.3g m from the middle", c.what, last, energy, reach)
			}
			last = energy
		})
	}
}
