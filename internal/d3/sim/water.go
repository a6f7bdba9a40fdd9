//carom:derive

package sim

import "github.com/carom-physics/carom/internal/d3/check"

// Load returns the sum of the forces of a body's contacts and joints in the last step, in N. A wheel counts as unlimited.
func (s *Sim) Load(body int32) (sum float64) {
	if s.Vehicles.ActOn(body) {
		return check.Unlimited
	}
	for contact := range s.Contacts.OfBody(body) {
		sum += s.Solver.Read(contact).Force
	}
	for end := range s.Joints.Of.All(body) {
		force, _ := s.Solver.JointLoad(end / 2)
		sum += force.Len()
	}
	return sum
}
