//carom:derive

package phys3

import "github.com/carom-physics/carom/internal/d3/field"

func (f *forceField) acts() bool { return !f.def.Disabled && f.formula.Strength != 0 }

// changes reports whether the field differs from one step to the next by itself.
func (f *forceField) changes() bool { return f.def.Type == TurbulenceField && f.def.Frequency > 0 }

// beginFields lists the fields that act in this step, winds last, and lets turbulence move on.
func (w *World) beginFields(dt float64) {
	a := &w.ambient
	a.acting = a.acting[:0]
	for _, winds := range [...]bool{false, true} {
		for i := range int32(len(a.fields)) {
			f := &a.fields[i]
			if !a.fieldSlots.Used(i) || !f.acts() || winds != (f.def.Type == WindField) {
				continue
			}
			a.acting = append(a.acting, i)
			if f.changes() {
				f.cycles += float64(f.def.Frequency * dt)
				f.formula = f.def.formula(f.cycles)
			}
		}
	}
}

// applyFields adds to a dynamic body's force for the running step. Many workers call it at once.
func (w *World) applyFields(i int32) {
	if len(w.ambient.acting) == 0 {
		return
	}
	b := &w.bodies[i]
	t := field.Target{
		Position: b.center, Velocity: b.velocity, InverseMass: b.inverseMass, Stride: strideOver(w.dt, b.linearDamping),
		Steady: w.def.Gravity.Scale(b.gravityScale).AddScaled(b.force, b.inverseMass),
	}
	for _, index := range w.ambient.acting {
		if f := &w.ambient.fields[index]; w.feels(i, f) && f.formula.Act(&t) && f.changes() {
			w.rests[i] = rest{}
		}
	}
	t.Settle()
	b.force = b.force.AddScaled(t.Acceleration, b.mass)
}

func strideOver(seconds, damping float64) field.Stride {
	d := decayOver(seconds, damping)
	return field.Stride{Seconds: seconds, Keep: d.keep, Once: d.once, Twice: d.twice}
}

// feels reports whether a field's layers let it act on a body. One without shapes is in layer 0.
func (w *World) feels(body int32, f *forceField) bool {
	if f.def.Layers|f.def.Ignores == 0 {
		return true
	}
	shapeless := true
	for index := range w.shapesOf.All(body) {
		if s := &w.shapes[index]; s.inPlay {
			shapeless = false
			if s.def.Filter.layers().admitted(f.def.Layers, f.def.Ignores) {
				return true
			}
		}
	}
	return shapeless && Layer(0).admitted(f.def.Layers, f.def.Ignores)
}

// wakeWithin wakes the bodies that feel a field.
func (w *World) wakeWithin(f *forceField) {
	if !f.acts() {
		return
	}
	for i := range int32(len(w.bodies)) {
		if b := &w.bodies[i]; b.kind == Dynamic && b.inPlay && f.formula.Reaches(b.center) && w.feels(i, f) {
			w.wake(i)
		}
	}
}
