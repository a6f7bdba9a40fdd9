//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/colour"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/slot"
)

// A Refinement solves some whole islands of a solver in more substeps than the rest. It works on copies, and
// then overwrites what that solver found for them, which so needs to know nothing of it.
type Refinement struct {
	main, fine *Solver
	finer      int     // substeps for each of main's
	rowOf      []int32 // by row of main; zero for none
	members    []member
}

// A member is a body of a refinement. Its row there is one more than its place in the list.
type member struct {
	row int32
	nth int // as main launched it
}

// Refinement returns an empty refinement that takes finer substeps for each of the solver's.
func (s *Solver) Refinement(finer int) *Refinement {
	return &Refinement{main: s, fine: New(s.kernels, s.loop.Pool), finer: finer}
}

// Has reports whether the body with this row has been launched.
func (r *Refinement) Has(row int32) bool { return int(row) < len(r.rowOf) && r.rowOf[row] != 0 }

// PrepareBody enters a body that main has as its nth. Its gains and damping are those of a finer substep.
func (r *Refinement) PrepareBody(n int, row int32, b *Body) {
	r.members = append(r.members, member{row, n})
	own := int32(len(r.members))
	r.rowOf = slot.Grow(r.rowOf, row)
	r.rowOf[row] = own
	r.fine.Clear(own)
	r.fine.Reserve(len(r.members))
	r.fine.PrepareBody(len(r.members)-1, own, b)
}

// Add enters a contact. Those of its bodies that move must have been launched.
func (r *Refinement) Add(id int32) {
	e := &r.main.entries[id]
	g := &r.fine.groups[e.group]
	lane := int32(len(g.ids))
	g.ids = append(g.ids, id)
	g.contacts, g.prepared = slot.Grow(g.contacts, lane/simd.Lanes), slot.Grow(g.prepared, lane/simd.Lanes)
	g.copyLane(lane, &r.main.groups[e.group], e.lane)
	c, l := g.at(lane)
	c.A[l], c.B[l] = r.index(c.A[l]), r.index(c.B[l])
}

func (r *Refinement) index(inMain uint32) uint32 {
	if row := int32(inMain &^ simd.Writable); r.Has(row) {
		return uint32(r.rowOf[row]) | inMain&simd.Writable
	}
	return 0
}

// Solve runs the step. It must come before main's.
func (r *Refinement) Solve(dt float64, substeps int) {
	if len(r.members) > 0 {
		r.fine.lastLength, r.fine.springLength = r.main.lastLength, r.main.springLength/float32(r.finer)
		r.fine.Solve(len(r.members), dt, substeps*r.finer)
	}
}

// Finish hands the results to main, once that has run its step, and leaves the refinement empty.
func (r *Refinement) Finish() {
	for n, m := range r.members {
		r.rowOf[m.row] = 0
		r.main.velocities[m.row], r.main.travels[m.row] = r.fine.velocities[n+1], r.fine.travels[n+1]
		batch, l, v := &r.main.bodies[m.nth/simd.Lanes], uint(m.nth)%simd.Lanes, r.main.Velocity(m.row)
		batch.Free.Linear.set(l, v.Linear)
		batch.Free.Angular.set(l, v.Angular)
		batch.Load[l] = 0
		if r.fine.Loaded(n) {
			batch.Load[l] = 1
		}
	}
	r.members = r.members[:0]

	for i := range colour.Overflow + 1 {
		g, home := &r.fine.groups[i], &r.main.groups[i]
		for lane, id := range g.ids {
			from, f := g.at(int32(lane))
			at := r.main.entries[id].lane
			to, t := home.at(at)
			to.takeImpulses(t, from, f, float32(r.finer))
			home.prepared[at/simd.Lanes].Total[t] = g.prepared[lane/simd.Lanes].Total[f]
		}
		clear(g.contacts)
		g.ids, g.contacts = g.ids[:0], g.contacts[:0]
	}
}

func (c *contactLanes) takeImpulses(l uint, from *contactLanes, f uint, scale float32) {
	for i := range c.Points {
		c.Points[i].Impulse[l] = from.Points[i].Impulse[f] * scale
	}
	c.Tangent.take(l, &from.Tangent, f, scale)
}
