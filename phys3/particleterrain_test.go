package phys3

import (
	"math"
	"testing"
)

func TestGroundThatRisesLiftsTheParticlesOnIt(t *testing.T) {
	for _, radius := range []float64{0, 0.05} {
		for _, rise := range []float64{1e-5, 0.02, 3} {
			w, land := meadow()
			dust := w.AddParticleSystem(ParticleSystemDef{Radius: radius, Collide: true, Friction: 100})
			ghosts := w.AddParticleSystem(ParticleSystemDef{GravityScale: Some(0)})
			// On the plateau, on its slope, beside it, under it, and over a hole.
			dust.Add(Particle{Position: xyz(5.3, 0.1, 6)}, Particle{Position: xyz(1.5, 0.1, 6.2)}, Particle{Position: xyz(17, 0.1, 6)}, Particle{Position: xyz(5, -0.1, 5)})
			dust.Add(Particle{Position: xyz(8.5, 0.5, 8.5)})
			land.SetHole(8, 8, true)
			ghosts.Add(Particle{Position: xyz(5, 0.01, 5)})
			runFor(w, 0.3)
			before := []Particle{dust.At(2), dust.At(3), dust.At(4)}
			land.SetHeights(2, 2, levelRows(10, rise))
			for i, p := range before {
				nearVec(t, "a particle that is not on it", dust.At(2+i).Position, p.Position, 0)
			}
			runFor(w, 0.3)
			nearVec(t, "on the plateau", dust.At(0).Position, xyz(5.3, rise+radius, 6), 1e-4)
			on := dust.At(1).Position
			near(t, "the distance from the slope", (on.Y-rise*(on.X-1))/math.Hypot(1, rise), radius, 1e-4)
			near(t, "one that does not collide", ghosts.At(0).Position.Y, 0.01, 1e-6)
		}
	}
}

func TestGroundThatRisesStepByStepLosesNoParticle(t *testing.T) {
	w, land := meadow()
	dust := w.AddParticleSystem(ParticleSystemDef{Collide: true, Restitution: 0.3})
	dust.Emit(EmitterDef{Position: xyz(10, 0.2, 10), Size: xyz(8, 0.1, 8), Burst: 100})
	for step := range 60 {
		rows := levelRows(21, 0)
		for z, row := range rows {
			for x := range row {
				row[x] = 0.03 * float64(step) * (1 + math.Sin(float64(x+2*z)))
			}
		}
		land.SetHeights(0, 0, rows)
		w.Step(tick)
	}
	for i := range dust.Len() {
		if at := dust.At(i).Position; !land.get("").Form.IsBelow(new(land.Pose()), at) {
			t.Fatalf("a particle is under the ground, at %v", at)
		}
	}
}
