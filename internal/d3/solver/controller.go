//carom:derive

package solver

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
)

// A Controller gives impulses of its own in each substep, after the warm start and before the joints and contacts.
type Controller interface {
	// BeginTier comes before the substeps of a tier, which last h seconds. A body may be in several tiers of one step, each of
	// which starts it afresh.
	BeginTier(tier int, h float64)
	// Substep must give the impulses of the last substep again if warm is set. Otherwise the solver has done so.
	Substep(first, warm bool)
}

// InverseMass returns that of a body of the running tier, and its inverse inertia. Water may have added to its own.
func (s *Solver) InverseMass(row int32) (geom3.Vec, space.Matrix) {
	mass := &s.outsets[row].Mass
	return mass.Linear.unpack(), unpackMatrix(&mass.Angular)
}

// AddVelocity changes the velocity of a dynamic body of the running tier.
func (s *Solver) AddVelocity(row int32, change Velocity) {
	v := &s.velocities[row]
	linear, angular := s.Velocity(row)
	v.Linear, v.Angular = packVec(linear.Add(change.Linear)), packAngular(space.Add(angular, change.Angular))
}
