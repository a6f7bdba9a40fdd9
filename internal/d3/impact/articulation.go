//carom:derive

package impact

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/direct"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Articulation is some bodies and the joints between them, at one time. An impact on one body acts on the inertia
// of all, through the joints, and gives all of them new sweeps.
type Articulation struct {
	Sweeps        []Sweep // all advanced to that time
	Joints        []Joint
	Transmissions []Transmission

	end      float64    // s, of the step
	rows     []jointRow // the Jacobian rows of the system, in its order
	system   direct.System
	effects  []unitEffect
	before   []Sweep
	poses    []geom3.Pose
	searched []jointRow
}

// A unitEffect is the change in a collision's relative motion from a unit impulse.
type unitEffect struct{ impulse, effect Motion }

// Reset empties the articulation, for a step that ends at end.
func (r *Articulation) Reset(end float64) {
	r.Sweeps, r.Joints, r.Transmissions, r.end = r.Sweeps[:0], r.Joints[:0], r.Transmissions[:0], end
}

// AddJoint adds a joint, with the poses of its bodies' centres before and after the solver moved them.
func (r *Articulation) AddJoint(t *Joint, before, after func(body int32) geom3.Pose) {
	last := len(r.Joints)
	r.Joints = append(r.Joints, *t)
	r.searched = r.appendRows(last, before, r.searched[:0])
	was := looseness(r.searched)
	r.searched = r.appendRows(last, after, r.searched[:0])
	is := looseness(r.searched)
	r.Joints[last].usual = min(was, is)
}

func (r *Articulation) pose(body int32) geom3.Pose {
	return geom3.Pose{Position: r.Sweeps[body].Center, Rotation: r.Sweeps[body].Rotation}
}

func (r *Articulation) buildRows() {
	r.rows = r.rows[:0]
	for i := range r.Joints {
		r.rows = r.appendRows(i, r.pose, r.rows)
	}
}

// stage fills the system with the Jacobian rows, and with the bodies at their velocities or on their paths.
func (r *Articulation) stage(paths bool) {
	s := &r.system
	s.Reset()
	for i := range r.Sweeps {
		f := &r.Sweeps[i]
		motion, answer := *f.motion(paths), responseOf(f)
		s.Bodies = append(s.Bodies, direct.Body{
			Velocity: motion.Linear, Spin: motion.Angular, InverseMass: answer.inverseMass, InverseInertia: answer.inverseInertia,
			Fixed: f.InverseMass == 0 || paths && f.Rides,
		})
	}
	for i := range r.rows {
		s.Rows = append(s.Rows, r.rows[i].Row)
	}
	for i := range r.Transmissions {
		leg := &r.Transmissions[i].Legs[0]
		jacobian, _ := leg.Jacobian(r.pose(leg.A), r.pose(leg.B))
		s.Seconds = append(s.Seconds, jacobian)
	}
}

func (r *Articulation) solved(body int) Motion {
	return Motion{r.system.Bodies[body].Velocity, r.system.Bodies[body].Spin}
}

// Resolve is [Collision.Resolve] for a collision between the articulation's first two sweeps, of which it has copies.
//
// It takes every row for rigid, and starts again without those that the impact shows not to be: a rope that would have
// to push, a motor that is too weak, a joint that breaks.
func (r *Articulation) Resolve(c *Collision) (result Result) {
	r.buildRows()
	r.stage(false)
	r.rows = slices.DeleteFunc(r.rows, func(b jointRow) bool { return r.slackens(&b) })
	if slices.ContainsFunc(r.Sweeps, func(f Sweep) bool { return f.Rides }) {
		r.rows = r.rows[:0] // a later projection corrects what it can
	}

	a, b := c.A, c.B
	c.A, c.B, r.before = &r.Sweeps[0], &r.Sweeps[1], append(r.before[:0], r.Sweeps...)
	for projected := false; ; {
		c.contact.articulation = nil
		if len(r.rows) > 0 {
			r.measure(&c.contact)
		}
		result = c.Resolve(r.end)
		settled := len(r.rows) == 0 || !r.dropOutOfBounds() && !r.breakWorst()
		if settled && (projected || len(r.rows) == 0 || kineticEnergy(r.Sweeps) <= kineticEnergy(r.before)*(1+tuning.DirectCompliance)) {
			break
		}
		copy(r.Sweeps, r.before)
		r.unload()
		if settled { // the joints did work, as whirling bodies were already leaving them
			r.solve(false)
			r.take(false)
			copy(r.before, r.Sweeps)
			projected = true
		}
	}
	*a, *b, c.A, c.B, c.contact.articulation = r.Sweeps[0], r.Sweeps[1], a, b, nil
	return result
}

// kineticEnergy returns that of the dynamic bodies of some sweeps, in J.
func kineticEnergy(sweeps []Sweep) (energy float64) {
	for i := range sweeps {
		if s := &sweeps[i]; s.InverseMass > 0 {
			spin := s.Velocity.Angular
			energy += float64((s.Velocity.Linear.LenSq()/s.InverseMass + space.Dot(s.Inertia.Momentum(s.Rotation, spin), spin)) / 2)
		}
	}
	return energy
}

// Changed reports whether the last impact or projection changed a sweep.
func (r *Articulation) Changed(n int) bool { return r.Sweeps[n] != r.before[n] }

// slackens reports whether a row is a limit that its bodies are leaving.
func (r *Articulation) slackens(b *jointRow) bool {
	moved, near := float64(r.system.Speed(&b.Row)*r.end), float64(b.play*tuning.TautPerPlay)
	return b.Min == 0 && moved > near || b.Max == 0 && moved < -near
}

// measure finds how the articulation responds to impulses between its first two sweeps, and makes a contact use that
// response from here on.
func (r *Articulation) measure(k *contact) {
	r.stage(false)
	r.system.Factor()
	k.join(&r.Sweeps[0], &r.Sweeps[1])
	r.effects = r.effects[:0]
	unit := func(impulse Motion) {
		r.propagate(k, impulse)
		r.effects = append(r.effects, unitEffect{impulse, k.relative(r.solved(0), r.solved(1))})
	}
	for _, axis := range space.Axes() {
		unit(Motion{Linear: axis})
	}
	for _, axis := range space.TurnAxes(geom3.Rot{}) {
		unit(Motion{Angular: axis})
	}
	k.articulation = r
}

// propagate leaves in the system the change that an impulse makes to each body's motion, and the impulse of each row.
func (r *Articulation) propagate(k *contact, impulse Motion) {
	s := &r.system
	var changes [2]Motion
	k.apply(&changes[0], &changes[1], impulse)
	for i := range s.Bodies {
		s.Bodies[i].Velocity, s.Bodies[i].Spin = geom3.Vec{}, space.Still()
	}
	for i, change := range changes {
		s.Bodies[i].Velocity, s.Bodies[i].Spin = change.Linear, change.Angular
	}
	for i := range s.Rows {
		s.Rows[i].Impulse = 0
	}
	s.Amend()
}

func (r *Articulation) effect(impulse Motion) (sum Motion) {
	for i := range r.effects {
		sum = sum.add(r.effects[i].effect.scale(r.effects[i].impulse.dot(impulse)))
	}
	return sum
}

// apply passes an impulse on to the velocities of all bodies, or to their paths.
func (r *Articulation) apply(k *contact, impulse Motion, paths bool) {
	r.propagate(k, impulse)
	for i := range r.Sweeps {
		motion := r.Sweeps[i].motion(paths)
		*motion = motion.add(r.solved(i))
	}
	if !paths {
		r.noteLoads()
	}
}

// noteLoads copies the impulses of the system to the rows, and sums them by joint.
func (r *Articulation) noteLoads() {
	r.unload()
	for i := range r.rows {
		b, unit := &r.rows[i], Motion{}
		unit.Linear, unit.Angular = b.Load()
		b.Impulse = r.system.Rows[i].Impulse
		r.Joints[b.joint].Load = r.Joints[b.joint].Load.add(unit.scale(b.Impulse))
	}
}

func (r *Articulation) unload() {
	for i := range r.Joints {
		if t := &r.Joints[i]; !t.Broken {
			t.Load = Motion{}
		}
	}
}

// dropOutOfBounds drops the rows whose impulse is outside their bounds, and reports whether there were any.
func (r *Articulation) dropOutOfBounds() bool {
	const rounding = 1e-9 // of the greatest impulse
	var slack float64
	for i := range r.rows {
		slack = max(slack, float64(math.Abs(r.rows[i].Impulse)*rounding))
	}
	count := len(r.rows)
	r.rows = slices.DeleteFunc(r.rows, func(b jointRow) bool { return b.Impulse < b.Min-slack || b.Impulse > b.Max+slack })
	return len(r.rows) < count
}

// breakWorst breaks the most overloaded joint, if there is one. That may spare the others.
func (r *Articulation) breakWorst() bool {
	worst, most := int32(-1), 0.0
	for i := range r.Joints {
		if t := &r.Joints[i]; !t.Broken && t.overload(r.end) > most {
			worst, most = int32(i), t.overload(r.end)
		}
	}
	if worst < 0 {
		return false
	}
	r.Joints[worst].Broken = true
	r.rows = slices.DeleteFunc(r.rows, func(b jointRow) bool { return b.joint == worst })
	return true
}
