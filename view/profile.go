package view

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/view/internal/wire"
)

const (
	// The slowest step is sought among this many, which leaves time to read it, and the mean is over the latest few.
	profileSteps, meanSteps = 600, 60
	// listedIslands is how many islands a profile names.
	listedIslands = 5
)

// samples are the latest steps of a world, oldest first.
type samples struct {
	world any
	steps []wire.Sample
}

// note adds a world's last step, if it is new. Its number cannot tell, as a rollback changes that, but its times can.
func (s *samples) note(world any, step wire.Sample) {
	if world != s.world {
		s.world, s.steps = world, nil
	}
	if step.Stages != s.last().Stages {
		s.steps = append(s.steps[max(len(s.steps)+1-profileSteps, 0):], step)
	}
}

func (s *samples) last() wire.Sample {
	if len(s.steps) == 0 {
		return wire.Sample{}
	}
	return s.steps[len(s.steps)-1]
}

func (s *samples) profile() *wire.Profile {
	p := &wire.Profile{Seen: len(s.steps), Costliest: []wire.Island{}}
	if p.Seen == 0 {
		return p
	}
	p.Slowest = slices.MaxFunc(s.steps, func(a, b wire.Sample) int { return cmp.Compare(total(a.Stages), total(b.Stages)) })
	latest := s.steps[max(p.Seen-meanSteps, 0):]
	for _, step := range latest {
		for i, spent := range step.Stages {
			p.Mean[i] += spent / wire.Number(len(latest))
		}
	}
	return p
}

func total(stages wire.Stages) (sum wire.Number) {
	for _, spent := range stages {
		sum += spent
	}
	return sum
}

// rankIsland puts an island in its place among the costliest, unless the solver has nothing to do for it.
func rankIsland(costliest []wire.Island, island wire.Island) []wire.Island {
	cost, at := island.Constraints*island.Substeps, len(costliest)
	for at > 0 && costliest[at-1].Constraints*costliest[at-1].Substeps < cost {
		at--
	}
	if cost == 0 || at == listedIslands {
		return costliest
	}
	return slices.Insert(costliest[:min(len(costliest), listedIslands-1)], at, island)
}
