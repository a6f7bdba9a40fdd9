//carom:derive

package sample

import (
	"fmt"
	"maps"
	"slices"

	"github.com/carom-physics/carom/internal/released/record"
	"github.com/carom-physics/carom/phys3"
)

// probe tags a thing that shows state which no call reads, such as a pending force. Nothing strikes it, so
// what becomes of it does not depend on the solver.
const probe = 9000

// describeFuture steps on, and records the probes, the life of shrapnel, and what a scene's remaining actions do.
func (r *Run) describeFuture(all *record.Record) {
	const (
		steps    = 40
		interval = 20 // steps between looks
	)
	w := r.world
	for step := 1; step <= steps; step++ {
		r.step()
		for b := range w.Bodies() {
			if c, ok := b.Character(); ok {
				c.Move(c.Velocity().AddScaled(w.Gravity(), dt), dt)
			}
		}
		for i, blast := range slices.Collect(w.Blasts()) {
			all.Of("blast", step, i).Note("Size", exact, []float64{blast.Radius, blast.Impulse})
			all.Of("blast", step, i).Note("Shrapnel", exact, blast.Shrapnel)
		}
		if step%interval == 0 {
			describeProbes(all, w, step)
		}
	}
	if r.scene != nil {
		describeSettings(all, w)
	}
}

func describeProbes(all *record.Record, w *phys3.World, step int) {
	all.Of("later", step).Note("Bodies", exact, w.Stats().Bodies)
	for b := range w.Bodies() {
		if b.Tag() == probe {
			s := all.Of("later", step, "body", b.ID())
			s.Note("Pose", rough, b.Pose())
			if _, walks := b.Character(); walks { // 4d207fb gave it none, so it has a key of its own
				s.Note("CharacterVelocity", rough, b.Velocity())
			} else {
				s.Note("Velocity", rough, b.Velocity())
			}
			s.Note("Spin", rough, b.AngularVelocity())
		}
	}
	for system := range w.ParticleSystems() {
		if system.Tag() == probe {
			all.Of("later", step, "system", system.ID()).Note("Len", exact, system.Len())
		}
	}
}

// describeSettings records those that the remaining actions of the saved scenes change.
func describeSettings(all *record.Record, w *phys3.World) {
	all.Of("acted").Note("Gravity", exact, w.Gravity())
	all.Of("acted").Note("Substeps", exact, []int{w.Def().Substeps, w.Def().SubstepLimit})
	for f := range w.Fields() {
		s, def := all.Of("acted", "field", f.ID()), f.Def()
		s.Note("Strength", exact, def.Strength)
		s.Note("Radius", exact, def.Radius)
		s.Note("Acceleration", exact, def.Acceleration)
	}
	for system := range w.ParticleSystems() {
		s, def := all.Of("acted", "system", system.ID()), system.Def()
		s.Note("Drag", exact, def.Drag)
		s.Note("GravityScale", exact, def.GravityScale)
	}
}

// checkRemovals takes every shape and body away, which must end every touch and visit.
func (r *Run) checkRemovals() {
	for shape := range r.world.Ground().Shapes() {
		shape.Remove()
	}
	for _, b := range bodies(r.world)[1:] {
		b.Remove()
	}
	r.step()
	for _, pair := range slices.Sorted(maps.Keys(r.open)) {
		r.fail(fmt.Errorf("%s never ended", pair))
	}
}
