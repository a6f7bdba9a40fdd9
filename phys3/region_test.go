//carom:derive

package phys3

import (
	"fmt"
	"math"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

func TestAFieldActsOnBodiesAndParticlesOnlyInItsRegion(t *testing.T) {
	center, rotation := xy(1000, 2), turnedBy(0.7)
	for n, region := range append(everySolid(3), geom3.Plane{Normal: xy(1, 0)}) {
		for kind := range WindField + 1 {
			play := func(region geom3.Geometry) (velocities [][2]geom3.Vec) {
				w := NewWorld(WorldDef{})
				w.AddField(FieldDef{Type: kind, Position: center, Rotation: rotation, Region: region, Strength: 2, Acceleration: xy(0, 3), Velocity: xy(1, 0)})
				system := w.AddParticleSystem(ParticleSystemDef{})
				var bodies []Body
				for i := range 81 {
					bodies = append(bodies, w.AddBody(BodyDef{Position: center.Add(gridPoint(i))}))
					system.Add(Particle{Position: center.Add(gridPoint(i))})
				}
				w = restoredWhole(t, w.Snapshot(nil))
				w.Step(tick)
				system, _ = w.ParticleSystem(system.ID())
				for i, b := range bodies {
					b, _ = w.Body(b.ID())
					velocities = append(velocities, [2]geom3.Vec{b.Velocity(), system.At(i).Velocity})
				}
				return velocities
			}
			solid := NewWorld(WorldDef{})
			solid.Ground().AddShape(region, ShapeDef{Rotation: rotation})
			everywhere, inside := play(nil), 0
			for i, got := range play(region) {
				var want [2]geom3.Vec
				if len(solid.OverlapPoint(gridPoint(i), QueryFilter{}, nil)) > 0 {
					want = everywhere[i]
					inside++
				}
				for side, what := range []string{"body", "particle"} {
					nearVec(t, fmt.Sprintf("%v field, region %d: the velocity of %s %d", kind, n, what, i), got[side], want[side], 1e-6)
				}
			}
			if inside < 5 || inside > 60 {
				t.Errorf("region %d holds %d of the points", n, inside)
			}
		}
	}
}

func gridPoint(i int) geom3.Vec { return xy(0.6*float64(i%9)-2.33, 0.6*float64(i/9)-2.27) }

func TestAFanDoesTheWorkOfItsWidth(t *testing.T) {
	w := NewWorld(WorldDef{})
	w.AddField(FieldDef{Type: UniformField, Acceleration: xy(2, 0), Position: xy(4, 0), Region: boxOf(1, 6), Rotation: turnedBy(math.Pi / 2)})
	through, beside := w.AddBody(BodyDef{Velocity: xy(1, 0)}), w.AddBody(BodyDef{Position: xy(0, 0.6), Velocity: xy(1, 0)})
	runFor(w, 5)
	near(t, "the speed after 6 m", through.Velocity().X, math.Sqrt(1+2*2*6), 2*tick)
	near(t, "the speed beside it", beside.Velocity().X, 1, 0)
}

func TestAChangeOfRegionWakesWhatItReachesAndRollsBack(t *testing.T) {
	w := flooredWorld()
	crate, far := addCrate(w, xy(0, 0.5)), addCrate(w, xy(9, 0.5))
	lift := w.AddField(FieldDef{Type: UniformField, Acceleration: xy(0, earthG+1), Position: xy(3, 0), Region: cubeOf(2)})
	runUntilAsleep(t, w, 2)
	var before Checkpoint
	w.Checkpoint(&before)
	def := lift.Def()
	def.Region = cubeOf(8)
	lift.SetDef(def)
	runFor(w, 1)
	near(t, "the crate's speed", crate.Velocity().Y, 1, 0.1)
	if !far.Asleep() {
		t.Error("a crate outside it woke")
	}
	w.Rollback(&before)
	allocatesNothing(t, "SetPosition", func() { lift.SetPosition(xy(3, 1)) })
	if lift.Def().Region != cubeOf(2) {
		t.Errorf("its region is %+v", lift.Def().Region)
	}
	small := w.Hash()
	def.Position = xy(3, 1)
	def.Region = cubeOf(3)
	lift.SetDef(def)
	if w.Hash() == small {
		t.Error("the hash lacks the region")
	}
}

func TestABadRegionIsRefused(t *testing.T) {
	w := NewWorld(WorldDef{})
	for _, region := range append(everySheet(), cubeOf(-1)) {
		panicsNaming(t, func() { w.AddField(FieldDef{Region: region}) }, "AddField", "Region")
		panicsNaming(t, func() { w.AddField(FieldDef{}).SetDef(FieldDef{Region: region}) }, "SetDef", "Region")
	}
}
