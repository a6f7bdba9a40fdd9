//carom:derive

package impact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// Sweeps are straight and joints move in arcs, so after a hard impact an articulation would come apart within the
// step. A projection is the impulse that its joints apply once they have opened by their play. It also stops what has
// reached a limit.

// NextProjection returns when the first joint will have opened too far. That is the end of the step if none does.
func (r *Articulation) NextProjection() float64 {
	return r.holdsUntil(func(t *Joint) float64 { return t.usual })
}

// holdsUntil returns about the last time at which no joint is looser, by more than its play, than from says.
func (r *Articulation) holdsUntil(from func(*Joint) float64) float64 {
	const refinements = 2
	now := r.Sweeps[0].Start
	span := r.end - now
	if r.holdsAt(r.end, from) {
		return r.end
	}
	for span = float64(span / 2); !r.holdsAt(now+span, from); span = float64(span / 2) {
		if span < r.end/tuning.MaxProjections {
			return now
		}
	}
	more := span
	for range refinements {
		more = float64(more / 2)
		if r.holdsAt(now+span+more, from) {
			span += more
		}
	}
	return now + span
}

func (r *Articulation) holdsAt(time float64, from func(*Joint) float64) bool {
	r.poses = r.poses[:0]
	for i := range r.Sweeps {
		rotation, _ := r.Sweeps[i].turnedAt(time)
		r.poses = append(r.poses, geom3.Pose{Position: r.Sweeps[i].CenterAt(time), Rotation: rotation})
	}
	for i := range r.Joints {
		t := &r.Joints[i]
		r.searched = r.appendRows(i, func(body int32) geom3.Pose { return r.poses[body] }, r.searched[:0])
		if looseness(r.searched) > from(t)+1 {
			return false
		}
	}
	return true
}

// ProjectVelocities makes the velocities agree with the joints, and breaks those that cannot bear it.
func (r *Articulation) ProjectVelocities() {
	r.buildRows()
	for again := true; again; again = r.breakWorst() {
		for i := range r.rows {
			r.rows[i].Impulse = 0
		}
		r.solve(false)
		r.noteLoads()
	}
	r.take(false)
}

// Project is ProjectVelocities that also bends the paths, so that the joints close again. It returns when the next
// projection is due. That is now if the bodies spin too fast for any.
func (r *Articulation) Project() (next float64) {
	r.before = append(r.before[:0], r.Sweeps...)
	r.ProjectVelocities()
	for i := range r.Joints {
		r.Joints[i].present = 0
	}
	for i := range r.rows {
		t := &r.Joints[r.rows[i].joint]
		t.present, r.rows[i].Impulse = max(t.present, looseness(r.rows[i:i+1])), 0
	}
	r.solve(true)
	r.take(true)

	now := r.Sweeps[0].Start
	next = r.holdsUntil(func(t *Joint) float64 { return t.present })
	if next == now {
		return now
	}
	rate := 1 / max(next-now, r.end/tuning.MaxProjections)
	for i := range r.rows {
		if b, t := &r.rows[i], &r.Joints[r.rows[i].joint]; t.present > t.usual {
			r.system.Rows[i].Bias += float64(b.stretch * rate * (1 - t.usual/t.present))
		}
	}
	r.system.Amend()
	r.take(true)
	return next
}

// solve solves for the velocities, or paths, with which no row's error grows.
func (r *Articulation) solve(paths bool) {
	r.stage(paths)
	for i := range r.rows {
		if row := &r.system.Rows[i]; r.rows[i].motor {
			row.Bias = -r.system.Speed(row) // it resists the projection, and drives only in the solver
		}
	}
	r.system.Solve()
}

func (r *Articulation) take(paths bool) {
	for i := range r.Sweeps {
		*r.Sweeps[i].motion(paths) = r.solved(i)
	}
}
