//carom:derive

package contact

// shareStiffness follows a change in the contacts between two dynamic bodies. Those of compounds repeat each other,
// and at full stiffness they would together be stiffer than the solver's passes can follow.
func (cs *Set) shareStiffness(a, b int32) {
	shapes := &cs.st.ShapesOf
	if shapes.Len(a) < shapes.Len(b) {
		a, b = b, a
	}
	if shapes.Len(a) == 1 {
		return
	}
	if own := cs.countOf(b); own > shapes.Len(a) && own > cs.countOf(a) {
		a, b = b, a // go through the fewer contacts, as a body in a heap may have thousands
	}
	sharers := cs.scratch.sharers[:0]
	for i := range cs.OfBody(b) {
		if cs.Partner(i, b) == a {
			sharers = append(sharers, i)
		}
	}
	for _, i := range sharers {
		cs.deps.Solver.Share(i, len(sharers))
	}
	cs.scratch.sharers = sharers
}

// countOf counts a body's contacts, those with sensors included.
func (cs *Set) countOf(body int32) (count int) {
	for shape := range cs.st.ShapesOf.All(body) {
		count += cs.Of.Len(shape)
	}
	return count
}
