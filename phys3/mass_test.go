//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// momentAboutZ measures a body's moment of inertia by setting it spinning.
func momentAboutZ(b Body) float64 {
	b.SetAngularVelocity(aboutZ(1))
	return zOf(b.AngularMomentum())
}

func TestMassAndInertiaFollowDensity(t *testing.T) {
	w := NewWorld(WorldDef{})
	ball := addSolid(w, ballOf(0.5), BodyDef{}, ShapeDef{Density: Some(3)})
	volume := map[int]float64{2: math.Pi / 4, 3: math.Pi / 6}[dimensions]
	near(t, "the ball's mass", ball.Mass(), 3*volume, 1e-12)
	near(t, "the ball's moment", momentAboutZ(ball), ballInertiaShare*3*volume/4, 1e-12)

	box := addSolid(w, boxOf(2, 3), BodyDef{}, ShapeDef{Density: Some(2)})
	near(t, "the box's mass", box.Mass(), 12, 1e-12)
	near(t, "the box's moment", momentAboutZ(box), 12*(4+9)/12.0, 1e-12)
}

func TestAGivenMassScalesTheInertia(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), boxOf(2, 3), BodyDef{Mass: 60}, ShapeDef{Density: Some(7)})
	near(t, "mass", b.Mass(), 60, 0)
	near(t, "moment", momentAboutZ(b), 60*(4+9)/12.0, 1e-10)
}

func TestShapesAddUpAboutTheirCommonCentre(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), cubeOf(1), BodyDef{Position: xy(10, 0), Rotation: turnedBy(math.Pi / 2)}, ShapeDef{})
	b.AddShape(cubeOf(1), ShapeDef{Position: xy(4, 0), Density: Some(3)})
	near(t, "mass", b.Mass(), 4, 1e-12)
	nearVec(t, "centre of mass", b.CenterOfMass(), xy(10, 3), 1e-12)
	nearVec(t, "origin", b.Position(), xy(10, 0), 0)
	near(t, "moment", momentAboutZ(b), 4.0/6+1*9+3*1, 1e-10)
}

func TestMassFollowsEveryChangeOfShape(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addCrate(w, geom3.Vec{})
	extra := b.AddShape(cubeOf(1), ShapeDef{Position: xy(2, 0)})
	check := func(change string, mass, center float64) {
		t.Helper()
		near(t, "mass after "+change, b.Mass(), mass, 1e-12)
		near(t, "centre after "+change, b.CenterOfMass().X, center, 1e-12)
		w.Step(tick)
	}
	check("adding", 2, 1)
	extra.SetGeometry(boxOf(1, 3))
	check("a new geometry", 4, 1.5)
	extra.SetDef(ShapeDef{Position: xy(-1, 0), Density: Some(3)})
	check("a new def", 10, -0.9)
	extra.SetEnabled(false)
	check("disabling", 1, 0)
	extra.SetEnabled(true)
	check("enabling", 10, -0.9)
	extra.Remove()
	check("removing", 1, 0)
}

func TestOnlyDynamicBodiesHaveMass(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), boxOf(2, 1), BodyDef{}, ShapeDef{Position: xy(1, 0)})
	for _, kind := range []BodyType{Static, Kinematic} {
		b.SetType(kind)
		near(t, kind.String()+" mass", b.Mass(), 0, 0)
		nearVec(t, kind.String()+" centre", b.CenterOfMass(), geom3.Vec{}, 0)
	}
	b.SetType(Dynamic)
	near(t, "dynamic mass", b.Mass(), 2, 0)
}

func TestABodyWithoutShapesWeighsOneKilogramAndNoTorqueTurnsIt(t *testing.T) {
	w := NewWorld(earthDef())
	b := w.AddBody(BodyDef{})
	b.ApplyAngularImpulse(aboutZ(5))
	runFor(w, 1)
	near(t, "mass", b.Mass(), 1, 0)
	nearVec(t, "velocity", b.Velocity(), xy(0, -earthG), 1e-12)
	nearAngular(t, "spin", b.AngularVelocity(), space.Still(), 0)
}

func TestWhatRemainsOfASpinningBodyKeepsItsMotion(t *testing.T) {
	w := NewWorld(WorldDef{})
	b := addSolid(w, cubeOf(1), BodyDef{AngularVelocity: aboutZ(2)}, ShapeDef{Position: xy(-1, 0)})
	half := b.AddShape(cubeOf(1), ShapeDef{Position: xy(1, 0)})
	runFor(w, 0.5)
	want := b.VelocityAt(shapeOf(b).Pose().Position)
	half.Remove()
	nearVec(t, "velocity", b.Velocity(), want, 1e-12)
	near(t, "speed", want.Len(), 2, 1e-12)
}

func TestKineticEnergyCountsMotionAndSpin(t *testing.T) {
	b := addSolid(NewWorld(WorldDef{}), boxOf(2, 3), BodyDef{Velocity: xy(3, 4), AngularVelocity: aboutZ(2)}, ShapeDef{})
	near(t, "energy", b.KineticEnergy(), 6*25/2.0+6.5*4/2, 1e-10)
}
