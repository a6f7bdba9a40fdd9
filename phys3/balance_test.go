//carom:derive

package phys3

import (
	"math"
	"testing"
)

func TestAGivenCenterAndInertiaSetTheAnswerToABlow(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, boxOf(2, 1), BodyDef{Mass: 4, CenterOfMass: SomeVec(xy(0.5, 0)), Inertia: aboutXYZ(2, 4, 3)}, ShapeDef{})
	nearVec(t, "the centre", b.LocalCenterOfMass(), xy(0.5, 0), 0)
	nearAngular(t, "the inertia", b.Inertia(), aboutXYZ(2, 4, 3), 1e-12)
	b.ApplyImpulseAt(xy(0, 6), xy(1, 0))
	runFor(w, 1)
	nearAngular(t, "the spin", b.AngularVelocity(), aboutZ(6*0.5/3), 1e-9)
	nearVec(t, "the centre after 1 s", b.CenterOfMass(), xy(0.5, 1.5), 1e-9)
	nearVec(t, "the origin", b.Position(), xy(0.5-0.5*math.Cos(1), 1.5-0.5*math.Sin(1)), 1e-6)
}

func TestEachPartOfTheBalanceFallsBackToTheShapes(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, boxOf(2, 1), BodyDef{Mass: 12, CenterOfMass: SomeVec(xy(0, 0))}, ShapeDef{Position: xy(3, 0)})
	nearVec(t, "a centre of zero", b.LocalCenterOfMass(), xy(0, 0), 0)
	nearAngular(t, "the box's inertia", b.Inertia(), aboutXYZ(2, 5, 5), 1e-9)
	def := b.Def()
	def.CenterOfMass, def.Inertia = OptionalVec{}, aboutXYZ(1, 1, 1)
	b.SetDef(def)
	nearVec(t, "the box's centre", b.CenterOfMass(), xy(3, 0), 1e-12)
	nearAngular(t, "the given inertia", b.Inertia(), aboutXYZ(1, 1, 1), 1e-12)
	b.SetType(Kinematic)
	nearAngular(t, "a kinematic body's inertia", b.Inertia(), aboutZ(0), 0)

	bare := w.AddBody(BodyDef{Inertia: aboutXYZ(2, 2, 2)})
	bare.ApplyAngularImpulse(aboutZ(1))
	nearAngular(t, "the spin of a body without shapes", bare.AngularVelocity(), aboutZ(0.5), 1e-12)
}

func TestARestingBodyTipsOnceItsCenterIsPastItsEdge(t *testing.T) {
	for x, tips := range map[float64]bool{0.45: false, 0.55: true} {
		w := flooredWorld()
		crate := addCrate(w, xy(0, 0.5))
		runUntilAsleep(t, w, 2)
		def := crate.Def()
		def.CenterOfMass = SomeVec(xy(x, 0))
		crate.SetDef(def)
		runFor(w, 2)
		if turn := zOf(crate.Rotation().Angular()); (math.Abs(turn) > 0.01) != tips {
			t.Errorf("with its centre at %v it has turned by %v", x, turn)
		}
	}
}

func TestAnImpossibleBalanceIsRefused(t *testing.T) {
	w := NewWorld(WorldDef{})
	panicsNaming(t, func() { w.AddBody(BodyDef{CenterOfMass: SomeVec(xy(math.NaN(), 0))}) }, "CenterOfMass")
	for _, z := range []float64{-1, math.NaN(), math.Inf(1)} {
		panicsNaming(t, func() { w.AddBody(BodyDef{Inertia: aboutXYZ(1, 1, z)}) }, "Inertia")
	}
	if err := (BodyDef{Inertia: aboutXYZ(1, 1, 3)}).Validate(); (err != nil) != (dimensions == 3) {
		t.Errorf("a moment above the sum of the others gives %v", err)
	}
}
