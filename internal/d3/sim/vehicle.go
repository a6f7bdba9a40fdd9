//carom:derive

package sim

import "github.com/carom-physics/carom/internal/d3/vehicle"

// AddVehicle puts a body on wheels. One that is still being put together may stay asleep.
func (s *Sim) AddVehicle(body int32, def *vehicle.Def) {
	s.Vehicles.Add(body, def)
	if s.Bodies[body].Born != s.Steps {
		s.Wake(body)
	}
}

// InRunningTier reports whether the tier above 0 that the solver is running holds a body.
func (s *Sim) InRunningTier(body int32) bool { return s.scratch.effort.listed(body) }
