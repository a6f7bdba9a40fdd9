//carom:derive

package contact

// These follow changes that are made between steps.

// EndAll ends every contact of a shape.
func (cs *Set) EndAll(shape int32) {
	for end := range cs.Of.All(shape) {
		cs.end(end / 2)
	}
}

// EndFiltered follows a change to a shape's settings.
func (cs *Set) EndFiltered(shape int32) {
	for end := range cs.Of.All(shape) {
		if c := &cs.All[end/2]; cs.isFiltered(c) {
			cs.end(end / 2)
		} else if !c.Sensor {
			cs.countConveyor(c)
		}
	}
}

// EndKeptApart ends those contacts of a body that the host now forbids.
func (cs *Set) EndKeptApart(body int32) {
	for c := range cs.OfBody(body) {
		if cs.deps.Host.KeptApart(&cs.st.Shapes[cs.All[c].A], &cs.st.Shapes[cs.All[c].B]) {
			cs.end(c)
		}
	}
}

// Forget is due before a shape moves or changes. It drops the warm start of its contacts, and wakes their bodies.
// The contacts stay, so that a touch which outlasts the change gives no events.
func (cs *Set) Forget(shape int32) {
	cs.RecheckSensors(shape)
	for end := range cs.Of.All(shape) {
		if c := &cs.All[end/2]; !c.Sensor {
			cs.deps.Solver.Forget(end / 2)
			cs.deps.Host.Wake(cs.st.Shapes[c.B].Body)
		}
	}
}

// RecheckSensors has the next step look at a shape's pairs with sensors, even if both sides sleep.
func (cs *Set) RecheckSensors(shape int32) {
	for end := range cs.Of.All(shape) {
		cs.All[end/2].unchecked = cs.All[end/2].Sensor
	}
}

// Expire has the next step find new manifolds for a body's contacts.
func (cs *Set) Expire(body int32) {
	for c := range cs.OfBody(body) {
		cs.deps.Solver.Expire(c)
	}
}
