//carom:derive

package phys3

import "testing"

func BenchmarkPoweredRagdolls(b *testing.B) {
	w, time := restlessWorld(earthG), 0.0
	var puppets []puppet
	for n := range 100 {
		puppets = append(puppets, addPuppet(w, xy(3*float64(n), 2)))
	}
	for b.Loop() {
		time += tick
		for n := range puppets {
			puppets[n].animate(time)
		}
		w.Step(tick)
	}
}

func BenchmarkGearTrains(b *testing.B) {
	w := restlessWorld(earthG)
	for train := range 20 {
		_, last := addCog(w, w.Ground(), float64(30*train), 1, JointDef{Motor: Motor{Speed: 2, MaxForce: 10}})
		for n := range 10 {
			_, next := addCog(w, w.Ground(), float64(30*train+2*n+2), 1, JointDef{})
			w.AddGear(last, next, -0.8, JointDef{})
			last = next
		}
	}
	for b.Loop() {
		w.Step(tick)
	}
}
