//carom:derive

package phys3

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

const alongRunners, acrossRunners = 0.05, 0.5

// addRunners adds a flat box that slides easily along its x, and whose bottom is at y = 0.
func addRunners(w *World, def BodyDef) Body {
	def.Position.Y += 0.05
	return addSolid(w, geom3.Box{Size: xyz(2, 0.1, 1)}, def, ShapeDef{
		Friction: Some(acrossRunners), FrictionAxis: xy(3, 0), AxisFriction: alongRunners, FrictionMix: MixMin,
	})
}

func TestASledStopsByTheFrictionAlongItsRunners(t *testing.T) {
	w := flooredWorld()
	sled := addRunners(w, BodyDef{Velocity: xy(2, 0)})
	runUntilAsleep(t, w, 6)
	nearVec(t, "place", sled.Position(), xy(4/(2*alongRunners*earthG), 0.05), 0.01)
}

func TestASledOnItsNoseHasTheFrictionAcrossItsRunners(t *testing.T) {
	w := flooredWorld()
	sled := addRunners(w, BodyDef{Position: xy(0, 0.95), Rotation: turnedBy(math.Pi / 2), Velocity: xy(3, 0), FixedRotation: true})
	runUntilAsleep(t, w, 2)
	near(t, "way", sled.Position().X, 9/(2*acrossRunners*earthG), 0.01)
}

func TestASledThatLandsLosesSpeedByTheFrictionAlongItsRunners(t *testing.T) {
	w := flooredWorld()
	w.SetGravity(geom3.Vec{})
	sled := addRunners(w, BodyDef{Position: xy(0, 0.4), Velocity: xy(10, -10)})
	runFor(w, 0.1)
	nearVec(t, "velocity", sled.Velocity(), xy(10-10*alongRunners, 0), 0.01)
}

func TestALevelsMaterialMayHaveAFrictionAxis(t *testing.T) {
	track := Material{FrictionAxis: xy(1, 0), AxisFriction: 0.1, FrictionMix: MixMin}
	eachStrip(t, fromTen, []Material{track}, func(t *testing.T, w *World, _ Shape) {
		crate := addSolid(w, boxOf(1, 0.2), BodyDef{Position: xy(2, 0.1), Velocity: xy(2, 0)}, ShapeDef{})
		runUntilAsleep(t, w, 4)
		near(t, "way", crate.Position().X-2, 4/(2*0.1*earthG), 0.01)
	})
}

func TestSledsGoOnAlikeAfterASnapshotAndOnEveryKernel(t *testing.T) {
	fleet := func(w *World) {
		addFloor(w, ShapeDef{})
		for n := range 20 {
			k := float64(n)
			addRunners(w, BodyDef{Position: xy(1.5*k, 0.3*float64(n%2)), Velocity: xyz(3-k/3, 0, k/5), AngularVelocity: aboutXYZ(0, k/9, 0)})
		}
		runFor(w, 0.5)
	}
	sameHashEverywhere(t, earthDef(), fleet)
	w, other := NewWorld(earthDef()), NewWorld(WorldDef{})
	fleet(w)
	if err := other.Restore(w.Snapshot(nil)); err != nil {
		t.Fatal(err)
	}
	runFor(w, 0.5)
	runFor(other, 0.5)
	if w.Hash() != other.Hash() {
		t.Error("the restored world went another way")
	}
}

func TestAWarmStepOfASledAllocatesNothing(t *testing.T) {
	w := flooredWorld()
	addRunners(w, BodyDef{Velocity: xyz(20, 0, 20)})
	runFor(w, 1)
	warmStepAllocatesNothing(t, w)
}
