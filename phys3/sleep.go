//carom:derive

package phys3

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A restState says how an awake body ended a step.
type restState uint8

const (
	restless restState = iota
	ready              // dynamic, and would sleep if its island did
	driving            // kinematic, and moving
	stopped            // kinematic, and still
	faulty
)

// A rest follows a quiet body through the halves of the sleep window. Being slow is not enough: a ball
// on a gentle slope is slow as it sets off or turns round, so its mean velocity must hold steady too.
type rest struct {
	travel  solver.Velocity // in the present half
	mean    solver.Velocity // over the half before
	seconds float64         // into the present half
	halves  uint8           // finished, up to 1
	ready   bool
}

// judgeRest follows a body through a step in which its points moved by at most distance.
func (w *World) judgeRest(i int32, travel solver.Velocity, distance float64, loaded bool) restState {
	b := &w.bodies[i]
	switch {
	case b.kind == Kinematic && (b.steered || !b.still()):
		return driving
	case b.kind == Kinematic:
		return stopped
	case w.def.NoSleep:
		return restless
	}
	// Small things move quickly for their size, as a short pendulum does.
	quiet := float64(tuning.SleepSpeed * most(b.size, math.Sqrt(b.size)))
	limit := quiet * w.dt
	if !loaded && distance <= limit && !w.hasContacts(i) {
		limit *= tuning.AdriftShare
	}
	r := &w.rests[i]
	if distance > limit || b.noSleep || b.conveyors > 0 {
		if r.seconds > 0 || r.halves > 0 {
			*r = rest{}
		}
		return restless
	}

	r.travel = solver.Velocity{Linear: r.travel.Linear.Add(travel.Linear), Angular: space.Add(r.travel.Angular, travel.Angular)}
	r.seconds += w.dt
	if r.seconds >= tuning.SleepWindow/2 {
		mean := solver.Velocity{Linear: r.travel.Linear.Scale(1 / r.seconds), Angular: space.Scale(r.travel.Angular, 1/r.seconds)}
		change := mean.Linear.Dist(r.mean.Linear) + float64(space.Len(space.Sub(mean.Angular, r.mean.Angular))*b.reach)
		*r = rest{mean: mean, halves: 1, ready: r.halves > 0 && change <= quiet*tuning.SleepChange}
	}
	if r.ready {
		return ready
	}
	return restless
}

func (w *World) hasContacts(body int32) bool {
	for range w.solverContacts(body) {
		return true
	}
	return false
}

// fallAsleep puts to sleep the islands whose bodies are all ready, and kinematic bodies that have stopped.
func (w *World) fallAsleep() {
	candidates := w.scratch.indices[:0]
	for n, state := range w.scratch.states[:len(w.awake)] {
		if state == ready || state == stopped {
			candidates = append(candidates, w.awake[n])
		}
	}
	w.scratch.indices = candidates
	if len(candidates) == 0 {
		return
	}

	// A restless body keeps its whole island awake, so now and then see whether that has come apart.
	pause := int(math.Ceil(least(tuning.SleepWindow/2/w.dt, math.MaxInt32)))
	for _, i := range candidates {
		if w.bodies[i].kind == Dynamic {
			w.islands.Split(i, (*bodyGraph)(w), w.steps, pause)
		}
	}
	w.disturbIslands()
	for _, i := range candidates {
		switch b := &w.bodies[i]; {
		case b.kind == Kinematic:
			w.putToSleep(i)
		case b.awake() && w.islands.Calm(i, w.steps):
			for member := range w.islands.Members(i) {
				w.putToSleep(member)
			}
		}
	}
}

func (w *World) disturbIslands() {
	for n, i := range w.awake {
		switch state := w.scratch.states[n]; {
		case state == driving:
			for c := range w.solverContacts(i) {
				w.islands.Disturb(w.partner(c, i), w.steps)
			}
			w.eachJoint(i, (*World).disturbJoint)
		case state == restless || state == faulty && w.bodies[i].kind == Dynamic:
			w.islands.Disturb(i, w.steps)
		}
	}
}

// bodyGraph shows package island how a world's bodies are connected.
type bodyGraph World

func (g *bodyGraph) Neighbours(body int32, into []int32) []int32 {
	w := (*World)(g)
	for c := range w.solverContacts(body) {
		if other := w.partner(c, body); w.bodies[other].kind == Dynamic {
			into = append(into, other)
		}
	}
	for end := range w.joints.of.All(body) {
		if other := w.joints.other(end); w.joints.all[end/2].engaged && w.bodies[other].kind == Dynamic {
			into = append(into, other)
		}
	}
	return into
}

func (w *World) putToSleep(i int32) {
	b := &w.bodies[i]
	b.velocity, b.spin, b.pull = geom3.Vec{}, space.Still(), geom3.Vec{}
	w.unlist(i)
	w.events.slept = append(w.events.slept, w.bodyHandle(i).handle)
	if b.kind == Dynamic {
		for c := range w.solverContacts(i) {
			w.solver.Park(c)
		}
		w.eachJoint(i, (*World).parkJoint)
	}
}
