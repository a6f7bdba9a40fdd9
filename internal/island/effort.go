package island

import (
	"math"

	"github.com/carom-physics/carom/internal/tuning"
)

// An Effort says how finely an island is solved.
type Effort struct {
	Tier   uint8   // its substeps are to be doubled so many times
	Finest uint8   // the highest tier that any of its constraints is in now
	Flow   float32 // from 0 to 1: the slops by which its contacts have lately slid in a step
	Energy float64 // J: the most kinetic energy that it has lately had
	Calm   float32 // s for which fewer substeps would have done
	Jammed float32 // s for which it takes no more, as they only strained it
}

// A Strain sums up how hard an island's constraints were loaded in a step.
type Strain struct {
	Squares float32 // of their errors, in tolerances: see package tuning
	Slip    float32 // tolerances by which they slid
	Energy  float32 // J in their springs
	Count   int32
	Body    int32 // one of their dynamic bodies
}

// Excess takes in the strain of a step of dt seconds, and returns the island's error over what it is allowed. Half the substeps would give four times as much.
//
// Sag adds up along a stack, and a tall one buckles, so more constraints must each sag less. But substeps cost a large
// island more, so it is allowed more again, and far more if it flows, as that hides overlap.
func (e *Effort) Excess(s *Strain, dt float64) float64 {
	count := float64(s.Count)
	e.Flow += float32((min(float64(s.Slip)/count, 1) - float64(e.Flow)) * min(dt/tuning.SleepWindow, 1))
	cheap := 1/tuning.StandingConstraints + float64(float64(e.Flow)/tuning.FlowingConstraints)
	allowed := min(1, tuning.LeastError+tuning.StackError/count) + float64(count*cheap)
	return math.Sqrt(float64(s.Squares)/count) / allowed
}

// A Verdict says whether an island must take its step again.
type Verdict uint8

// The verdicts.
const (
	Sound  Verdict = iota
	Finer          // again, in its new tier
	Coarse         // again, with the substeps of tier 0 and no warm start
)

// Review follows a step of dt seconds. An island that is not large may take limit times the substeps of tier 0.
// Room is the energy that it could put in its springs over what is in them, and matters only if the excess is above 1.
// Blown says that the step gave it energy from nowhere.
func (e *Effort) Review(s *Strain, excess, room, limit float64, blown bool, dt float32) Verdict {
	large := float64(s.Count) / tuning.LimitConstraints
	solved, most := e.Tier, limit/max(large, 1)
	// Going down makes an island bounce a little, so a cheap one waits for less.
	calmExcess := tuning.CalmExcess * min(max(large, 0.25), 1)
	e.Calm, e.Jammed = e.Calm+dt, max(e.Jammed-dt, 0)
	if excess >= calmExcess {
		e.Calm = 0
	}
	// Where constraints contradict each other, each tier puts four times the energy in their springs.
	jammed := solved > 0 && excess > 1 && room < 1
	if jammed {
		e.Tier, e.Jammed = e.Tier-1, tuning.JammedSeconds
	}
	// A mild jam costs only that tier, as tier 0 would let the heavy sink into the light and jam for good.
	if blown || jammed && room < 1.0/16 {
		e.Tier = 0
		return Coarse
	}
	for ; excess > 1 && room >= 4 && e.Jammed == 0 && float64(int(2)<<e.Tier) <= most; excess, room = excess/4, room/4 {
		e.Tier++
	}
	if e.Tier > solved {
		return Finer
	}
	if e.Tier > 0 && (e.Calm >= tuning.CalmSeconds || float64(int(1)<<e.Tier) > most) {
		e.Tier, e.Calm = e.Tier-1, 0
	}
	return Sound
}
