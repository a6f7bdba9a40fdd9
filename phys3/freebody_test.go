//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

func TestFreeFlightIsAnExactParabolaAtAnyStepLength(t *testing.T) {
	gravity, velocity := xyz(1, -earthG, 2), xyz(3, 20, -4)
	for _, hertz := range []int{1, 30, 60, 1000} {
		w := NewWorld(WorldDef{Gravity: gravity})
		b := addSolid(w, ballOf(0.1), BodyDef{Velocity: velocity}, ShapeDef{})
		for range 3 * hertz {
			w.Step(1 / float64(hertz))
		}
		nearVec(t, fmt.Sprint("position at ", hertz, " Hz"), b.Position(), velocity.Scale(3).AddScaled(gravity, 4.5), 1e-10)
		nearVec(t, fmt.Sprint("velocity at ", hertz, " Hz"), b.Velocity(), velocity.AddScaled(gravity, 3), 1e-10)
	}
}

func TestGravityScaleMultipliesGravity(t *testing.T) {
	for _, scale := range []float64{0, -1, 2.5} {
		w := NewWorld(earthDef())
		b := addSolid(w, cubeOf(1), BodyDef{GravityScale: Some(scale)}, ShapeDef{})
		runFor(w, 1)
		nearVec(t, fmt.Sprint("velocity at scale ", scale), b.Velocity(), xy(0, -earthG*scale), 1e-10)
	}
}

func TestDampingIsAnExponentialDecay(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{Velocity: xy(10, 0), AngularVelocity: aboutZ(3), LinearDamping: 0.5, AngularDamping: 1}, ShapeDef{})
	runFor(w, 2)
	near(t, "speed", b.Velocity().X, 10*math.Exp(-1), 1e-10)
	near(t, "distance", b.Position().X, 20*(1-math.Exp(-1)), 1e-10)
	near(t, "spin", zOf(b.AngularVelocity()), 3*math.Exp(-2), 1e-10)
	near(t, "angle", zOf(b.Rotation().Angular()), 3*(1-math.Exp(-2)), 1e-10)
}

func TestADampedFallReachesTerminalSpeed(t *testing.T) {
	for _, damping := range []float64{5, 1e4} {
		w := NewWorld(earthDef())
		b := addSolid(w, cubeOf(1), BodyDef{LinearDamping: damping}, ShapeDef{})
		runFor(w, 6)
		near(t, fmt.Sprint("speed times a damping of ", damping), b.Velocity().Y*damping, -earthG, 1e-9)
	}
}

func TestForcesAddUpAndLastOneStep(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, boxOf(2, 3), BodyDef{}, ShapeDef{}) // 6 kg, 6.5 kg·m²
	b.ApplyForce(xy(60, 0))
	b.ApplyForce(xy(0, 120))
	b.ApplyTorque(aboutZ(65))
	runFor(w, 3*tick)
	nearVec(t, "velocity", b.Velocity(), xy(10, 20).Scale(tick), 1e-12)
	nearVec(t, "position", b.Position(), xy(10, 20).Scale(2.5*tick*tick), 1e-12)
	nearAngular(t, "spin", b.AngularVelocity(), aboutZ(10*tick), 1e-12)
}

func TestAPushOffCentreAlsoTurns(t *testing.T) {
	pushes := map[string]func(Body){
		"force":   func(b Body) { b.ApplyForceAt(xy(0, 13/tick), xy(8, 0)) },
		"impulse": func(b Body) { b.ApplyImpulseAt(xy(0, 13), xy(8, 0)) },
	}
	for name, push := range pushes {
		w := NewWorld(WorldDef{})
		b := addSolid(w, boxOf(2, 3), BodyDef{Position: xy(5, 0)}, ShapeDef{Position: xy(2, 0)})
		push(b)
		w.Step(tick)
		nearVec(t, "velocity after the "+name, b.Velocity(), xy(0, 13.0/6), 1e-10)
		nearAngular(t, "spin after the "+name, b.AngularVelocity(), aboutZ(2), 1e-10)
	}
}

func TestAnImpulseActsAtOnce(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), boxOf(2, 3), BodyDef{Velocity: xy(1, 0)}, ShapeDef{})
	b.ApplyImpulse(xy(12, 6))
	b.ApplyAngularImpulse(aboutZ(13))
	nearVec(t, "velocity", b.Velocity(), xy(3, 1), 1e-12)
	nearVec(t, "velocity of a corner", b.VelocityAt(xy(1, 1.5)), xy(0, 3), 1e-12)
}

func TestPushesDoNothingToBodiesThatAreDisabledOrNotDynamic(t *testing.T) {
	for _, def := range []BodyDef{{Type: Static}, {Type: Kinematic}, {Disabled: true}} {
		w := NewWorld(WorldDef{})
		b := addSolid(w, cubeOf(1), def, ShapeDef{})
		b.ApplyForce(xy(9, 0))
		b.ApplyImpulseAt(xy(9, 0), xy(0, 1))
		b.SetEnabled(true)
		w.Step(tick)
		if b.Pose() != (geom3.Pose{}) {
			t.Errorf("%+v was pushed to %v", def, b.Pose())
		}
	}
}

func TestABodySpinsAboutItsCentreOfMassAtAnyRate(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{AngularVelocity: aboutZ(1001 * math.Pi)}, ShapeDef{Position: xy(2, 0)})
	runFor(w, 1)
	nearVec(t, "centre", b.CenterOfMass(), xy(2, 0), 0)
	nearVec(t, "origin after 500.5 turns", b.Position(), xy(4, 0), 1e-9)
}

func TestALockedAxisResistsGravityPushesAndContacts(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(3, -earthG)})
	w.Ground().AddShape(geom3.Plane{Normal: xy(1, 1)}, ShapeDef{Friction: Some(0)})
	b := addSolid(w, ballOf(0.5), BodyDef{Position: xy(0, 2), Velocity: xy(5, 0), Locks: LockX}, ShapeDef{})
	b.ApplyImpulse(xy(4, 0))
	b.ApplyForce(xy(400, 0))
	runUntilAsleep(t, w, 3)
	near(t, "x", b.Position().X, 0, 0)
	near(t, "height on the slope", b.Position().Y, math.Sqrt(0.5), 0.005)
}

func TestABodyThatCannotGiveWayIsNotFlungByAnOverlap(t *testing.T) {
	w := NewWorld(earthDef())
	addSolid(w, boxOf(20, 1), BodyDef{Type: Static, Position: xy(0, -0.5), Rotation: turnedBy(0.01)}, ShapeDef{})
	sunk := addSolid(w, ballOf(0.5), BodyDef{Position: xy(0, 0.4), Locks: LockY}, ShapeDef{})
	fastest := 0.0
	runEach(w, 1, func() { fastest = math.Max(fastest, sunk.Velocity().Len()) })
	near(t, "its top speed", fastest, 0, 3)
}

func TestAFixedRotationBalancesOnACorner(t *testing.T) {
	w := flooredWorld()
	b := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 2), Rotation: turnedBy(0.3), AngularVelocity: aboutZ(4), FixedRotation: true}, ShapeDef{})
	b.ApplyTorque(aboutXYZ(50, 50, 50))
	runUntilAsleep(t, w, 3)
	nearAngular(t, "rotation", b.Rotation().Angular(), aboutZ(0.3), 1e-12)
	near(t, "height", b.Position().Y, (math.Cos(0.3)+math.Sin(0.3))/2, 0.005)
}

func TestACollisionKeepsMomentumAndGainsNoEnergy(t *testing.T) {
	for i, first := range everySolid(1) {
		for k, second := range everySolid(1) {
			w := NewWorld(WorldDef{})
			a := addSolid(w, first, BodyDef{Position: xy(-2, 0.3), Velocity: xy(4, 0), Mass: 3}, ShapeDef{})
			b := addSolid(w, second, BodyDef{Rotation: turnedBy(0.4), Mass: 1}, ShapeDef{})
			runFor(w, 1)
			what := fmt.Sprintf("solids %d and %d: ", i, k)
			nearVec(t, what+"momentum", a.Velocity().Scale(3).Add(b.Velocity()), xy(12, 0), 1e-4)
			turning := func(b Body) geom3.Angular {
				return space.Add(b.AngularMomentum(), b.CenterOfMass().Cross(b.Velocity().Scale(b.Mass())))
			}
			start := addSolid(w, first, BodyDef{Position: xy(-2, 0.3), Velocity: xy(4, 0), Mass: 3}, ShapeDef{})
			nearAngular(t, what+"angular momentum", space.Add(turning(a), turning(b)), turning(start), 0.1)
			if energy := a.KineticEnergy() + b.KineticEnergy(); energy >= 24 || b.Velocity().X < 1 {
				t.Errorf("%sof 24 J, %v are left, and the struck one moves at %v", what, energy, b.Velocity())
			}
		}
	}
}

func TestMomentumIsKeptWheneverInAStepACollisionComes(t *testing.T) {
	for n := range 100 {
		w := NewWorld(WorldDef{})
		a := addSolid(w, cubeOf(1), BodyDef{Position: xy(-2-4*tick*float64(n)/100, 0.3), Velocity: xy(4, 0), Mass: 3}, ShapeDef{})
		b := addSolid(w, geom3.Capsule{Radius: 0.3, Length: 0.4}, BodyDef{Rotation: turnedBy(0.4), Mass: 1}, ShapeDef{})
		runFor(w, 0.6)
		nearVec(t, fmt.Sprint("momentum in run ", n), a.Velocity().Scale(3).Add(b.Velocity()), xy(12, 0), 1e-4)
	}
}
