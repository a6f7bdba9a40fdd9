//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestFillScalesMassAndDisplacementAlike(t *testing.T) {
	for _, fill := range []float64{1, 0.2, 1.5} {
		w, _ := seaWorld(Water{})
		b := w.AddBody(BodyDef{})
		shape := b.AddShape(geom3.Box{Size: xyz(2, 0.5, 1)}, ShapeDef{Density: Some(400)})
		runUntilAsleep(t, w, 20)
		def, before := shape.Def(), w.Hash()
		def.Fill = Some(fill)
		shape.SetDef(def)
		if fill != 1 && w.Hash() == before {
			t.Error("the hash has not changed")
		}
		runUntilAsleep(t, w, 20)
		near(t, "the mass", b.Mass(), 400*fill, 1e-9)
		near(t, "the draught", 0.25-b.Position().Y, 0.2, 0.003)
		near(t, "what it displaces", displaced(b), 400*fill, 6*fill)
	}
}

func TestACageHasTheDragOfItsWholeShape(t *testing.T) {
	// The same weight in water, 500 kg, gives the same terminal speed.
	sink := func(def ShapeDef, mass float64) float64 {
		w, _ := seaWorld(Water{})
		b := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, -2), Mass: mass}, def)
		runFor(w, 6)
		return b.Velocity().Y
	}
	want := sink(ShapeDef{}, 1500)
	near(t, "the speed of a cage", sink(ShapeDef{Fill: Some(0.1)}, 600), want, 0.01)
	near(t, "the speed of a shape without solid", sink(ShapeDef{Fill: Some(0)}, 500), want, 0.01)
}

func TestABadFillIsNamed(t *testing.T) {
	for _, fill := range []float64{-1, math.NaN(), math.Inf(1)} {
		panicsNaming(t, func() { NewWorld(WorldDef{}).Ground().AddShape(cubeOf(1), ShapeDef{Fill: Some(fill)}) }, "AddShape", "Fill")
	}
}
