//carom:derive

package vehicle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A support is the body under a wheel, during one step.
type support struct {
	body           int32
	found          bool
	moves, dynamic bool
	response
	offset   geom3.Vec // m from the chassis's centre of mass to the patch
	startArm geom3.Vec // m from this body's
	conveyor geom3.Vec // m/s

	// Of the running substep.
	elapsed float64 // s of the step before it
	arm     geom3.Vec
	pushed  twist // the impulse on it
}

// followGround finds where a patch now is on ground that moves, and returns how far that has risen, in m.
func (r *run) followGround(p *patch) float64 {
	b := &r.st.Bodies[p.body]
	linear, angular := b.Velocity.Scale(p.elapsed), space.Scale(b.Spin, p.elapsed)
	if p.dynamic {
		linear, angular = r.solver.Travel(p.body)
	}
	p.arm = p.startArm.Add(p.shift).Sub(linear)
	return linear.Add(space.Swing(angular, p.arm)).Dot(p.normal.Linear)
}

// surface returns the velocity of the ground at a patch.
func (r *run) surface(p *patch) geom3.Vec {
	if !p.moves {
		return geom3.Vec{}
	}
	b := &r.st.Bodies[p.body]
	linear, angular := b.Velocity, b.Spin
	if p.dynamic {
		linear, angular = r.solver.Velocity(p.body)
	}
	// Where the patch is in the middle of the substep, or a parked car would creep off a turntable.
	arm := p.arm.AddScaled(r.velocity.Linear.Add(space.Swing(r.velocity.Angular, p.offset)).Sub(linear), float64(r.h*lead))
	return linear.Add(space.Swing(angular, arm)).Add(p.conveyor)
}

// reaction returns the impulse that a wheel gives its ground in a substep.
func (p *patch) reaction() twist {
	impulse := p.normal.Linear.Scale(p.spring+p.stop).AddScaled(p.heading.Linear, p.impulse.Along).AddScaled(p.side.Linear, p.impulse.Across)
	return rowAt(p.arm, impulse.Neg())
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
