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
		first := i
		for _, end := range [...]int32{s.Rows[i].A, s.Rows[i].B} {
			if b := &s.Bodies[end]; b.firstRow != 0 {
				first = min(first, int(b.firstRow-1))
			} else if !b.Fixed {
				b.firstRow = int32(i + 1)
			}
		}
		s.lines[i] = line{first: first, offset: size - first}
		size += i + 1 - first
	}
	s.response, s.factors = resized(s.response, size), resized(s.factors, size)
}

// respond finds the speed that a unit impulse on each row gives each row before it.
func (s *System) respond() {
	s.layOut()
	for i := range s.Rows {
		r, l := &s.Rows[i], &s.lines[i]
		entries, others := s.response[l.offset+l.first:l.offset+i+1], s.Rows[l.first:i+1]
		clear(entries)
		s.Bodies[r.A].respond(r.A, r.Linear.Neg(), space.Scale(r.TurnA, -1), others, entries)
		s.Bodies[r.B].respond(r.B, r.Linear, r.TurnB, others, entries)
		l.compliance = r.Compliance + float64(entries[len(entries)-1]*tuning.DirectCompliance)
		entries[len(entries)-1] += l.compliance
	}
}

// respond adds to entries what an impulse on the body with this index does to some rows.
func (b *Body) respond(index int32, linear geom3.Vec, turn geom3.Angular, rows []Row, entries []float64) {
	if b.Fixed {
		return
	}
	velocity, spin := linear.Mul(b.InverseMass), b.InverseInertia.Apply(turn)
	for k := range rows {
		switch r := &rows[k]; index {
		case r.A:
			entries[k] -= velocity.Dot(r.Linear) + space.Dot(spin, r.TurnA)
		case r.B:
			entries[k] += velocity.Dot(r.Linear) + space.Dot(spin, r.TurnB)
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
