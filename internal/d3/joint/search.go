//carom:derive

package joint

import "github.com/carom-physics/carom/internal/slot"

// A Search finds an articulation: the joints that dynamic bodies connect. Nothing in it outlasts its use.
type Search struct {
	Bodies, Joints []int32 // in the order found
	firstJoint     []int32 // by body: its first place in Joints, plus one
	found          []bool  // by joint; also set for one that has broken and is yet to be removed
}

// Gather finds the articulation of a dynamic body breadth first, and adds it to a search, up to some number of
// joints and some cost. The last call must be followed by [Search.Reset].
// The cost is about that of a banded factorisation: the sum over the joints of the square of the bandwidth there.
func (js *Set) Gather(s *Search, from int32, limit, budget int) (cost int) {
	st := js.deps.Store
	s.firstJoint, s.found = slot.Grow(s.firstJoint, int32(len(st.Bodies))), slot.Grow(s.found, int32(len(js.All)))
	if s.firstJoint[from] != 0 {
		return 0
	}
	s.Bodies, s.firstJoint[from] = append(s.Bodies, from), int32(len(s.Joints)+1)
	for n := len(s.Bodies) - 1; n < len(s.Bodies); n++ {
		body := s.Bodies[n]
		for end := range js.Of.All(body) {
			if len(s.Joints) == limit || cost > budget {
				return cost
			}
			if s.found[end/2] || !js.All[end/2].Engaged {
				continue
			}
			s.found[end/2], s.Joints = true, append(s.Joints, end/2)
			if other := js.Other(end); st.IsDynamic(other) && s.firstJoint[other] == 0 {
				s.firstJoint[other], s.Bodies = int32(len(s.Joints)), append(s.Bodies, other)
			}
			back := len(s.Joints) - int(s.firstJoint[body])
			cost += back * back
		}
	}
	return cost
}

// Reset empties the search.
func (s *Search) Reset() {
	for _, body := range s.Bodies {
		s.firstJoint[body] = 0
	}
	for _, joint := range s.Joints {
		s.found[joint] = false
	}
	s.Bodies, s.Joints = s.Bodies[:0], s.Joints[:0]
}
