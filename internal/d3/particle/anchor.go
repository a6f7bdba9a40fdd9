//carom:derive

package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
	"github.com/carom-physics/carom/internal/tuning"
)

// Far from its store's origin, float32 would round a particle's whole move away. Such a particle has an anchor, which is
// relative to the origin, and its position is relative to that. The anchor of any other is zero.

// strayPeriod is how many steps pass between searches of one block for particles that have strayed from their anchors. In
// that many steps, none can get from the world's edge to where float32 overflows.
const strayPeriod = 16

// noAnchors are those of any block of a store that has none. They are never written.
var noAnchors [blockBatches]particleAnchorLanes

// anchorsFrom returns the anchors of the block that begins with a batch.
func (s *Store) anchorsFrom(batch int) []particleAnchorLanes {
	if !s.anchored {
		return noAnchors[:]
	}
	return s.anchors[batch:]
}

// anchorOf returns a particle's anchor.
func (s *Store) anchorOf(i int) geom3.Vec {
	if !s.anchored {
		return geom3.Vec{}
	}
	batch, lane := split(i)
	return s.anchors[batch].At.at(lane)
}

// originOf returns the point that a particle's stored position is relative to.
func (s *Store) originOf(i int) geom3.Vec { return s.origin.Add(s.anchorOf(i)) }

// anchorFor returns the anchor that a particle gets at an offset from the origin.
func anchorFor(offset geom3.Vec) geom3.Vec {
	if offset.LenSq() < tuning.AnchorReach*tuning.AnchorReach {
		return geom3.Vec{}
	}
	return rounded(offset)
}

// rounded returns the nearest vector that float32 can hold.
func rounded(v geom3.Vec) geom3.Vec {
	return perAxis(v, func(x float64) float64 { return float64(float32(x)) })
}

// place puts a particle at an offset from the origin.
func (s *Store) place(i int, offset geom3.Vec) {
	anchor := anchorFor(offset)
	s.setAnchor(i, anchor)
	batch, lane := split(i)
	s.particles[batch].Position.set(lane, offset.Sub(anchor))
}

func (s *Store) setAnchor(i int, anchor geom3.Vec) {
	if !s.anchored && anchor != (geom3.Vec{}) {
		s.anchored = true
		s.reserveAnchors()
		clear(s.anchors)
	}
	if s.anchored {
		batch, lane := split(i)
		s.anchors[batch].At.set(lane, anchor)
	}
}

func (s *Store) reserveAnchors() {
	if s.anchored && len(s.anchors) < len(s.particles) {
		s.anchors = resized(s.anchors, len(s.particles))
	}
}

// offsetOf returns where a particle is, relative to the origin.
func (s *Store) offsetOf(i int) geom3.Vec {
	batch, lane := split(i)
	return s.particles[batch].Position.at(lane).Add(s.anchorOf(i))
}

// GatherStrays gives new anchors to the particles that have strayed from theirs, and marks those that have left the world
// for RemoveDead. It looks at the blocks whose turn it is in a step.
func (s *Store) GatherStrays(kernels simd.Set, step int) {
	horizon := horizonValue{tuning.AnchorReach * tuning.AnchorReach}
	for from := (strayPeriod - step%strayPeriod) % strayPeriod * Block; from < s.count; from += strayPeriod * Block {
		var strays [blockBatches]uint16
		lanes := min(Block, s.count-from)
		findStrays(kernels, s.particles[from/simd.Lanes:], strays[:], &horizon, lanes)
		for i := range simd.Marked(strays[:], lanes) {
			if offset := s.offsetOf(from + i); offset.LenSq() < 4*tuning.MaxLength*tuning.MaxLength {
				s.place(from+i, offset)
			} else {
				s.Kill(from + i)
			}
		}
	}
}

// originAt returns the point that a new particle would be stored relative to, if it stays within some distance of a point.
func (s *Store) originAt(point geom3.Vec, within float64) geom3.Vec {
	origin := s.origin
	if s.count == 0 {
		origin = nearestOrigin(point)
	}
	if point.Dist(origin) < tuning.AnchorReach+within {
		return origin
	}
	return origin.Add(anchorFor(point.Sub(origin)))
}
