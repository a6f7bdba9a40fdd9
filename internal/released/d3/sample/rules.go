//carom:derive

package sample

import "github.com/carom-physics/carom/phys3"

// rules has a given balance, mixing rules, a kick, ignored pairs and a change of settings, from x = -50.
func (r *Run) rules() part {
	w := r.world
	r.slab(xy(-50, 3), phys3.ShapeDef{FrictionMix: phys3.MixMean, RestitutionMix: phys3.MixMin})
	r.slab(xy(-60, 3), phys3.ShapeDef{Kick: 3})
	toy := r.solid(cube(1), phys3.BodyDef{Position: xy(-50, 3.5), CenterOfMass: phys3.SomeVec(xyz(0.1, -0.3, 0.2)), Inertia: moments()}, phys3.ShapeDef{})
	ghost := r.solid(cube(1), phys3.BodyDef{Position: xy(-50, 3.5), CenterOfMass: phys3.SomeVec(xy(0, 0))}, phys3.ShapeDef{})
	ghost.SetIgnored(toy, true)
	return func(left int) {
		if left == 0 {
			ghost.SetIgnored(w.Ground(), true)
			def := w.Def()
			def.SubstepLimit /= 2
			w.SetDef(def)
		}
	}
}
