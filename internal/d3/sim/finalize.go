//carom:derive

package sim

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// finalizeBodies gives the awake bodies their new poses and velocities.
func (s *Sim) finalizeBodies() {
	s.scratch.states = slices.Grow(s.scratch.states[:0], len(s.Awake))[:len(s.Awake)]
	s.scratch.outgrown.Reset(len(s.Awake), store.BodyGrain)
	s.loop.For(len(s.Awake), store.BodyGrain, (*Sim).finalizeRange)
	s.moveBoxes()
}

func (s *Sim) finalizeRange(from, to int) {
	dt, heaps := s.DT, s.Broad.HasBuried()
	for n := from; n < to; n++ {
		s.PrefetchAwake(n)
		i := s.Awake[n]
		b, m := &s.Bodies[i], &s.Motions[i]
		b.BeginMove(s.Steps)
		expectedTurn := space.Scale(b.Spin, dt)
		// The solver's float32 serves bodies that constraints hold. The others move in float64, in closed form.
		loaded := b.Type == store.Dynamic && s.Solver.Loaded(n)
		if loaded {
			velocity, spin := s.Solver.Velocity(i)
			if heaps && s.Contacts.Engulfed(i) {
				velocity, spin = s.calmed(i, velocity, spin)
			}
			// Speed that a held body lost must stay lost after a bounce. What it gained, as on a slope, came steadily.
			m.Gained = velocity.Sub(b.Velocity)
			m.Steady = velocity.LenSq() > b.Velocity.LenSq() && m.Gained.LenSq() <= float64(b.Acceleration.LenSq()*float64(dt*dt)) &&
				turnsEvenly(b, spin, dt)
			m.Travel, m.Turn = s.Solver.Travel(i)
			b.Velocity, b.Spin = velocity, spin
		} else {
			m.Travel, m.Turn, m.Gained = b.Coast(dt)
			m.Steady = true
		}
		m.Step, m.Spin = s.Steps, b.Spin
		b.Force, b.Torque = geom3.Vec{}, space.Still()
		distance, turn := m.Travel.Len(), space.Len(m.Turn)
		if !(distance+turn+b.Velocity.LenSq()+space.Dot(b.Spin, b.Spin) <= maxSpeedSum*maxSpeedSum) {
			b.Faulty = true
		}
		if !b.Faulty {
			b.Advance(m.Travel, m.Turn, dt)
		}
		if b.Faulty {
			s.scratch.states[n] = faulty
			continue
		}
		bound, swing := &s.Bounds[i], float64(turn*b.CoreReach)
		expected := bound.Move
		bound.Travel, bound.Swung, bound.Move, bound.Stray = bound.Travel.Add(m.Travel), bound.Swung+swing, m.Travel, 0
		if m.Steady {
			bound.Stray = float64(m.Gained.Len() * dt / 8)
		}
		if b.Compound {
			s.scratch.states[n] = s.updateRest(i, fmath.Max(s.finalizeParts(i, m.Travel, m.Turn, bound.Stray, from), distance), loaded)
			continue
		}
		b.Room -= distance + swing
		// Tumbling changes the axis of a turn, which moves points by the square of its angle.
		if b.Room < 0 && m.Travel.Dist(expected)+float64((space.Len(space.Sub(m.Turn, expectedTurn))+float64(turn*turn))*b.CoreReach)+bound.Stray > b.Leeway {
			s.fitBody(i, m.Travel.Neg(), space.Scale(m.Turn, -1), from)
		}
		s.scratch.states[n] = s.updateRest(i, distance+float64(turn*b.Reach), loaded)
	}
}

// turnsEvenly reports whether a body's spin changed too little in a step to show. A sweep turns at one rate, so on a
// parabola a body that tips over would dip into what it pivots on, and the impact pass would stop it there in every step.
func turnsEvenly(b *store.Body, spin geom3.Angular, dt float64) bool {
	change, arm, most := space.Sub(spin, b.Spin), b.CoreReach*dt/8, b.Size*tuning.CreepPerSize
	return space.Dot(change, change)*arm*arm <= most*most
}

// finalizeHitBodies puts the bodies that the impact pass hit where their last sweeps end.
func (s *Sim) finalizeHitBodies() {
	for i, end := range s.Pass.Hit {
		b := &s.Bodies[i]
		if !b.Awake() {
			s.Wake(i)
		}
		if b.MovedIn != s.Steps {
			b.BeginMove(s.Steps)
		}
		for len(s.scratch.states) < len(s.Awake) {
			s.scratch.states = append(s.scratch.states, restless)
		}
		if !(end.Velocity.Linear.Len()+space.Len(end.Velocity.Angular) <= maxSpeedSum) || !store.InRange(end.Center) || !end.Rotation.IsFinite() {
			b.Faulty, s.scratch.states[b.AwakeAt] = true, faulty
			continue
		}
		shift, turn := end.Center.Sub(b.Center), space.Still()
		if b.CoreReach > 0 {
			turn = end.Rotation.Mul(b.Pose.Rotation.Inverse()).Angular()
		}
		bound, swing := &s.Bounds[i], float64(space.Len(turn)*b.CoreReach)
		bound.Travel, bound.Swung, b.Room = bound.Travel.Add(shift), bound.Swung+swing, math.Inf(-1)
		if shift.Len()+swing+float64(end.Velocity.Linear.Len()*s.DT) > float64(float64(b.Size*tuning.SleepSpeed)*s.DT) {
			s.restartRest(i)
			s.scratch.states[b.AwakeAt] = restless
		}
		b.Place(end.Center, end.Rotation)
		if b.Compound {
			s.shiftParts(i, shift, turn)
		}
		b.Velocity, b.Spin = end.Velocity.Linear, end.Velocity.Angular
		s.Contacts.Expire(i)
		if s.Motions[i].ZonedIn == s.Steps {
			s.islands.Effort(i).Energy = 0 // a zone took what it lacks, so its springs have none of that to give back
		}
	}
}

// reportMoves lists the bodies that moved, and those that could not.
func (s *Sim) reportMoves() {
	for n, i := range s.Awake {
		if s.scratch.states[n] == faulty {
			s.Events.Faults = append(s.Events.Faults, s.BodySlots.Handle(i))
		} else {
			s.Events.Moved = append(s.Events.Moved, s.BodySlots.Handle(i))
		}
	}
}

// disableFaulty sets aside the bodies that left the range of numbers.
func (s *Sim) disableFaulty() {
	for _, h := range s.Events.Faults {
		s.leavePlay(h.Index)
		b := &s.Bodies[h.Index]
		b.Faulty, b.Disabled, b.Steered, b.Velocity, b.Spin = false, true, false, geom3.Vec{}, space.Still()
	}
}
