package solver

// A contact in the plane slides along one line, so its friction is one number and it has no keel.
type keels struct{}

// AllowKeels does nothing.
func (*Solver) AllowKeels() {}

func (*keels) reserve(int32)               {}
func (*keels) write(int32, *frame, *Patch) {}
func (*keels) borrow(*keels)               {}
func (*keels) fit(int) bool                { return true }
func (*Solver) prepareKeels()              {}

func (s *Solver) solveContacts(pass func(s *Solver, from, to int), _ float32) { s.eachColour(pass) }
