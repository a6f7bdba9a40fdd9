//carom:derive

package particle

import "github.com/carom-physics/carom/internal/simd"

// A Scratch is the memory that one worker needs for a block. Its large parts are made when a system first needs them.
type Scratch struct {
	before [blockBatches]particleLanes
	fields *fieldScratch
	*glideScratch
}

// Remember notes the positions and velocities of a block's particles, before they are integrated.
func (d *Scratch) Remember(kernels simd.Set, s *Store, from, to int) {
	remember(kernels, s.particles[from/simd.Lanes:], d.before[:], to-from)
}

// Trace starts a path along the move that a remembered particle has just made.
func (d *Scratch) Trace(f *Integrator, s *Store, i int, p *Path) {
	batch, lane := split(i)
	before, after := &d.before[batch%blockBatches], &s.particles[batch]
	from, origin := before.Position.at(lane), s.originOf(i)
	p.From, p.Move = from.Add(origin), after.Position.at(lane).Sub(from)
	p.Before, p.After = before.Velocity.at(lane), after.Velocity.at(lane)
	p.Begin(origin, &f.Strides[0], 1)
}

// Finalize puts a particle at the end of its path.
func (s *Store) Finalize(i int, p *Path) {
	batch, lane := split(i)
	s.particles[batch].Position.set(lane, p.From.Sub(s.originOf(i)).Add(p.Move))
	s.particles[batch].Velocity.set(lane, p.After)
}
