//carom:derive

package phys3

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

// A search finds an assembly: the joints that dynamic bodies connect. Nothing in it outlasts its use.
type search struct {
	bodies, joints []int32 // in the order found
	firstJoint     []int32 // by body: its first place in joints, plus one
	found          []bool  // by joint; also set for one that has broken and is yet to be removed
}

// gather finds the assembly of a dynamic body breadth first, and adds it to the search, up to some number of
// joints and some cost. The last call must be followed by forget.
// It returns the sum over the joints of the square of how far back each has a neighbour, which is about
// what solving them whole costs.
func (w *World) gather(from int32, limit, budget int) (cost int) {
	js, s := &w.joints, &w.joints.search
	s.firstJoint, s.found = slot.Grow(s.firstJoint, int32(len(w.bodies))), slot.Grow(s.found, int32(len(js.all)))
	if s.firstJoint[from] != 0 {
		return 0
	}
	s.bodies, s.firstJoint[from] = append(s.bodies, from), int32(len(s.joints)+1)
	for n := len(s.bodies) - 1; n < len(s.bodies); n++ {
		body := s.bodies[n]
		for end := range js.of.All(body) {
			if len(s.joints) == limit || cost > budget {
				return cost
			}
			if s.found[end/2] || !js.all[end/2].engaged {
				continue
			}
			s.found[end/2], s.joints = true, append(s.joints, end/2)
			if other := js.other(end); w.bodies[other].kind == Dynamic && s.firstJoint[other] == 0 {
				s.firstJoint[other], s.bodies = int32(len(s.joints)), append(s.bodies, other)
			}
			back := len(s.joints) - int(s.firstJoint[body])
			cost += back * back
		}
	}
	return cost
}

func (s *search) forget() {
	for _, body := range s.bodies {
		s.firstJoint[body] = 0
	}
	for _, joint := range s.joints {
		s.found[joint] = false
	}
	s.bodies, s.joints = s.bodies[:0], s.joints[:0]
}

func (s *search) release(joint int32) {
	if int(joint) < len(s.found) {
		s.found[joint] = false
	}
}

// sprawls reports whether the assembly of a search hangs from nothing, and lies on many of its bodies, as a ragdoll
// does. Its load then goes through contacts, and joints that are much stiffer than those would keep it trembling.
func (w *World) sprawls(s *search) bool {
	for _, i := range s.joints {
		if ends := w.joints.seats[i].bodies; w.bodies[ends[0]].kind != Dynamic || w.bodies[ends[1]].kind != Dynamic {
			return false
		}
	}
	touching := 0
	for _, body := range s.bodies {
		for range w.solverContacts(body) {
			touching++
			break
		}
	}
	return touching*tuning.BodiesPerSupport > len(s.bodies)
}

// tightenAssemblies has the assemblies of strained joints solved whole, if they are slender enough.
// Those that are not, such as a net, are not looked at again until some joint comes or goes.
func (w *World) tightenAssemblies() {
	js, s := &w.joints, &w.joints.search
	for strained := range js.strained.All() {
		seat := &js.seats[*strained]
		if seat.tightened == w.steps || seat.refused == js.version {
			continue
		}
		// From a far end, a chain comes in its own order.
		w.gather(w.dynamicEnd(*strained), len(js.all), math.MaxInt)
		end := s.bodies[len(s.bodies)-1]
		s.forget()
		cost := w.gather(end, len(js.all), math.MaxInt)

		slender := len(s.joints) <= tuning.MaxDirectJoints && cost <= tuning.DirectWidth*tuning.DirectWidth*len(s.joints)
		for _, i := range s.joints {
			js.seats[i].tightened = w.steps
			if !slender {
				js.seats[i].refused = js.version
			}
		}
		if slender && !w.sprawls(s) {
			slices.Reverse(s.joints)
			w.solver.AddAssembly(s.joints)
		}
		s.forget()
	}
}
