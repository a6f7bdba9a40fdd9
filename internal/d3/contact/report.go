//carom:derive

package contact

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/check"
	"github.com/carom-physics/carom/internal/d3/event"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// An approach is a contact that is about to collide. It becomes an impact if the solver does stop it.
type approach struct {
	contact       int32
	point, normal geom3.Vec
	speed, time   float64
	doubtful      bool // instead, its gap holds only if the bodies keep their spins: see overstatesGap
}

// overstatesGap reports whether a manifold of a later time counts on turning to keep its shapes apart. If a contact slows
// that turning, they meet sooner than the solver knows.
func overstatesGap(patch *solver.Patch) bool {
	most := patch.Gap + float64(patch.Slop*(tuning.LenientPerSize/tuning.SlopPerSize))
	for i := range patch.Count {
		if patch.Points[i].Gap <= most {
			return false
		}
	}
	return true
}

// write hands the solver a manifold, and adds to approaches if a point that bore no load is closing fast.
func (cs *Set) write(i int32, patch *solver.Patch, approaches *[]approach) {
	unloaded := cs.deps.Solver.Write(i, patch)
	if patch.Early && overstatesGap(patch) {
		*approaches = append(*approaches, approach{contact: i, doubtful: true})
	}
	if unloaded == 0 {
		return
	}
	c := &cs.All[i]
	a, b := cs.st.BodyOf(c.A), cs.st.BodyOf(c.B)
	first := approach{contact: i, normal: patch.Normal, time: check.Unlimited}
	for k := range patch.Count {
		point := b.Center.Add(patch.FromB).Add(patch.Points[k].OnA)
		speed, gap := a.VelocityAt(point).Sub(b.VelocityAt(point)).Dot(patch.Normal), fmath.Max(patch.Points[k].Gap, 0)
		if unloaded&(1<<k) != 0 && cs.st.Reports(speed) && gap < first.time*speed {
			first.point, first.speed, first.time = point, speed, gap/speed
		}
	}
	if first.speed > 0 {
		*approaches = append(*approaches, first)
	}
}

// Finish follows the solver. It reports the impacts that the solver stopped, and the touches that began or ended.
func (cs *Set) Finish() {
	cs.scratch.suspects = cs.scratch.suspects[:0]
	for i := range cs.scratch.approaches {
		a := &cs.scratch.approaches[i]
		if !cs.Slots.Used(a.contact) {
			continue
		}
		if a.doubtful {
			cs.scratch.suspects = append(cs.scratch.suspects, a.contact)
		} else if c, impulse := &cs.All[a.contact], cs.deps.Solver.Impulse(a.contact); impulse > 0 {
			e := event.Impact{Point: a.point, Normal: a.normal, Speed: a.speed, Impulse: impulse, Time: fmath.Min(a.time, cs.st.DT)}
			cs.ReportImpact(c.A, c.B, c.Part, e)
			cs.noteBlow(a.contact)
		}
	}
	cs.followBlows()
	for i := range cs.deps.Solver.Carry().All() {
		flipped, suspect := cs.deps.Solver.News(*i)
		if flipped {
			cs.reportFlip(&cs.All[*i])
		}
		if suspect {
			cs.scratch.suspects = append(cs.scratch.suspects, *i)
		}
	}
}

// ReportImpact reports an impact between a part of shape a and shape b, whose names it fills in.
func (cs *Set) ReportImpact(a, b int32, part int64, e event.Impact) {
	e.A, e.B = cs.st.ShapeSlots.Handle(a), cs.st.ShapeSlots.Handle(b)
	e.Part, e.Cell = cs.st.Shapes[a].Form.Name(part)
	e.MaterialTag = cs.st.Shapes[a].TagAt(part)
	cs.deps.Events.Impacts = append(cs.deps.Events.Impacts, e)
}

func (cs *Set) touch(a, b int32, began bool) event.Touch {
	return event.Touch{A: cs.st.ShapeSlots.Handle(a), B: cs.st.ShapeSlots.Handle(b), Began: began}
}

// reportFlip reports that a contact began or ceased to touch.
func (cs *Set) reportFlip(c *Contact) {
	// Of the contacts with one level, only the first to begin and the last to end count.
	began := !c.Touching
	c.Touching = false
	others := !c.Sensor && cs.st.Shapes[c.A].Form.IsLevel() && cs.touchesLevel(c.A, c.B)
	c.Touching = began
	switch {
	case c.Sensor:
		cs.deps.Events.Visits.Add(cs.touch(c.A, c.B, began))
	case !others:
		cs.deps.Events.Touches.Add(cs.touch(c.A, c.B, began))
	}
}

// ReportCollided reports a touch for a pair that collided in the impact pass. If it still touches it becomes a contact.
// Otherwise the touch ends at once.
func (cs *Set) ReportCollided(a, b int32) {
	i := cs.between(a, b)
	if cs.st.Shapes[a].Form.IsLevel() {
		if cs.touchesLevel(a, b) {
			return
		}
		i = cs.levelContactAfterImpact(a, b)
	} else if i == None {
		var patch solver.Patch
		if p := cs.newPair(a, b); cs.update(&p, None, &patch) && patch.Gap < patch.Slop {
			i = cs.begin(&p, &patch, 0)
			cs.deps.Solver.Expire(i)
			cs.st.Broad.Renew(b) // which drops the pair
		}
	}
	if i == None {
		cs.deps.Events.Touches.Add(cs.touch(a, b, true))
		cs.deps.Events.Touches.Add(cs.touch(a, b, false))
		return
	}
	cs.noteBlow(i)
	if c := &cs.All[i]; !c.Touching {
		cs.deps.Solver.Touch(i)
		cs.reportFlip(c)
	}
}

// JoinTouches takes out the end and the new beginning of a touch that only passed from one plane of a level to another.
func (cs *Set) JoinTouches() {
	items, order := cs.deps.Events.Touches.Items, cs.scratch.indices[:0]
	for n := range items {
		if cs.st.Shapes[items[n].A.Index].Form.IsLevel() {
			order = append(order, int32(n))
		}
	}
	cs.scratch.indices = order
	if len(order) < 2 {
		return
	}
	slices.SortFunc(order, func(m, n int32) int {
		return cmp.Or(cmp.Compare(items[m].B.Index, items[n].B.Index), cmp.Compare(items[m].A.Index, items[n].A.Index), cmp.Compare(m, n))
	})
	for k := range order[1:] {
		if end, next := &items[order[k]], &items[order[k+1]]; !end.Began && *next == (event.Touch{A: end.A, B: end.B, Began: true}) {
			*end, *next = event.Touch{}, event.Touch{}
		}
	}
	cs.deps.Events.Touches.Items = slices.DeleteFunc(items, func(t event.Touch) bool { return t == event.Touch{} })
}
