package phys2

import (
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/internal/tuning"
)

// Each of these crowds is a rare one that needs a safeguard of impact zones.
func TestTheWildestCrowdsStayInTheirBinsAndGainNoEnergy(t *testing.T) {
	for _, c := range []struct {
		what, kind   string
		seed, stream uint64
	}{
		{"a limb leads a zone while its joints close", "loose", 37, 19},
		{"the solver pushes a zone apart", "loose", 348, 19},
		{"the solver pushes a zone apart against a hinge", "hinged", 313, 19},
		{"a finer tier overflows", "loose", 329, 19},
		{"a zone whirls about a hinge", "hinged", 251, 19},
		{"a speculative contact counts on a spin that ends", "hinged", 90, 18},
	} {
		w, g := restlessWorld(earthG), gunner{rand.New(rand.NewPCG(c.seed, c.stream))}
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
