package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestATumblingBookKeepsItsMomentumAndFlipsAboutItsMiddleAxis(t *testing.T) {
	w := NewWorld(WorldDef{})
	book := addSolid(w, geom3.Box{Size: geom3.V(1, 2, 3)}, BodyDef{AngularVelocity: geom3.V(0.05, 4, 0.05)}, ShapeDef{})
	momentum, energy, lowest := book.AngularMomentum(), book.KineticEnergy(), 1.0
	runEach(w, 10, func() { lowest = min(lowest, book.Rotation().Apply(xy(0, 1)).Y) })
	nearVec(t, "angular momentum", book.AngularMomentum(), momentum, 0.005*momentum.Len())
	near(t, "energy", book.KineticEnergy(), energy, 0.01*energy)
	near(t, "the lowest that its axis points", lowest, -1, 0.01)
}

func TestASpinningDiscWobblesAtEulersRate(t *testing.T) {
	w := NewWorld(WorldDef{})
	disc := addSolid(w, geom3.Cylinder{Radius: 1, Length: 0.1}, BodyDef{AngularVelocity: geom3.V(5, 200, 0)}, ShapeDef{})
	across, momentum := disc.Mass()*(3+0.01)/12, disc.AngularMomentum()
	runFor(w, 1)
	nearVec(t, "its axis", disc.Rotation().Apply(xy(0, 1)), geom3.Turn(momentum.Scale(1/across)).Apply(xy(0, 1)), 1e-6)
}

func TestACylinderRollsWithoutBobbing(t *testing.T) {
	w, along, _ := slopedWorld(5, ShapeDef{})
	onItsSide := ShapeDef{Rotation: geom3.AxisAngle(xy(1, 0), math.Pi/2)}
	drum, bob := addSolid(w, geom3.Cylinder{Radius: 0.5, Length: 1}, BodyDef{Position: xy(0, 0.5)}, onItsSide), 0.0
	runEach(w, 5, func() { bob = max(bob, math.Abs(drum.Position().Y-0.5)) })
	nearVec(t, "velocity", drum.Velocity(), xy(5*along/1.5, 0), 0.02)
	near(t, "bobbing", bob, 0, 0.002)
}

func TestCylindersStackUpright(t *testing.T) {
	w := NewWorld(WorldDef{Gravity: xy(0, -earthG), NoSleep: true})
	addFloor(w, ShapeDef{})
	var top Body
	for n := range 5 {
		top = addSolid(w, geom3.Cylinder{Radius: 0.5, Length: 1}, BodyDef{Position: xy(0.05*float64(n%2), float64(n)+0.5)}, ShapeDef{})
	}
	runFor(w, 20)
	nearVec(t, "the top", top.Position(), xy(0, 4.5), 0.02)
}

func TestFrictionStopsACrateThatTwistsOnTheSpot(t *testing.T) {
	w := flooredWorld()
	crate := addSolid(w, cubeOf(1), BodyDef{Position: xy(0, 0.5), AngularVelocity: xy(0, 10)}, ShapeDef{})
	runFor(w, 0.2)
	near(t, "its spin, held back at four corners,", crate.AngularVelocity().Y, 10-0.2*0.6*earthG*math.Sqrt(0.5)*6, 0.1)
	runUntilAsleep(t, w, 2)
}

func TestLocksKeepAHeapInItsPlane(t *testing.T) {
	w := flooredWorld()
	for n, solid := range everySolid(1) {
		def := BodyDef{Position: geom3.V(0.2*float64(n), 1+1.5*float64(n), 0.1*float64(n)), Locks: LockZ | LockRotationX | LockRotationY, Tag: uint64(n)}
		addSolid(w, solid, def, ShapeDef{Rotation: geom3.Turn(geom3.V(0.3, 0.5, 0))})
	}
	runFor(w, 3)
	for b := range w.Bodies() {
		near(t, "z", b.Position().Z, 0.1*float64(b.Tag()), 1e-9)
		nearVec(t, "the z axis", b.Rotation().Apply(geom3.V(0, 0, 1)), geom3.V(0, 0, 1), 1e-9)
	}
}
