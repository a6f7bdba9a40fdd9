//carom:derive

package impact

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// Flights are straight and joints move in arcs, so after a hard blow a rig would come apart before the step is over.
// A tug is the impulse that its joints give when they have opened by their play. It also stops what has reached a limit.

// NextTug returns when the first joint will have opened too far. That is the end of the step if none does.
func (r *Rig) NextTug() float64 {
	return r.holdsUntil(func(t *Tie) float64 { return t.usual })
}

// holdsUntil returns about the last time at which no tie is looser, by more than its play, than from says.
func (r *Rig) holdsUntil(from func(*Tie) float64) float64 {
	const refinements = 2
	now := r.Flights[0].Start
	span := r.end - now
	if r.holdsAt(r.end, from) {
		return r.end
	}
	for span = float64(span / 2); !r.holdsAt(now+span, from); span = float64(span / 2) {
		if span < r.end/tuning.MaxTugs {
			return now
		}
	}
	more := span
	for range refinements {
		if more = float64(more / 2); r.holdsAt(now+span+more, from) {
			span += more
		}
	}
	return now + span
}

func (r *Rig) holdsAt(time float64, from func(*Tie) float64) bool {
	r.poses = r.poses[:0]
	for i := range r.Flights {
		rotation, _ := r.Flights[i].turnedAt(time)
		r.poses = append(r.poses, geom3.Pose{Position: r.Flights[i].CenterAt(time), Rotation: rotation})
	}
	for i := range r.Ties {
		t := &r.Ties[i]
		if r.searched = r.bind(i, r.poses[t.A], r.poses[t.B], r.searched[:0]); looseness(r.searched) > from(t)+1 {
			return false
		}
	}
	return true
}

// Brace makes the velocities agree with the joints, and breaks those that cannot bear it.
func (r *Rig) Brace() {
	r.bindAll()
	for again := true; again; again = r.snapWorst() {
		for i := range r.bonds {
			r.bonds[i].Impulse = 0
		}
		r.project(false)
		r.noteLoads()
	}
	r.take(false)
}

// Tug is Brace that also bends the paths, so that the joints close again. It returns when the next tug is due.
// Bodies that whirl too fast for that stop short.
func (r *Rig) Tug() (next float64) {
	r.before = append(r.before[:0], r.Flights...)
	r.Brace()
	for i := range r.Ties {
		r.Ties[i].present = 0
	}
	for i := range r.bonds {
		t := &r.Ties[r.bonds[i].tie]
		t.present, r.bonds[i].Impulse = max(t.present, looseness(r.bonds[i:i+1])), 0
	}
	r.project(true)
	r.take(true)

	now := r.Flights[0].Start
	if next = r.holdsUntil(func(t *Tie) float64 { return t.present }); next == now {
		for i := range r.Flights {
			if f := &r.Flights[i]; f.InverseMass > 0 {
				f.Stop(r.end)
			}
		}
		return r.end
	}
	rate := 1 / max(next-now, r.end/tuning.MaxTugs)
	for i := range r.bonds {
		if b, t := &r.bonds[i], &r.Ties[r.bonds[i].tie]; t.present > t.usual {
			r.system.Rows[i].Bias += float64(b.stretch * rate * (1 - t.usual/t.present))
		}
	}
	r.system.Amend()
	r.take(true)
	return next
}

// project solves for the velocities, or paths, with which no bond opens any further.
func (r *Rig) project(paths bool) {
	r.stage(paths)
	for i := range r.bonds {
		if row := &r.system.Rows[i]; r.bonds[i].motor {
			row.Bias = -r.system.Speed(row) // it resists the tug, and drives only in the solver
		}
	}
	r.system.Solve()
}

func (r *Rig) take(paths bool) {
	for i := range r.Flights {
		*r.Flights[i].motion(paths) = r.solved(i)
	}
}
