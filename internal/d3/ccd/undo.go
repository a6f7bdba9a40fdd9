//carom:derive

package ccd

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/store"
)

// An undoLog holds what a fenced replay has overwritten outside the pass. Each such write must be saved first.
type undoLog struct {
	bodies []savedBody
	shapes []savedShape
	loads  []savedLoad
}

type savedBody struct {
	body     int32
	velocity geom3.Vec
	spin     geom3.Angular
	measured bool
	measures store.Measures
	room     float64
	motion   store.StepMotion
}

type savedShape struct {
	shape     int32
	coreReach float64
}

type savedLoad struct {
	joint  int32
	force  geom3.Vec
	torque geom3.Angular
	twist  float32
}

func (l *undoLog) clear() { l.bodies, l.shapes, l.loads = l.bodies[:0], l.shapes[:0], l.loads[:0] }

// saveBody is due before a body's velocity, spin or StepMotion is written.
func (p *replay) saveBody(i int32) {
	if b := &p.st.Bodies[i]; p.fenced {
		p.saved.bodies = append(p.saved.bodies, savedBody{i, b.Velocity, b.Spin, b.Measured, b.Measures, b.Room, p.st.Motions[i]})
	}
}

// saveLoad is due before a joint's load or twist is written.
func (p *replay) saveLoad(i int32) {
	if p.fenced {
		force, torque := p.solver.JointLoad(i)
		p.saved.loads = append(p.saved.loads, savedLoad{i, force, torque, *p.solver.TwistSeen(i)})
	}
}

// measure is [store.Store.Measure] in a way that can be undone.
func (p *replay) measure(i int32) {
	if p.fenced && !p.st.Bodies[i].Measured {
		p.saveBody(i)
		for s := range p.st.ShapesOf.All(i) {
			p.saved.shapes = append(p.saved.shapes, savedShape{s, p.st.Shapes[s].CoreReach})
		}
	}
	p.st.Measure(i)
}

// undo takes back all that a fenced replay has done, and empties it.
func (p *replay) undo() {
	for _, s := range slices.Backward(p.saved.bodies) {
		b := &p.st.Bodies[s.body]
		b.Velocity, b.Spin, p.st.Motions[s.body] = s.velocity, s.spin, s.motion
		b.Measured, b.Measures, b.Room = s.measured, s.measures, s.room
	}
	for _, s := range p.saved.shapes {
		p.st.Shapes[s.shape].CoreReach = s.coreReach
	}
	for _, s := range slices.Backward(p.saved.loads) {
		p.solver.SetJointLoad(s.joint, s.force, s.torque)
		*p.solver.TwistSeen(s.joint) = s.twist
	}
	p.forgetBodies()
	p.reset()
}
