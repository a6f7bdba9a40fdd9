package island

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/internal/tuning"
)

const (
	tick   = 1.0 / 64 // s; exact as a float
	plenty = 1e9      // of room, or as a limit
	below  = 1 - 1e-6
	above  = 1 + 1e-6
)

// strainOf returns that of constraints which all have one error, and slide alike.
func strainOf(count int32, each, slip float32) *Strain {
	return &Strain{Count: count, Squares: float32(count) * each * each, Slip: float32(count) * slip}
}

func expectNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-6*want) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestTheErrorThatIsAllowedFollowsTheNumberOfConstraints(t *testing.T) {
	for count, allowed := range map[int32]float64{
		1: 1, 9: 1, 10: 1, // from here on they share StackError
		11:     tuning.LeastError + tuning.StackError/11.0,
		100:    tuning.LeastError + tuning.StackError/100.0,
		100000: tuning.LeastError + tuning.StackError/100000.0,
	} {
		allowed += float64(count) / tuning.StandingConstraints
		var e Effort
		expectNear(t, "the excess", e.Excess(strainOf(count, 2, 0), tick), 2/allowed)
	}
}

func TestTheErrorIsARootMeanSquare(t *testing.T) {
	var e Effort
	expectNear(t, "the excess of one error of 2 among four", e.Excess(&Strain{Count: 4, Squares: 4}, tick), e.Excess(strainOf(4, 1, 0), tick))
}

func TestFlowFollowsSlipUpToOneToleranceAStep(t *testing.T) {
	for _, c := range []struct {
		before, slip float32
		dt, want     float64
	}{
		{0, 0, tuning.SleepWindow, 0},
		{0, 0.9, tuning.SleepWindow, 0.9},
		{0, 1.1, tuning.SleepWindow, 1},
		{0, 1, 0.9 * tuning.SleepWindow, 0.9},
		{0, 1, 1.1 * tuning.SleepWindow, 1},
		{1, 0, 0.25 * tuning.SleepWindow, 0.75},
	} {
		e := Effort{Flow: c.before}
		e.Excess(strainOf(8, 1, c.slip), c.dt)
		expectNear(t, "the flow", float64(e.Flow), c.want)
	}
}

func TestAFlowingIslandIsAllowedMore(t *testing.T) {
	const count = 1000
	standing, flowing := Effort{}, Effort{Flow: 1}
	more := 1/flowing.Excess(strainOf(count, 1, 1), tick) - 1/standing.Excess(strainOf(count, 1, 0), tick)
	expectNear(t, "the further allowance", more, count/tuning.FlowingConstraints)
}

// A review is the arguments of Review, and what should come of them.
type review struct {
	before              Effort
	count               int32
	excess, room, limit float64
	blown               bool
	verdict             Verdict
	tier                uint8
}

func (r review) check(t *testing.T, name string) Effort {
	t.Helper()
	e := r.before
	if verdict := e.Review(&Strain{Count: max(r.count, 1)}, r.excess, r.room, r.limit, r.blown, tick); verdict != r.verdict || e.Tier != r.tier {
		t.Errorf("%s: verdict %d and tier %d, want %d and %d", name, verdict, e.Tier, r.verdict, r.tier)
	}
	return e
}

func TestAnIslandGoesAsMuchFinerAsItNeedsAndMay(t *testing.T) {
	const large = tuning.LimitConstraints
	for name, r := range map[string]review{
		"no excess":             {excess: 1, room: plenty, limit: plenty},
		"the least excess":      {excess: above, room: plenty, limit: plenty, verdict: Finer, tier: 1},
		"all that a tier mends": {excess: 4, room: plenty, limit: plenty, verdict: Finer, tier: 1},
		"more than that":        {excess: 4 * above, room: plenty, limit: plenty, verdict: Finer, tier: 2},
		"from a finer tier":     {before: Effort{Tier: 3}, excess: 2, room: plenty, limit: plenty, verdict: Finer, tier: 4},
		"an excess of NaN":      {excess: math.NaN(), room: plenty, limit: plenty},

		"no room for a tier": {excess: 100, room: 4 * below, limit: plenty},
		"room for one":       {excess: 100, room: 4, limit: plenty, verdict: Finer, tier: 1},
		"no room for two":    {excess: 100, room: 16 * below, limit: plenty, verdict: Finer, tier: 1},
		"room for two":       {excess: 100, room: 16, limit: plenty, verdict: Finer, tier: 2},

		"a limit below tier 0":   {excess: 1e6, room: plenty, limit: 0.25},
		"a limit below tier 1":   {excess: 1e6, room: plenty, limit: 2 * below},
		"a limit at tier 1":      {excess: 1e6, room: plenty, limit: 2, verdict: Finer, tier: 1},
		"at the limit already":   {before: Effort{Tier: 3}, excess: 1e6, room: plenty, limit: 8, tier: 3},
		"an infinite excess":     {excess: math.Inf(1), room: math.Inf(1), limit: 4096, verdict: Finer, tier: 12},
		"not yet large":          {count: large, excess: 1e6, room: plenty, limit: 8, verdict: Finer, tier: 3},
		"just large":             {count: large + 1, excess: 1e6, room: plenty, limit: 8, verdict: Finer, tier: 2},
		"twice as large":         {count: 2 * large, excess: 1e6, room: plenty, limit: 8, verdict: Finer, tier: 2},
		"over twice as large":    {count: 2*large + 1, excess: 1e6, room: plenty, limit: 8, verdict: Finer, tier: 1},
		"grown beyond its limit": {before: Effort{Tier: 3}, count: large + 1, excess: 2, room: plenty, limit: 8, tier: 2},

		"still jammed":     {before: Effort{Jammed: tick * above}, excess: 2, room: plenty, limit: plenty},
		"jammed no longer": {before: Effort{Jammed: tick}, excess: 2, room: plenty, limit: plenty, verdict: Finer, tier: 1},
	} {
		r.check(t, name)
	}
}

func TestOnlyAnIslandThatIsBlownOrJammedInAFinerTierFallsBack(t *testing.T) {
	finer := Effort{Tier: 2}
	for name, c := range map[string]struct {
		review
		jammed float32
	}{
		"jammed":           {review{before: finer, excess: above, room: below / 16, verdict: Coarse}, tuning.JammedSeconds},
		"mildly jammed":    {review{before: finer, excess: above, room: 1.0 / 16, tier: 1}, tuning.JammedSeconds},
		"barely jammed":    {review{before: finer, excess: above, room: below, tier: 1}, tuning.JammedSeconds},
		"just enough room": {review{before: finer, excess: above, room: 1, tier: 2}, 0},
		"no excess":        {review{before: finer, excess: 1, room: 0, tier: 2}, 0},
		"blown":            {review{before: finer, excess: 0.5, blown: true, verdict: Coarse}, 0},
		"both":             {review{before: finer, excess: 2, blown: true, verdict: Coarse}, tuning.JammedSeconds},
		"jammed in tier 0": {review{excess: 2, room: below}, 0},
		"blown in tier 0":  {review{excess: 2, blown: true, verdict: Coarse}, 0},
	} {
		c.limit = plenty
		if e := c.check(t, name); e.Jammed != c.jammed {
			t.Errorf("%s: it stays coarse for %v s, want %v", name, e.Jammed, c.jammed)
		}
	}
}

func TestALargerIslandIsCalmAtAHigherExcess(t *testing.T) {
	const large = tuning.LimitConstraints
	for count, edge := range map[int32]float64{1: 0.05, large / 4: 0.05, large / 2: 0.1, large: 0.2, 4 * large: 0.2} {
		r := review{before: Effort{Tier: 2, Calm: tuning.CalmSeconds}, count: count, limit: plenty}
		r.excess, r.tier = edge*below, 1
		r.check(t, "below the edge")
		r.excess, r.tier = edge, 2
		if e := r.check(t, "at the edge"); e.Calm != 0 {
			t.Errorf("%d constraints at an excess of %v have been calm for %v s", count, edge, e.Calm)
		}
	}
}

func TestACalmIslandComesDownATierAtATime(t *testing.T) {
	const due = tuning.CalmSeconds - tick
	review{before: Effort{Tier: 2, Calm: due * below}, limit: plenty, tier: 2}.check(t, "too soon")
	review{before: Effort{Calm: due * above}, limit: plenty}.check(t, "in tier 0")
	e := review{before: Effort{Tier: 2, Calm: due * above}, limit: plenty, tier: 1}.check(t, "in time")
	review{before: e, limit: plenty, tier: 1}.check(t, "in the step after")
}

func TestJoinedIslandsTakeTheEffortOfTheLargerAndTheFinestOfBoth(t *testing.T) {
	var s Set
	for body := range int32(3) {
		s.Add(body)
	}
	s.Join(0, 1)
	*s.Effort(0), *s.Effort(2) = Effort{Tier: 1, Finest: 1}, Effort{Tier: 5, Finest: 5}
	s.Join(2, 0)
	if got, want := *s.Effort(2), (Effort{Tier: 1, Finest: 5}); got != want {
		t.Errorf("the effort is %+v, want %+v", got, want)
	}
}
