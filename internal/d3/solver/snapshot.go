//carom:derive

package solver

import (
	"github.com/carom-physics/carom/internal/slot"
)

// Resume gives the solver scratch for its contacts and joints, after those have been replaced by saved ones.
func (s *Solver) Resume() {
	for i := range s.groups {
		if g := &s.groups[i]; i != parked {
			g.prepared = slot.Grow(g.prepared, int32(len(g.contacts))-1)
		}
	}
	j := &s.joints
	for g := range j.solved {
		g.linkages = slot.Grow(g.linkages, int32(len(g.joints))-1)
	}
	j.makeRows(int32(len(j.strides)) - 1)
}
