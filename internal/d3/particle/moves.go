//carom:derive

package particle

import "github.com/carom-physics/carom/internal/simd"

// Remember notes where the particles of a block are, before they fly.
func (d *Desk) Remember(s *Store, from, to int) {
	for batch := range simd.Batches(to - from) {
		d.before[batch] = earlierLanes(s.motes[from/simd.Lanes+batch])
	}
}

// Locate finds the moves of a block's particles in an index, after they have flown.
func (d *Desk) Locate(f *Flight, s *Store, from, to int, x *Index) {
	ruler := rulerValue{Low: narrow(x.low), Scale: narrow(x.scale), Last: slabCount - 1}
	findSlabs(f.Kernels, s.motes[from/simd.Lanes:], d.before[:], d.slabs[:], &ruler, to-from)
}

// NextNear returns the first located particle from one on whose move comes near any box, and appends
// those boxes. It returns to if there is none.
func (d *Desk) NextNear(from, to int, x *Index, into []int32) (int, []int32) {
	for i := from; i < to; i++ {
		batch, lane := split(i % Block)
		covered, any := d.slabs[batch].span(lane), uint64(0)
		for p := range x.pages {
			any |= x.pages[p].near(&covered)
		}
		if any != 0 {
			return i, x.near(&covered, into)
		}
	}
	return to, into
}

// Trace starts a path along the move that a remembered particle has just made.
func (d *Desk) Trace(f *Flight, s *Store, i int, p *Path) {
	batch, lane := split(i)
	before, after := &d.before[batch%blockBatches], &s.motes[batch]
	from := before.Position.at(lane)
	p.From, p.Move = from.Add(s.origin), after.Position.at(lane).Sub(from)
	p.Before, p.After = before.Velocity.at(lane), after.Velocity.at(lane)
	p.Begin(s, &f.Strides[0], 1)
}

// Land puts a particle at the end of its path.
func (s *Store) Land(i int, p *Path) {
	batch, lane := split(i)
	s.motes[batch].Position.set(lane, p.From.Sub(s.origin).Add(p.Move))
	s.motes[batch].Velocity.set(lane, p.After)
}

// Kill marks a particle for RemoveDead.
func (s *Store) Kill(i int) {
	batch, lane := split(i)
	s.dead[batch] |= 1 << lane
}
