//carom:derive

package vehicle

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// grain is the number of vehicles that a worker takes at a time: a few microseconds of work.
const grain = 8

// scratch is what the stages of one step hand to each other.
type scratch struct {
	awake   []stepState
	patches []patch // of all of them
	walls   []patch // in the same places
	looked  int     // awake bodies among which vehicles have been looked for
	fresh   int     // the first of them that has yet to find its ground
	relinks bool

	// The vehicles of the running tier. Those that push on dynamic ground may share it, so they take turns.
	apart, shared []int32
	h             float64 // s, of a substep
	first, warm   bool
}

// BeginStep forgets the last step.
func (vs *Set) BeginStep() {
	s := &vs.scratch
	s.awake, s.patches, s.looked, s.relinks = s.awake[:0], s.patches[:0], 0, false
}

// FindGround takes in the controls of the vehicles that have woken since it was last called, and casts their wheels.
// It may wake the bodies that they are on.
func (vs *Set) FindGround() {
	s, st := &vs.scratch, vs.deps.Store
	s.fresh = len(s.awake)
	for i := range vs.All {
		v := &vs.All[i]
		if b := &st.Bodies[v.Body]; int(b.AwakeAt) >= s.looked && b.Type == store.Dynamic && !b.Faulty {
			s.awake = append(s.awake, stepState{vehicle: int32(i), first: int32(len(s.patches))})
			s.patches = slices.Grow(s.patches, len(v.Wheels))[:len(s.patches)+len(v.Wheels)]
		}
	}
	s.looked, s.walls = len(st.Awake), slot.Grow(s.walls, int32(len(s.patches))-1)
	vs.loop.For(len(s.awake)-s.fresh, grain, (*Set).groundRange)
	for n := s.fresh; n < len(s.awake); n++ {
		vs.joinGround(&s.awake[n])
	}
	if s.relinks {
		s.relinks = false
		vs.relink()
	}
}

func (vs *Set) groundRange(from, to int) {
	s, st := &vs.scratch, vs.deps.Store
	for n := s.fresh + from; n < s.fresh+to; n++ {
		r := vs.run(int32(n))
		if w := weightOf(st, r.Body); w != r.setup.weight {
			r.tune(w)
		}
		r.steer(st.DT)
		r.findGround(vs.deps.Host)
		r.operate(st.DT)
	}
}

// joinGround puts a vehicle in one island with its dynamic ground, and takes both off the solver's shelves.
func (vs *Set) joinGround(r *stepState) {
	v, st := &vs.All[r.vehicle], vs.deps.Store
	vs.scratch.relinks = vs.scratch.relinks || r.changedGround
	vs.deps.Solver.Recall(v.Body)
	if tier := vs.Tier(v.Body); tier > 0 {
		effort := vs.deps.Islands.Effort(v.Body)
		effort.Finest = max(effort.Finest, tier) // so that the island is looked at
	}
	if r.leftDynamic {
		vs.deps.Islands.Fray(v.Body)
	}
	if !r.onDynamic {
		return
	}
	for ground := range vs.grounds(v) {
		if st.IsDynamic(ground) {
			vs.join(v.Body, ground)
		}
	}
	for i := range r.wallCount {
		if wall := &vs.scratch.walls[int(r.first)+i]; wall.dynamic {
			vs.join(v.Body, wall.body)
			vs.deps.Islands.Fray(v.Body) // that contact lasts for one step
		}
	}
}

// join wakes a dynamic body that a vehicle acts on, and has the two solved together.
func (vs *Set) join(chassis, body int32) {
	if !vs.deps.Store.Bodies[body].Awake() {
		vs.deps.Host.Wake(body)
	}
	vs.deps.Islands.Join(chassis, body)
	vs.deps.Solver.Recall(body)
}

// Tier returns the solver's lowest tier whose substeps are short enough for a vehicle on a body. It is 0 but for a toy.
func (vs *Set) Tier(body int32) (tier uint8) {
	if v := vs.Of(body); v != nil {
		st := vs.deps.Store
		longest, limit := float64(v.setup.beat*tuning.SubstepPerBeat), cmp.Or(st.SubstepLimit, math.MaxInt32)
		for tier < tuning.VehicleTiers && solver.Substep(st.DT, st.Substeps, int(tier)) > longest && st.Substeps<<(tier+1) <= limit {
			tier++
		}
	}
	return tier
}

// run returns all that is needed to work on the nth awake vehicle.
func (vs *Set) run(n int32) run {
	r := &vs.scratch.awake[n]
	v := &vs.All[r.vehicle]
	return run{v, r, vs.scratch.patches[r.first:][:len(v.Wheels)], vs.scratch.walls[r.first:][:len(v.Wheels)], &vs.deps.Store.Bodies[v.Body], vs.deps.Store, vs.deps.Solver, vs.scratch.h}
}

// BeginTier starts the step afresh for the vehicles of one of the solver's tiers, in substeps of h seconds.
func (vs *Set) BeginTier(tier int, h float64) {
	s := &vs.scratch
	s.apart, s.shared, s.h = s.apart[:0], s.shared[:0], h
	for n := range s.awake {
		switch r := &s.awake[n]; {
		case tier > 0 && !vs.deps.Host.InRunningTier(vs.All[r.vehicle].Body):
		case r.onDynamic:
			s.shared = append(s.shared, int32(n))
		default:
			s.apart = append(s.apart, int32(n))
		}
	}
}

// Substep applies the impulses of springs and tyres. Those of the last substep have been repeated, unless warm asks for that.
func (vs *Set) Substep(first, warm bool) {
	s := &vs.scratch
	s.first, s.warm = first, warm
	vs.loop.For(len(s.apart), grain, (*Set).substepRange)
	for _, n := range s.shared {
		r := vs.run(n)
		r.warmStart(first, warm)
	}
	for _, n := range s.shared {
		r := vs.run(n)
		r.substep()
	}
}

func (vs *Set) substepRange(from, to int) {
	s := &vs.scratch
	for _, n := range s.apart[from:to] {
		r := vs.run(n)
		r.warmStart(s.first, s.warm)
		r.substep()
	}
}

// Finish follows the solver. It keeps what the substeps did to each wheel, and keeps busy vehicles awake.
func (vs *Set) Finish() {
	for n := range vs.scratch.awake {
		r := vs.run(int32(n))
		if r.finish() {
			vs.deps.Host.Wake(r.Body)
		}
	}
}

// finish reports whether the vehicle must stay awake, however still its chassis is.
func (r *run) finish() (busy bool) {
	r.follow()
	busy, r.Righting = r.restless, 0
	if torque := r.righting / r.length; math.Abs(torque) < math.MaxFloat64 {
		r.Righting = torque
	}
	for i := range r.patches {
		p, w, m := &r.patches[i], &r.Wheels[i], &r.mounts[i]
		rate := 1 / r.length
		w.Compression, w.Rim, w.Speed = clamp(p.compression, -m.sag, m.travel), p.rim, p.speed
		w.Spring, w.Stop, w.Transfer = p.spring*rate, p.stop*rate, p.transfer*rate
		w.Force = Planar{p.impulse.Along * rate, p.impulse.Across * rate}
		w.Angle = math.Mod(w.Angle+p.rolled/m.radius, 2*math.Pi)
		w.Ground.Point = w.Ground.Point.Add(p.shift)
		if !w.isSound() || !w.Ground.Point.IsFinite() {
			*w = Wheel{Ground: Ground{Shape: w.Ground.Shape}}
		}
		busy = busy || math.Abs(w.Rim) > r.setup.crawl()
	}
	for i := range r.wallCount {
		// Asleep, it would not see a wall go that it rolls against.
		busy = busy || r.walls[i].stop > 0 && r.brake+r.Controls.Handbrake == 0
	}
	return busy
}
