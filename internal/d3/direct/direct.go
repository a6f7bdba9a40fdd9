//carom:derive

// Package direct solves the joints of a few bodies all at once, in float64.
//
// Passes over one joint at a time make a chain no stiffer than its lightest link allows. A direct solution
// does not care about masses, and costs little while each row shares bodies only with rows near it in the list.
package direct

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Body is what rows act on.
type Body struct {
	Velocity       geom3.Vec
	Spin           geom3.Angular
	InverseMass    geom3.Vec
	InverseInertia space.Matrix
	Fixed          bool // no impulse changes it

	firstRow int32 // plus one
}

// A Jacobian measures one speed of body B against body A.
type Jacobian struct {
	A, B         int32
	Linear       geom3.Vec
	TurnA, TurnB geom3.Angular
}

// A Row asks that its speed, plus Bias, be zero.
type Row struct {
	Jacobian
	Second int32 // the place in Seconds, plus one, of a speed that adds to it: the other side of a gear or a pulley
	Bias   float64
	// Impulse is what the row has given B already. Solve changes it, within Min and Max.
	Impulse, Min, Max float64
	// Compliance is the speed that the row yields for each unit of impulse above Preload.
	Compliance, Preload float64
}

// A System is some bodies and the rows between them. Its zero value is empty, and it keeps its memory.
type System struct {
	Bodies  []Body
	Rows    []Row
	Seconds []Jacobian

	lines    []line
	response []float64 // the lower triangle of the matrix from impulses to speeds, each line from its first entry on
	factors  []float64 // L of its LDLᵀ, laid out alike
	changes  []float64
}

// A line is where a row's part of the matrix is.
type line struct {
	first, offset     int     // the entry for row k is at offset+k, from first on
	compliance, pivot float64 // the pivot is 1/D
	settled           bool    // its impulse changes no more
}

// Reset empties the system.
func (s *System) Reset() { s.Bodies, s.Rows, s.Seconds = s.Bodies[:0], s.Rows[:0], s.Seconds[:0] }

// Speed returns the speed that a row measures, without its bias.
func (s *System) Speed(r *Row) float64 {
	if r.Second != 0 {
		return s.speed(&r.Jacobian) + s.speed(&s.Seconds[r.Second-1])
	}
	return s.speed(&r.Jacobian)
}

func (s *System) speed(r *Jacobian) float64 {
	a, b := &s.Bodies[r.A], &s.Bodies[r.B]
	return b.Velocity.Sub(a.Velocity).Dot(r.Linear) + space.Dot(b.Spin, r.TurnB) - space.Dot(a.Spin, r.TurnA)
}

// Solve changes the impulses and the bodies' velocities so that the rows hold. A row that would leave its
// bounds stays at the bound, and the others are solved again, a few times at most.
func (s *System) Solve() {
	s.respond()
	for round := 1; ; round++ {
		s.factor()
		s.substitute()
		if !s.settleStrays(round == tuning.DirectRounds) {
			break
		}
	}
	s.applyChanges()
}

// Factor readies the system for Amend, as Solve does, and changes no velocity.
func (s *System) Factor() {
	s.respond()
	s.factor()
}

// Amend is a quick Solve after a change to the biases or velocities alone. It heeds no bounds.
func (s *System) Amend() {
	s.substitute()
	s.applyChanges()
}

func (s *System) applyChanges() {
	for i, change := range s.changes {
		s.apply(&s.Rows[i], change)
	}
}

// settleStrays settles the rows that would leave their bounds, or if it is the last time, all that have bounds.
func (s *System) settleStrays(last bool) (found bool) {
	for i := range s.Rows {
		r := &s.Rows[i]
		if impulse := r.Impulse + s.changes[i]; !s.lines[i].settled && (impulse < r.Min || impulse > r.Max) {
			s.apply(r, min(max(impulse, r.Min), r.Max)-r.Impulse)
			s.lines[i].settled, found = true, true
		}
	}
	for i := 0; last && found && i < len(s.Rows); i++ {
		s.lines[i].settled = s.lines[i].settled || s.Rows[i].Min > -Endless || s.Rows[i].Max < Endless
	}
	return found
}

// Endless is the Max, and its negative the Min, of a row without bounds.
const Endless = 1e300

func (s *System) apply(r *Row, impulse float64) {
	r.Impulse += impulse
	s.Bodies[r.A].push(r.Linear, r.TurnA, -impulse)
	s.Bodies[r.B].push(r.Linear, r.TurnB, impulse)
	if r.Second != 0 {
		second := &s.Seconds[r.Second-1]
		s.Bodies[second.A].push(second.Linear, second.TurnA, -impulse)
		s.Bodies[second.B].push(second.Linear, second.TurnB, impulse)
	}
}

func (b *Body) push(linear geom3.Vec, turn geom3.Angular, impulse float64) {
	if !b.Fixed {
		b.Velocity = b.Velocity.AddScaled(linear.Mul(b.InverseMass), impulse)
		b.Spin = space.Add(b.Spin, space.Scale(b.InverseInertia.Apply(turn), impulse))
	}
}
