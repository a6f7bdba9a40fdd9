//carom:derive

package sim

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/joint"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/slot"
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
	rattle  float64         // m: its longest move in a step of the present half, if that was too long for a quiet body
	mayMove float64         // m in a step, as it has rattled lately
	halves  uint8           // finished, up to 1
	ready   bool
}

// reserveRests is due whenever the store has more bodies.
func (s *Sim) reserveRests() {
	if !s.NoSleep {
		s.rests = slot.Grow(s.rests, int32(len(s.Bodies))-1)
	}
}

// restartRest starts a body's sleep window afresh.
func (s *Sim) restartRest(i int32) {
	if !s.NoSleep {
		s.rests[i] = rest{}
	}
}

// updateRest follows a body through a step in which its points moved by at most distance.
func (s *Sim) updateRest(i int32, distance float64, loaded bool) restState {
	b := &s.Bodies[i]
	switch {
	case b.Type == store.Kinematic && (b.Steered || !b.Still()):
		return driving
	case b.Type == store.Kinematic:
		return stopped
	case s.NoSleep:
		return restless
	}
	// Small things move quickly for their size, as a short pendulum does.
	quiet := float64(tuning.SleepSpeed * fmath.Max(b.Size, math.Sqrt(b.Size)))
	limit := quiet * s.DT
	if !loaded && distance <= limit && !s.Contacts.Holds(i) && !s.Water.Holds(b) {
		limit *= tuning.AdriftShare
	}
	r, m := &s.rests[i], &s.Motions[i]
	if distance > fmath.Max(limit, r.mayMove) || b.NoSleep || b.Conveyors > 0 {
		*r = rest{}
		if loaded && b.CoreReach > 0 && distance < quiet*2*tuning.SleepWindow && s.Joints.Of.Len(i) == 0 {
			r.mayMove = distance + distance
		}
		return restless
	}
	r.travel = solver.Velocity{Linear: r.travel.Linear.Add(m.Travel), Angular: space.Add(r.travel.Angular, m.Turn)}
	r.seconds += s.DT
	// A few points stand in for a round face, so a loaded coin can rock between them from step to step. It gets nowhere.
	if distance > limit {
		r.rattle = fmath.Max(r.rattle, distance)
	}
	if r.rattle > 0 && r.travel.Linear.Len()+float64(space.Len(r.travel.Angular)*b.Reach) > float64(3*r.rattle)+float64(quiet*r.seconds) {
		*r = rest{}
		return restless
	}
	if r.seconds >= tuning.SleepWindow/2 {
		mean := solver.Velocity{Linear: r.travel.Linear.Scale(1 / r.seconds), Angular: space.Scale(r.travel.Angular, 1/r.seconds)}
		change := mean.Linear.Dist(r.mean.Linear) + float64(space.Len(space.Sub(mean.Angular, r.mean.Angular))*b.Reach)
		*r = rest{mean: mean, halves: 1, mayMove: r.rattle + r.rattle, ready: r.halves > 0 && change <= float64(quiet*tuning.SleepChange)+float64(6*r.rattle/r.seconds)}
	}
	if r.ready {
		return ready
	}
	return restless
}

// fallAsleep puts to sleep the islands whose bodies are all ready, and kinematic bodies that have stopped.
func (s *Sim) fallAsleep() {
	candidates := s.scratch.indices[:0]
	for n, state := range s.scratch.states[:len(s.Awake)] {
		if state == ready || state == stopped {
			candidates = append(candidates, s.Awake[n])
		}
	}
	s.scratch.indices = candidates
	if len(candidates) == 0 {
		return
	}
	// A restless body keeps its whole island awake, so now and then see whether that has come apart.
	pause := s.splitPause()
	for _, i := range candidates {
		if s.IsDynamic(i) {
			s.islands.Split(i, (*bodyGraph)(s), s.Steps, pause)
		}
	}
	s.disturbIslands()
	for _, i := range candidates {
		switch b := &s.Bodies[i]; {
		case b.Type == store.Kinematic:
			s.putToSleep(i)
		case b.Awake() && s.islands.Calm(i, s.Steps):
			for member := range s.islands.Members(i) {
				s.putToSleep(member)
			}
		}
	}
}

// splitPause returns the least number of steps between two searches for the pieces of an island.
func (s *Sim) splitPause() int {
	return int(math.Ceil(fmath.Min(tuning.SleepWindow/2/s.DT, math.MaxInt32)))
}

func (s *Sim) disturbIslands() {
	for n, i := range s.Awake {
		switch state := s.scratch.states[n]; {
		case state == driving:
			for c := range s.Contacts.OfBody(i) {
				s.islands.Disturb(s.Contacts.Partner(c, i), s.Steps)
			}
			s.Joints.Each(i, (*joint.Set).Disturb)
		case state == restless || state == faulty && s.IsDynamic(i):
			s.islands.Disturb(i, s.Steps)
		}
	}
}

// bodyGraph shows package island how a world's bodies are connected.
type bodyGraph Sim

func (g *bodyGraph) Neighbours(body int32, into []int32) []int32 {
	for c := range g.Contacts.OfBody(body) {
		if other := g.Contacts.Partner(c, body); g.IsDynamic(other) {
			into = append(into, other)
		}
	}
	for end := range g.Joints.Of.All(body) {
		if other := g.Joints.Other(end); g.Joints.All[end/2].Engaged && g.IsDynamic(other) {
			into = append(into, other)
		}
	}
	return g.Vehicles.Neighbours(body, into)
}

func (s *Sim) putToSleep(i int32) {
	b := &s.Bodies[i]
	b.Velocity, b.Spin, b.Acceleration = geom3.Vec{}, space.Still(), geom3.Vec{}
	s.RemoveAwake(i)
	s.Solver.Clear(i)
	s.Events.Slept = append(s.Events.Slept, s.BodySlots.Handle(i))
	if b.Type == store.Dynamic {
		for c := range s.Contacts.OfBody(i) {
			s.Solver.Park(c)
		}
		s.Joints.Each(i, (*joint.Set).Park)
	}
}
