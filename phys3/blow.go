//carom:derive

package phys3

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
)

// A blow is a contact that is about to strike. It becomes an Impact if the solver does stop it.
type blow struct {
	contact       int32
	point, normal geom3.Vec
	speed, time   float64
}

// writeContact hands the solver a manifold, and adds to blows if a point that bore no load is closing fast.
func (w *World) writeContact(i int32, patch *solver.Patch, blows *[]blow) {
	unloaded := w.solver.Write(i, patch)
	if unloaded == 0 {
		return
	}
	c := &w.contacts[i]
	a, b := &w.bodies[w.shapes[c.a].body], &w.bodies[w.shapes[c.b].body]
	first := blow{contact: i, normal: patch.Normal, time: unlimited}
	for k := range patch.Count {
		point := b.center.Add(patch.FromB).Add(patch.Points[k].OnA)
		speed, gap := a.velocityAt(point).Sub(b.velocityAt(point)).Dot(patch.Normal), most(patch.Points[k].Gap, 0)
		if unloaded&(1<<k) != 0 && speed > 0 && speed >= w.minImpactSpeed() && gap < first.time*speed {
			first.point, first.speed, first.time = point, speed, gap/speed
		}
	}
	if first.speed > 0 {
		*blows = append(*blows, first)
	}
}

func (w *World) minImpactSpeed() float64 { return w.def.MinImpactSpeed.Or(defaultMinImpactSpeed) }

func (w *World) reportBlows() {
	for i := range w.scratch.blows {
		blow := &w.scratch.blows[i]
		if !w.contactSlots.Used(blow.contact) {
			continue
		}
		if c, impulse := &w.contacts[blow.contact], w.solver.Impulse(blow.contact); impulse > 0 {
			part, cell := w.shapes[c.a].form.Name(c.part)
			w.events.impacts = append(w.events.impacts, Impact{
				A: w.shapeHandle(c.a), B: w.shapeHandle(c.b), Point: blow.point, Normal: blow.normal,
				Speed: blow.speed, Impulse: impulse, Time: least(blow.time, w.dt), Part: part, Cell: cell,
			})
		}
	}
}

// A timing is an impact's time and its place in the list. These are much lighter to sort than the impacts.
type timing struct {
	time  float64
	place int
}

// sortImpacts puts the step's impacts in order of time, and leaves those of one time as they are.
func (w *World) sortImpacts() {
	impacts, order := w.events.impacts, w.scratch.timings[:0]
	for i := range impacts {
		order = append(order, timing{impacts[i].Time, i})
	}
	slices.SortFunc(order, func(a, b timing) int {
		if a.time < b.time || a.time == b.time && a.place < b.place {
			return -1
		}
		return 1
	})
	for start := range order { // each cycle of the permutation in turn
		for at := start; order[at].place != at; {
			next := order[at].place
			order[at].place = at
			if next != start {
				impacts[at], impacts[next] = impacts[next], impacts[at]
				at = next
			}
		}
	}
	w.scratch.timings = order
}
