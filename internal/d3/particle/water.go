//carom:derive

package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/water"
)

// A kick is a change of a particle's velocity.
type kick struct {
	particle int
	change   geom3.Vec
}

// beadOf describes a system's particles to the water.
func beadOf(d *SystemDef) water.Bead {
	return water.Bead{Radius: d.Radius, InverseMass: d.InverseMass(), GravityScale: d.GravityScale.Or(1), Filter: &d.Filter}
}

// wet comes before a block is advanced. The kernels know no water, so each particle in it gets the velocity with which
// they take it where the water would. The worker keeps the kicks that give it the right velocity afterwards.
func (ps *Set) wet(from, to int, w *worker) {
	w.kicks = w.kicks[:0]
	s := ps.step.system
	bead, stride := beadOf(&s.Def), &ps.step.integrator.Strides[0]
	if !ps.deps.Water.Reaches(&bead) {
		return
	}
	for i := from; i < to; i++ {
		p := s.Store.At(i)
		if carried, gravity, wet := ps.deps.Water.Carry(&bead, p.Position, p.Velocity, &w.near); wet {
			start := carried.Scale(stride.Seconds/stride.Once).AddScaled(gravity, -stride.Twice/stride.Once)
			s.Store.Push(i, start.Sub(p.Velocity))
			w.kicks = append(w.kicks, kick{i, carried.AddScaled(start, -stride.Keep).AddScaled(gravity, -stride.Once)})
		}
	}
}

// advance moves a block of particles, and gives those in water the kicks that wet has left.
func (ps *Set) advance(from, to int, w *worker) {
	particles := &ps.step.system.Store
	ps.step.integrator.Advance(particles, from, to, w.fields)
	for _, k := range w.kicks {
		particles.Push(k.particle, k.change)
	}
}
