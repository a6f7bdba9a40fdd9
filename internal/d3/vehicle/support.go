//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
)

// A support is the body under a wheel, during one step.
type support struct {
	body           int32
	found          bool
	moves, dynamic bool
	response
	offset   geom3.Vec // m from the chassis's centre of mass to the patch
	arm      geom3.Vec // m from this body's
	conveyor geom3.Vec // m/s
	share    float64   // of the wheel's impulses that it gets

	// Of the running substep.
	elapsed float64 // s of the step before it
	pushed  twist   // the impulse on it
}

// groundRise returns how far ground that moves has risen under a patch in this step, in m.
func (r *run) groundRise(p *patch) float64 {
	if p.dynamic {
		linear, angular := r.solver.Travel(p.body)
		return linear.Add(space.Swing(angular, p.arm)).Dot(p.normal.Linear)
	}
	b := &r.st.Bodies[p.body]
	return float64(b.Velocity.Add(space.Swing(b.Spin, p.armNow(b))).Dot(p.normal.Linear) * p.elapsed)
}

// armNow follows a patch over a kinematic body. On a dynamic one it stays put, as it might otherwise leave a small body and lever it.
func (p *patch) armNow(b *store.Body) geom3.Vec {
	return p.arm.Add(p.shift).AddScaled(b.Velocity, -p.elapsed)
}

// surface returns the velocity of the ground at a patch.
func (r *run) surface(p *patch) geom3.Vec {
	if !p.moves {
		return geom3.Vec{}
	}
	if p.dynamic {
		linear, angular := r.solver.Velocity(p.body)
		return linear.Add(space.Swing(angular, p.arm)).Add(p.conveyor)
	}
	// Where the patch is in the middle of the substep, or a parked car would creep off a turntable.
	b := &r.st.Bodies[p.body]
	arm := p.armNow(b).AddScaled(r.velocity.Linear.Add(space.Swing(r.velocity.Angular, p.offset)).Sub(b.Velocity), float64(r.h*lead))
	return b.Velocity.Add(space.Swing(b.Spin, arm)).Add(p.conveyor)
}

// reaction returns the impulse that a wheel gives its ground in a substep.
func (p *patch) reaction() twist {
	impulse := p.normal.Linear.Scale(p.spring+p.stop).AddScaled(p.heading.Linear, p.impulse.Along).AddScaled(p.side.Linear, p.impulse.Across)
	return rowAt(p.arm, impulse.Scale(-p.share))
}

// pushBack follows a change in a wheel's impulses, and passes it on to its ground.
func (r *run) pushBack(p *patch) {
	if !p.dynamic {
		return
	}
	change := p.reaction()
	change.add(&p.pushed, -1)
	p.pushed.add(&change, 1)
	r.solver.AddVelocity(p.body, solver.Velocity(p.to(&change)))
}
