package phys3

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// pourCoins drops 36 coins of 24 mm by 2 mm into a bin.
func pourCoins(seed uint64) *World {
	const pitch = 0.027
	rng, w := rand.New(rand.NewPCG(seed, 2)), flooredWorld()
	random := func() geom3.Vec { return geom3.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()) }
	for _, side := range []geom3.Vec{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}} {
		wall := geom3.Box{Size: geom3.V(1+4*math.Abs(side.Z), 40, 1+4*math.Abs(side.X)).Scale(pitch)}
		w.Ground().AddShape(wall, ShapeDef{Position: side.Scale(2.5 * pitch)})
	}
	for n := range 36 {
		at := geom3.V(float64(n%3-1), float64(1+n/9), float64(n/3%3-1)).AddScaled(random().Unit(), 0.03).Scale(pitch)
		body := w.AddBody(BodyDef{Position: at, Rotation: geom3.Turn(random().Scale(2))})
		body.AddShape(geom3.Cylinder{Radius: 0.012, Length: 0.002}, ShapeDef{Density: Some(8000), RollingResistance: 0.02})
	}
	return w
}

// Coins that land fast sink into each other by half their thickness. They must then be free to tip and slide apart.
// In these heaps the impact pass finds such coins closing, though the solver is parting them.
func TestCoinsThatSinkIntoEachOtherAreNotHeldThere(t *testing.T) {
	held := 0
	for _, seed := range []uint64{8, 26, 34} {
		w, jammed := pourCoins(seed), 0
		runFor(w, 2)
		runEach(w, 10*tick, func() { jammed += w.Stats().Jammed })
		if jammed >= 30 {
			held++
		}
	}
	near(t, "the heaps in which three or more coins stay in impact zones", float64(held), 0, 0)
}
