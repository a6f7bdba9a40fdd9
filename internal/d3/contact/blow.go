//carom:derive

package contact

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A blow that passes through several bodies, or begins late in a step, outlasts that step. Its contact then goes on
// reporting impacts for as long as it changes a body's speed, so that they add up to the whole.

// A blow is a contact that has lately had an impact.
type blow struct {
	contact slot.Handle
	step    int // in which that was
}

func (cs *Set) noteBlow(contact int32) {
	cs.blows = append(cs.blows, blow{cs.Slots.Handle(contact), cs.st.Steps})
}

// followBlows reports what the blows of earlier steps have passed on in this one.
func (cs *Set) followBlows() {
	st := cs.st
	slices.SortFunc(cs.blows, func(m, n blow) int { return cmp.Or(cmp.Compare(m.contact.Index, n.contact.Index), n.step-m.step) })
	cs.blows = slices.CompactFunc(cs.blows, func(m, n blow) bool { return m.contact == n.contact })
	cs.blows = slices.DeleteFunc(cs.blows, func(b blow) bool {
		over := !cs.Slots.Holds(b.contact) || float64(st.Steps-b.step-1)*st.DT > tuning.CalmSeconds
		return over || b.step < st.Steps && !cs.follow(b.contact.Index)
	})
}

// follow reports an impact if a contact has changed the speed of a body in this step, and returns whether it has.
func (cs *Set) follow(i int32) bool {
	st, c := cs.st, &cs.All[i]
	bodyA, bodyB := st.Shapes[c.A].Body, st.Shapes[c.B].Body
	if c.Sensor || !st.Bodies[bodyB].Awake() {
		return false
	}
	now, impulse := cs.deps.Solver.Read(i), cs.deps.Solver.Impulse(i)
	toA, toB := cs.taken(bodyA, now.Normal.Neg(), impulse), cs.taken(bodyB, now.Normal, impulse)
	speed := fmath.Max(toA*st.Bodies[bodyA].InverseMass, toB*st.Bodies[bodyB].InverseMass)
	if !st.Reports(speed) {
		return false
	}
	point := st.Bodies[bodyB].From.Position.Add(now.Arm)
	cs.ReportImpact(c.A, c.B, c.Part, event.Impact{Point: point, Normal: now.Normal, Speed: speed, Impulse: fmath.Max(toA, toB)})
	return true
}

// taken returns how much of an impulse has become a body's momentum in this step, in N·s. The rest bore a steady load.
func (cs *Set) taken(body int32, along geom3.Vec, impulse float64) float64 {
	if !cs.st.IsDynamic(body) {
		return 0
	}
	return fmath.Min(cs.st.Motions[body].Gained.Dot(along)*cs.st.Bodies[body].Mass, impulse)
}
