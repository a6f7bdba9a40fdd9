//carom:derive

package impact

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/truss"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Rig is some bodies and the joints between them, at one moment. A blow on one of them meets the
// inertia of all, as the joints pass it on, and sends all of them on new flights.
type Rig struct {
	Flights []Flight // all advanced to the moment
	Ties    []Tie

	end      float64 // s, of the step
	bonds    []bond  // the rows of the system, in their order
	system   truss.System
	effects  []unitEffect
	before   []Flight
	poses    []geom3.Pose
	searched []bond
}

// A unitEffect is the change in a clash's relative motion from a unit impulse.
type unitEffect struct{ impulse, effect Motion }

// Reset empties the rig, for a step that ends at end.
func (r *Rig) Reset(end float64) { r.Flights, r.Ties, r.end = r.Flights[:0], r.Ties[:0], end }

// AddTie adds a joint, with the poses of its bodies' centres before and after the solver moved them.
// It returns how much that opened the joint, as a multiple of its play.
func (r *Rig) AddTie(t *Tie, before, after *[2]geom3.Pose) (opened float64) {
	last := len(r.Ties)
	r.Ties = append(r.Ties, *t)
	r.searched = r.bind(last, before[0], before[1], r.searched[:0])
	was := looseness(r.searched)
	r.searched = r.bind(last, after[0], after[1], r.searched[:0])
	is := looseness(r.searched)
	r.Ties[last].usual = min(was, is)
	return is - was
}

func (f *Flight) pose() geom3.Pose { return geom3.Pose{Position: f.Center, Rotation: f.Rotation} }

func (f *Flight) ownsPath() bool { return !f.Stopped && !f.Rides }

func (r *Rig) bindAll() {
	r.bonds = r.bonds[:0]
	for i := range r.Ties {
		r.bonds = r.bind(i, r.Flights[r.Ties[i].A].pose(), r.Flights[r.Ties[i].B].pose(), r.bonds)
	}
}

// stage fills the system with the bonds, and with the bodies at their velocities or on their paths.
func (r *Rig) stage(paths bool) {
	s := &r.system
	s.Reset()
	for i := range r.Flights {
		f := &r.Flights[i]
		motion, answer := *f.motion(paths), responseOf(f)
		s.Bodies = append(s.Bodies, truss.Body{
			Velocity: motion.Linear, Spin: motion.Angular, InverseMass: answer.inverseMass, InverseInertia: answer.inverseInertia,
			Fixed: f.InverseMass == 0 || paths && !f.ownsPath(),
		})
	}
	for i := range r.bonds {
		s.Rows = append(s.Rows, r.bonds[i].Row)
	}
}

func (f *Flight) motion(path bool) *Motion {
	if path {
		return &f.Path
	}
	return &f.Velocity
}

func (r *Rig) solved(body int) Motion {
	return Motion{r.system.Bodies[body].Velocity, r.system.Bodies[body].Spin}
}

// Resolve is [Clash.Resolve] for a clash between the first two flights of the rig, of which it has copies.
//
// It takes every bond for rigid, and starts again without those that the blow shows not to be: a rope that
// would have to push, a motor that is too weak, a joint that breaks.
func (r *Rig) Resolve(c *Clash) (blow Blow) {
	r.bindAll()
	r.stage(false)
	r.bonds = slices.DeleteFunc(r.bonds, func(b bond) bool { return r.slackens(&b) })
	if slices.ContainsFunc(r.Flights, func(f Flight) bool { return !f.ownsPath() }) {
		r.bonds = r.bonds[:0] // a tug will do what can be done
	}

	a, b := c.A, c.B
	c.A, c.B, r.before = &r.Flights[0], &r.Flights[1], append(r.before[:0], r.Flights...)
	for {
		c.contact.rig = nil
		if len(r.bonds) > 0 {
			r.measure(&c.contact)
		}
		if blow = c.Resolve(r.end); len(r.bonds) == 0 || !r.dropStrays() && !r.snapWorst() {
			break
		}
		copy(r.Flights, r.before)
		r.unload()
	}
	*a, *b, c.A, c.B, c.contact.rig = r.Flights[0], r.Flights[1], a, b, nil
	return blow
}

// Changed reports whether the last blow or tug changed a flight.
func (r *Rig) Changed(n int) bool { return r.Flights[n] != r.before[n] }

// slackens reports whether a bond is a limit that its bodies are leaving.
func (r *Rig) slackens(b *bond) bool {
	moved, near := float64(r.system.Speed(&b.Row)*r.end), float64(b.play*tuning.TautPerPlay)
	return b.Min == 0 && moved > near || b.Max == 0 && moved < -near
}

// measure finds how the rig answers impulses between its first two flights, and has a contact ask it from here on.
func (r *Rig) measure(k *contact) {
	r.stage(false)
	r.system.Factor()
	k.join(&r.Flights[0], &r.Flights[1])
	r.effects = r.effects[:0]
	unit := func(impulse Motion) {
		r.spread(k, impulse)
		r.effects = append(r.effects, unitEffect{impulse, k.relative(r.solved(0), r.solved(1))})
	}
	for _, axis := range space.Axes() {
		unit(Motion{Linear: axis})
	}
	for _, axis := range space.TurnAxes(geom3.Rot{}) {
		unit(Motion{Angular: axis})
	}
	k.rig = r
}

// spread leaves in the system what an impulse changes each body's motion by, and what it asks of each bond.
func (r *Rig) spread(k *contact, impulse Motion) {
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

func (r *Rig) effect(impulse Motion) (sum Motion) {
	for i := range r.effects {
		sum = sum.add(r.effects[i].effect.scale(r.effects[i].impulse.dot(impulse)))
	}
	return sum
}

// give passes an impulse on to the velocities of all bodies, or to their paths.
func (r *Rig) give(k *contact, impulse Motion, paths bool) {
	r.spread(k, impulse)
	for i := range r.Flights {
		motion := r.Flights[i].motion(paths)
		*motion = motion.add(r.solved(i))
	}
	if !paths {
		r.noteLoads()
	}
}

// noteLoads copies the impulses of the system to the bonds, and sums them by tie.
func (r *Rig) noteLoads() {
	r.unload()
	for i := range r.bonds {
		b, unit := &r.bonds[i], Motion{Linear: r.bonds[i].Linear}
		if b.Impulse = r.system.Rows[i].Impulse; b.Linear == (geom3.Vec{}) {
			unit.Angular = b.TurnB
		}
		r.Ties[b.tie].Load = r.Ties[b.tie].Load.add(unit.scale(b.Impulse))
	}
}

func (r *Rig) unload() {
	for i := range r.Ties {
		if t := &r.Ties[i]; !t.Snapped {
			t.Load = Motion{}
		}
	}
}

// dropStrays drops the bonds that gave what they cannot, and reports whether there were any.
func (r *Rig) dropStrays() bool {
	const rounding = 1e-9 // of the greatest impulse
	var slack float64
	for i := range r.bonds {
		slack = max(slack, float64(math.Abs(r.bonds[i].Impulse)*rounding))
	}
	count := len(r.bonds)
	r.bonds = slices.DeleteFunc(r.bonds, func(b bond) bool { return b.Impulse < b.Min-slack || b.Impulse > b.Max+slack })
	return len(r.bonds) < count
}

// snapWorst breaks the most overloaded tie, if there is one. That may spare the others.
func (r *Rig) snapWorst() bool {
	worst, most := int32(-1), 0.0
	for i := range r.Ties {
		if t := &r.Ties[i]; !t.Snapped && t.overload(r.end) > most {
			worst, most = int32(i), t.overload(r.end)
		}
	}
	if worst < 0 {
		return false
	}
	r.Ties[worst].Snapped = true
	r.bonds = slices.DeleteFunc(r.bonds, func(b bond) bool { return b.tie == worst })
	return true
}
