//carom:derive

package particle

import "github.com/carom-physics/carom/internal/simd"

// A fieldPass runs one of a source's kernels on some particles.
type fieldPass func(f *Integrator, s *source, particles []particleLanes, samples []sampleLanes, lanes, level int)

// inRegion runs a pass on the particles whose samples are in the source's region. The kernels know no shapes,
// so each batch with any such particle goes through whole, and the others get back what they had.
func (f *Integrator) inRegion(pass fieldPass, s *source, particles []particleLanes, samples []sampleLanes, lanes, level int) {
	if s.bounded == nil {
		pass(f, s, particles, samples, lanes, level)
		return
	}
	for batch := range simd.Batches(lanes) {
		sample, count := &samples[batch], min(lanes-batch*simd.Lanes, simd.Lanes)
		inside := s.enclosed(sample, count)
		if inside == 0 {
			continue
		}
		acceleration, slack, owed := sample.Acceleration, sample.Slack, sample.Owed
		pass(f, s, particles[batch:], samples[batch:], count, level)
		for lane := range uint(count) {
			if inside>>lane&1 == 0 {
				sample.Acceleration.take(lane, &acceleration, lane)
				sample.Slack[lane], sample.Owed[lane] = slack[lane], owed[lane]
			}
		}
	}
}

// enclosed returns a bit for each of the first lanes of a batch whose place is in the source's region.
func (s *source) enclosed(sample *sampleLanes, count int) (inside uint16) {
	for lane := range uint(count) {
		if s.bounded.Encloses(sample.Anchor.at(lane).Sub(s.at).Add(sample.Place.at(lane))) {
			inside |= 1 << lane
		}
	}
	return inside
}
