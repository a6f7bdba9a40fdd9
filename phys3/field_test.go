//carom:derive

package phys3

import (
	"math"
	"slices"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// A testMass is a body or a particle: fields must treat both alike.
type testMass func() (position, velocity geom3.Vec)

func (m testMass) velocity() geom3.Vec { _, v := m(); return v }

// eachTestMass runs a test on a body and on a particle, which place adds to a world with a mass of 2 kg.
func eachTestMass(t *testing.T, test func(t *testing.T, place placeTestMass)) {
	t.Run("body", func(t *testing.T) {
		test(t, func(w *World, at, velocity geom3.Vec, layers Layers) testMass {
			def := BodyDef{Position: at, Velocity: velocity, Mass: 2, NoSleep: true}
			b := addSolid(w, ballOf(0.01), def, ShapeDef{Filter: Filter{Layers: layers, Group: -1}})
			return func() (geom3.Vec, geom3.Vec) { return b.Position(), b.Velocity() }
		})
	})
	t.Run("particle", func(t *testing.T) {
		test(t, func(w *World, at, velocity geom3.Vec, layers Layers) testMass {
			s := w.AddParticleSystem(ParticleSystemDef{Mass: 2, Filter: Filter{Layers: layers}})
			s.Add(Particle{Position: at, Velocity: velocity})
			return func() (geom3.Vec, geom3.Vec) { return s.At(0).Position, s.At(0).Velocity }
		})
	})
}

type placeTestMass = func(w *World, at, velocity geom3.Vec, layers Layers) testMass

func TestEachFieldGivesTheAccelerationOfItsFormula(t *testing.T) {
	source, sharp := xy(3, 4), Some(0) // 5 m from the target
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		for name, c := range map[string]struct {
			def  FieldDef
			want geom3.Vec
		}{
			"falloff 0":     {FieldDef{Position: source, Strength: 10, Falloff: Some(0), Softening: sharp}, xy(6, 8)},
			"falloff 1":     {FieldDef{Position: source, Strength: 10, Falloff: Some(1), Softening: sharp}, xy(1.2, 1.6)},
			"falloff 2":     {FieldDef{Position: source, Strength: 10, Softening: sharp}, xy(0.24, 0.32)},
			"a repeller":    {FieldDef{Position: source, Strength: -10, Softening: sharp}, xy(-0.24, -0.32)},
			"softening":     {FieldDef{Position: source, Strength: 169, Softening: Some(12)}, xy(3.0/13, 4.0/13)},
			"a force":       {FieldDef{Position: source, Strength: 10, Softening: sharp, Force: true}, xy(0.12, 0.16)},
			"at the source": {FieldDef{Strength: 10, Softening: sharp}, xy(0, 0)},
			"uniform":       {FieldDef{Type: UniformField, Acceleration: xyz(1, 2, 3)}, xyz(1, 2, 3)},
			"uniform force": {FieldDef{Type: UniformField, Acceleration: xy(1, 2), Force: true}, xy(0.5, 1)},
			"in range":      {FieldDef{Type: UniformField, Acceleration: xy(1, 2), Position: source, Radius: 5.01}, xy(1, 2)},
			"out of range":  {FieldDef{Type: UniformField, Acceleration: xy(1, 2), Position: source, Radius: 4.99}, xy(0, 0)},
			"a far point":   {FieldDef{Position: source, Strength: 10, Radius: 4.99}, xy(0, 0)},
			"disabled":      {FieldDef{Position: source, Strength: 10, Disabled: true}, xy(0, 0)},
			"a vortex":      {FieldDef{Type: VortexField, Position: xyz(3, 4, 7), Axis: aboutZ(9), Strength: 10, Softening: sharp}, xy(8, -6)},
			"a fading vortex": {
				FieldDef{Type: VortexField, Position: source, Axis: aboutZ(-1), Strength: 10, Falloff: Some(1), Softening: sharp}, xy(-1.6, 1.2),
			},
			"wind": {FieldDef{Type: WindField, Velocity: xy(4, 0), Strength: 3}, xy(12/(1+3*tick), 0)},
		} {
			w := NewWorld(WorldDef{})
			w.AddField(c.def)
			m := place(w, geom3.Vec{}, geom3.Vec{}, 0)
			w.Step(tick)
			nearVec(t, name, m.velocity().Scale(1/tick), c.want, 1e-5)
		}
	})
}

func TestFieldsAddToEachOtherAndToGravity(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		w := NewWorld(earthDef())
		w.AddField(FieldDef{Position: xy(6, 0), Strength: 500, Softening: Some(8)})
		w.AddField(FieldDef{Position: xy(0, 8), Strength: 500, Softening: Some(6)})
		w.AddField(FieldDef{Type: UniformField, Acceleration: xy(1, 1)})
		m := place(w, geom3.Vec{}, geom3.Vec{}, 0)
		w.Step(tick)
		nearVec(t, "the acceleration", m.velocity().Scale(1/tick), xy(4, 5-earthG), 1e-5)
	})
}

func TestAFieldActsOnlyOnItsLayers(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		w := NewWorld(WorldDef{})
		w.AddField(FieldDef{Type: UniformField, Acceleration: xy(1, 0), Layers: Layer(1) | Layer(2), Ignores: Layer(3)})
		speeds := map[Layers]float64{0: 0, Layer(1): 1, Layer(2) | Layer(5): 1, Layer(1) | Layer(3): 0, Layer(4): 0}
		masses := map[Layers]testMass{}
		for layers := range speeds {
			masses[layers] = place(w, geom3.Vec{}, geom3.Vec{}, layers)
		}
		runFor(w, 1)
		for layers, want := range speeds {
			near(t, "the speed", masses[layers].velocity().X, want, 1e-5)
		}
	})
}

func TestAFieldCanBeMovedChangedAndSwitchedWhileRunning(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		w := NewWorld(WorldDef{})
		f := w.AddField(FieldDef{Position: xy(1e6, 0), Strength: 2, Falloff: Some(0)})
		m := place(w, geom3.Vec{}, geom3.Vec{}, 0)
		gains := func(after string, want geom3.Vec) {
			before := m.velocity()
			runFor(w, 1)
			nearVec(t, "the gain in velocity after "+after, m.velocity().Sub(before), want, 1e-3)
		}
		gains("adding", xy(2, 0))
		f.SetPosition(xy(0, 1e6))
		gains("moving", xy(0, 2))
		f.SetStrength(-3)
		gains("reversing", xy(0, -3))
		f.SetEnabled(false)
		gains("disabling", xy(0, 0))
		f.SetEnabled(true)
		gains("enabling", xy(0, -3))
		f.SetDef(FieldDef{Type: UniformField, Acceleration: xy(5, 0)})
		gains("a new def", xy(5, 0))
		f.Remove()
		gains("removing", xy(0, 0))
	})
}

func TestWindOfAnyStrengthGivesTheTerminalVelocityWithoutOvershoot(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		for _, strength := range []float64{5, 200, 1e6} {
			w := NewWorld(earthDef())
			w.AddField(FieldDef{Type: WindField, Velocity: xy(4, 0), Strength: strength})
			m := place(w, geom3.Vec{}, geom3.Vec{}, 0)
			fastest := 0.0
			runEach(w, 4, func() { fastest = max(fastest, m.velocity().X) })
			near(t, "the greatest speed", fastest, 4, 1e-4)
			nearVec(t, "the velocity", m.velocity(), xy(4, -earthG/strength), 1e-4)
		}
	})
}

func TestOrbitsStayRound(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		for falloff, strength := range []float64{5, 25, 125} { // 5 m/s at 5 m
			w := NewWorld(WorldDef{})
			w.AddField(FieldDef{Strength: strength, Falloff: Some(float64(falloff)), Softening: Some(0)})
			m, worst := place(w, xy(5, 0), xy(0, 5), 0), 0.0
			runEach(w, 20*math.Pi, func() {
				at, _ := m()
				worst = max(worst, math.Abs(at.Len()-5))
			})
			near(t, "the worst change of radius in ten orbits", worst, 0, 0.002)
			at, _ := m()
			nearVec(t, "the place after them", at, xy(5, 0), 0.05)
		}
	})
}

func TestAClosePassByAnAttractorGainsNoEnergy(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		for _, falloff := range []float64{0, 1, 2} {
			for _, softening := range []float64{0, 0.05} {
				for _, fields := range []float64{1, 2} { // one alone has a kernel of its own
					w := NewWorld(WorldDef{})
					for range int(fields) {
						w.AddField(FieldDef{Strength: 20 / fields, Falloff: Some(falloff), Softening: Some(softening)})
					}
					var masses []testMass
					for _, aside := range []float64{0, 0.01, 0.1, 0.5} {
						masses = append(masses, place(w, xy(3, 0), xy(0, aside), 0))
					}
					farthest := 0.0
					runEach(w, 8, func() {
						for _, m := range masses {
							at, _ := m()
							farthest = max(farthest, at.Len())
						}
					})
					if !(farthest < 3.15) {
						t.Errorf("falloff %v, softening %v, %v fields: what fell from 3 m rose to %v m", falloff, softening, fields, farthest)
					}
				}
			}
		}
	})
}

func TestAClosePassGainsNoEnergyFromAFieldThatWasAddedLater(t *testing.T) {
	eachTestMass(t, func(t *testing.T, place placeTestMass) {
		w := NewWorld(WorldDef{})
		w.AddField(FieldDef{Strength: 20})
		w.AddField(FieldDef{Type: UniformField, Acceleration: xy(-3, 0)})
		m, highest := place(w, xy(3, 0), geom3.Vec{}, 0), 0.0
		runEach(w, 8, func() {
			at, velocity := m()
			highest = max(highest, velocity.LenSq()/2+3*at.X-20/math.Sqrt(at.LenSq()+0.05*0.05))
		})
		near(t, "the greatest energy", highest, 9-20.0/3, 0.1)
	})
}

// turbulenceAt returns a turbulence's acceleration at some places, after it has run for some steps.
func turbulenceAt(def FieldDef, steps int, places ...geom3.Vec) (pulls []geom3.Vec) {
	w := NewWorld(WorldDef{})
	def.Type = TurbulenceField
	w.AddField(def)
	runFor(w, float64(steps)*tick)
	s := w.AddParticleSystem(ParticleSystemDef{})
	for _, at := range places {
		s.Add(Particle{Position: at})
	}
	w.Step(tick)
	for i := range places {
		pulls = append(pulls, s.At(i).Velocity.Scale(1/tick))
	}
	return pulls
}

func TestTurbulenceHasItsStrengthAndNoDivergence(t *testing.T) {
	def, places := FieldDef{Strength: 3, Size: 2, Seed: 5}, []geom3.Vec{}
	for i := range 4000 {
		places = append(places, xyz(math.Mod(float64(i)*7.31, 90), math.Mod(float64(i)*3.77, 80), math.Mod(float64(i)*1.13, 70)))
	}
	squares := 0.0
	for _, pull := range turbulenceAt(def, 0, places...) {
		squares += pull.LenSq() / float64(len(places))
	}
	near(t, "the root mean square", math.Sqrt(squares), 3, 0.1)

	const h = 0.01
	for _, at := range places[:10] {
		divergence := 0.0
		for _, axis := range []geom3.Vec{xyz(1, 0, 0), xyz(0, 1, 0), xyz(0, 0, 1)} {
			pulls := turbulenceAt(def, 0, at.AddScaled(axis, h), at.AddScaled(axis, -h))
			divergence += pulls[0].Sub(pulls[1]).Dot(axis) / (2 * h)
		}
		near(t, "the divergence", divergence, 0, 0.03) // each term is about 3
	}
}

func TestTurbulenceFollowsItsSeedAndFrequency(t *testing.T) {
	at := xyz(1, 2, 3)
	first := turbulenceAt(FieldDef{Strength: 3}, 0, at)[0]
	nearVec(t, "a steady turbulence later", turbulenceAt(FieldDef{Strength: 3}, 30, at)[0], first, 0)
	for _, def := range []FieldDef{{Strength: 3, Seed: 1}, {Strength: 3, Frequency: 1}} {
		if other := turbulenceAt(def, 30, at)[0]; other.Dist(first) < 0.3 {
			t.Errorf("%+v pulls by %v, much as the first: %v", def, other, first)
		}
	}
	w := NewWorld(WorldDef{})
	w.AddField(FieldDef{Type: TurbulenceField, Strength: 3})
	b := addCrate(w, at)
	w.Step(tick)
	nearVec(t, "the pull on a body", b.Velocity().Scale(1/tick), first, 1e-4)
}

func TestAChangeOfFieldWakesOnlyTheSleepersThatItAffects(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*World, Field)
		awake  []bool
	}{
		"adding":      {func(w *World, _ Field) { w.AddField(FieldDef{Position: xy(10, 0), Radius: 2, Strength: 1}) }, []bool{false, true, false}},
		"other layer": {func(w *World, _ Field) { w.AddField(FieldDef{Strength: 1, Layers: Layer(1)}) }, []bool{false, false, false}},
		"moving":      {func(_ *World, f Field) { f.SetPosition(xy(20, 2)) }, []bool{true, false, true}},
		"changing":    {func(_ *World, f Field) { f.SetStrength(2) }, []bool{true, false, false}},
		"no change":   {func(_ *World, f Field) { f.SetStrength(1) }, []bool{false, false, false}},
		"disabling":   {func(_ *World, f Field) { f.SetEnabled(false) }, []bool{true, false, false}},
		"removing":    {func(_ *World, f Field) { f.Remove() }, []bool{true, false, false}},
	} {
		w := flooredWorld()
		crates := []Body{addCrate(w, xy(0, 0.5)), addCrate(w, xy(10, 0.5)), addCrate(w, xy(20, 0.5))}
		f := w.AddField(FieldDef{Position: xy(0, 2), Radius: 3, Strength: 1})
		runUntilAsleep(t, w, 3)
		c.change(w, f)
		w.Step(tick)
		if got := []bool{!crates[0].Asleep(), !crates[1].Asleep(), !crates[2].Asleep()}; !slices.Equal(got, c.awake) {
			t.Errorf("%s: awake are %v, want %v", name, got, c.awake)
		}
	}
}

func TestASteadyFieldStoresUpNoForceInASleeper(t *testing.T) {
	w := NewWorld(WorldDef{})
	floor := addFloor(w, ShapeDef{})
	w.AddField(FieldDef{Type: UniformField, Acceleration: xy(1, -10)})
	crate := addCrate(w, xy(0, 0.5))
	runUntilAsleep(t, w, 3)
	runFor(w, 5)
	floor.Remove()
	w.Step(tick)
	nearVec(t, "the velocity a step after the floor went", crate.Velocity(), xy(tick, -10*tick), 1e-6)
}

func TestChangingTurbulenceKeepsBodiesAwake(t *testing.T) {
	w := flooredWorld()
	w.AddField(FieldDef{Type: TurbulenceField, Strength: 0.1, Frequency: 1, Radius: 3})
	inside, outside := addCrate(w, xy(0, 0.5)), addCrate(w, xy(10, 0.5))
	runFor(w, 3)
	if inside.Asleep() || !outside.Asleep() {
		t.Errorf("asleep are: inside %v, outside %v", inside.Asleep(), outside.Asleep())
	}
}

func TestFieldsLeaveKinematicBodiesAlone(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.AddField(FieldDef{Type: UniformField, Acceleration: xy(0, 9)})
	lift := addSolid(w, cubeOf(1), BodyDef{Type: Kinematic, Velocity: xy(1, 0)}, ShapeDef{})
	runFor(w, 1)
	nearVec(t, "the position", lift.Position(), xy(1, 0), 1e-9)
}
