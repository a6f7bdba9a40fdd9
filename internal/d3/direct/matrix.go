//carom:derive

package direct

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

func resized[T any](items []T, length int) []T { return slices.Grow(items[:0], length)[:length] }

// layOut finds the first row that each shares a moving body with, and makes room for the matrix.
func (s *System) layOut() {
	for i := range s.Bodies {
		s.Bodies[i].firstRow = 0
	}
	s.lines, s.changes = resized(s.lines, len(s.Rows)), resized(s.changes, len(s.Rows))
	size := 0
	for i := range s.Rows {
		r := &s.Rows[i]
		first := min(s.firstRowOf(r.A, i), s.firstRowOf(r.B, i))
		if r.Second != 0 {
			second := &s.Seconds[r.Second-1]
			first = min(first, s.firstRowOf(second.A, i), s.firstRowOf(second.B, i))
		}
		s.lines[i] = line{first: first, offset: size - first}
		size += i + 1 - first
	}
	s.response, s.factors = resized(s.response, size), resized(s.factors, size)
}

// firstRowOf returns the first row that moves a body, given one that is on it and follows those asked about so far.
func (s *System) firstRowOf(body int32, row int) int {
	if b := &s.Bodies[body]; b.firstRow != 0 {
		return int(b.firstRow - 1)
	} else if !b.Fixed {
		b.firstRow = int32(row + 1)
	}
	return row
}

// respond finds the speed that a unit impulse on each row gives each row before it.
func (s *System) respond() {
	s.layOut()
	for i := range s.Rows {
		r, l := &s.Rows[i], &s.lines[i]
		entries, others := s.response[l.offset+l.first:l.offset+i+1], s.Rows[l.first:i+1]
		clear(entries)
		s.respondTo(&r.Jacobian, others, entries)
		if r.Second != 0 {
			s.respondTo(&s.Seconds[r.Second-1], others, entries)
		}
		l.compliance = r.Compliance + float64(entries[len(entries)-1]*tuning.DirectCompliance)
		entries[len(entries)-1] += l.compliance
	}
}

// respondTo adds to entries what a unit impulse along a Jacobian does to some rows.
func (s *System) respondTo(j *Jacobian, rows []Row, entries []float64) {
	s.respondAt(j.A, j.Linear.Neg(), space.Scale(j.TurnA, -1), rows, entries)
	s.respondAt(j.B, j.Linear, j.TurnB, rows, entries)
}

// respondAt is respondTo for the part that the body with this index gets.
func (s *System) respondAt(index int32, linear geom3.Vec, turn geom3.Angular, rows []Row, entries []float64) {
	b := &s.Bodies[index]
	if b.Fixed {
		return
	}
	velocity, spin := linear.Mul(b.InverseMass), b.InverseInertia.Apply(turn)
	add := func(k int, r *Jacobian) {
		switch index {
		case r.A:
			entries[k] -= velocity.Dot(r.Linear) + space.Dot(spin, r.TurnA)
		case r.B:
			entries[k] += velocity.Dot(r.Linear) + space.Dot(spin, r.TurnB)
		}
	}
	for k := range rows {
		add(k, &rows[k].Jacobian)
	}
	for k := 0; len(s.Seconds) > 0 && k < len(rows); k++ {
		if second := rows[k].Second; second != 0 {
			add(k, &s.Seconds[second-1])
		}
	}
}

// factor finds L and D for the rows that are not settled.
func (s *System) factor() {
	copy(s.factors, s.response)
	for i := range s.lines {
		l := &s.lines[i]
		l.pivot = 0
		if l.settled {
			continue
		}
		own := s.factors[l.offset+l.first : l.offset+i] // L times D, until the line is done
		for k := l.first + 1; k < i; k++ {
			if o := &s.lines[k]; !o.settled {
				from := max(l.first, o.first)
				own[k-l.first] -= dot(own[from-l.first:k-l.first], s.factors[o.offset+from:])
			}
		}
		rest := s.factors[l.offset+i]
		for k, scaled := range own {
			own[k] = float64(scaled * s.lines[l.first+k].pivot)
			rest -= float64(scaled * own[k])
		}
		if rest > 0 {
			l.pivot = 1 / rest
		}
	}
}

// substitute finds the changes of impulse that make the rows hold.
func (s *System) substitute() {
	for i := range s.lines {
		l, r := &s.lines[i], &s.Rows[i]
		s.changes[i] = 0
		if !l.settled {
			s.changes[i] = -(s.Speed(r) + r.Bias + float64(l.compliance*(r.Impulse-r.Preload))) - dot(s.changes[l.first:i], s.factors[l.offset+l.first:])
		}
	}
	for i := range s.lines {
		s.changes[i] = float64(s.changes[i] * s.lines[i].pivot)
	}
	for i := len(s.lines) - 1; i >= 0; i-- {
		if l, change := &s.lines[i], s.changes[i]; change != 0 {
			for k, factor := range s.factors[l.offset+l.first : l.offset+i] {
				s.changes[l.first+k] -= float64(factor * change)
			}
		}
	}
}

// dot returns the product of a with as much of b.
func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}
