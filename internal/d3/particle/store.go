//carom:derive

// Package particle stores particles by column, moves them with vector kernels, and bounces them off shapes.
package particle

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/simd"
)

// originGrid, in m, is the spacing of the origins that a store may choose. Particles near the world's origin use that one.
const originGrid = 256

// A Store holds the particles of one system. Its zero value is empty.
// The unused lanes of its last batch hold anything, and are no part of its state.
type Store struct {
	origin    geom3.Vec // positions are float32, relative to it or to their anchors
	count     int
	mortal    bool                  // some particle could die of age since it was last empty; only saves time
	anchored  bool                  // some particle has had an anchor since it was last empty; only saves time and memory
	anchors   []particleAnchorLanes `save:"scratch"` // in use only if anchored
	particles []particleLanes       `save:"scratch"` // CopyBatches copies those in use
	lives     []lifetimeLanes       `save:"scratch"`
	dead      []uint16              `save:"scratch"` // marks of the running step
}

// A Particle is one particle, in the world's frame.
type Particle struct {
	Position, Velocity geom3.Vec
	Age                float64 // as a share of its life
	Rate               float64 // 1/s: the inverse of its life, or zero
}

func split(i int) (batch, lane uint) { return uint(i) / simd.Lanes, uint(i) % simd.Lanes }

// Len counts the particles.
func (s *Store) Len() int { return s.count }

// Reserve makes room for so many particles in all.
func (s *Store) Reserve(count int) {
	if batches := simd.Batches(count); batches > len(s.particles) {
		s.particles, s.lives, s.dead = resized(s.particles, batches), resized(s.lives, batches), resized(s.dead, batches)
	}
	s.reserveAnchors()
}

func resized[T any](items []T, length int) []T {
	longer := make([]T, length)
	copy(longer, items)
	return longer
}

// Add adds a particle. The first one of an empty store chooses its origin.
func (s *Store) Add(p Particle) {
	if s.count == 0 {
		s.origin, s.mortal, s.anchored = nearestOrigin(p.Position), false, false
	}
	if s.count == len(s.particles)*simd.Lanes {
		s.Reserve(s.count + s.count/5 + simd.Lanes)
	}
	batch, lane := split(s.count)
	s.place(s.count, p.Position.Sub(s.origin))
	s.particles[batch].Velocity.set(lane, p.Velocity)
	s.lives[batch].Age[lane], s.lives[batch].Rate[lane] = float32(p.Age), float32(p.Rate)
	s.count, s.mortal = s.count+1, s.mortal || p.Rate > 0 || float32(p.Age) >= 1
}

// At returns a particle.
func (s *Store) At(i int) Particle {
	batch, lane := split(i)
	life := &s.lives[batch]
	return Particle{s.Position(i), s.particles[batch].Velocity.at(lane), float64(life.Age[lane]), float64(life.Rate[lane])}
}

// Position returns where a particle is.
func (s *Store) Position(i int) geom3.Vec { return s.offsetOf(i).Add(s.origin) }

// Push adds to a particle's velocity.
func (s *Store) Push(i int, change geom3.Vec) {
	batch, lane := split(i)
	s.particles[batch].Velocity.set(lane, s.particles[batch].Velocity.at(lane).Add(change))
}

// Truncate keeps only the first so many particles.
func (s *Store) Truncate(count int) { s.count = min(s.count, count) }

// Kill marks a particle for RemoveDead.
func (s *Store) Kill(i int) {
	batch, lane := split(i)
	s.dead[batch] |= 1 << lane
}

// RemoveDead removes the particles that the step has marked. The last ones take their places.
func (s *Store) RemoveDead() {
	count := s.count
	for batch, marks := range slices.Backward(s.dead[:simd.Batches(count)]) {
		for marks != 0 {
			lane := uint(bits.Len16(marks) - 1)
			marks &^= 1 << lane
			if batch*simd.Lanes+int(lane) >= count {
				continue
			}
			s.count--
			last, lastLane := split(s.count)
			s.particles[batch].take(lane, &s.particles[last], lastLane)
			s.setAnchor(batch*simd.Lanes+int(lane), s.anchorOf(s.count))
			s.lives[batch].Age[lane], s.lives[batch].Rate[lane] = s.lives[last].Age[lastLane], s.lives[last].Rate[lastLane]
		}
	}
}

func (m *particleLanes) take(lane uint, from *particleLanes, fromLane uint) {
	m.Position.take(lane, &from.Position, fromLane)
	m.Velocity.take(lane, &from.Velocity, fromLane)
}

func nearestOrigin(point geom3.Vec) geom3.Vec {
	return perAxis(point, func(x float64) float64 { return float64(math.Round(x/originGrid)*originGrid) + 0 })
}

// Origin returns the point near which positions are most precise.
func (s *Store) Origin() geom3.Vec { return s.origin }

// Follow moves the origin near to a point that has left it far behind.
func (s *Store) Follow(point geom3.Vec) {
	if s.count > 0 && space.Least(point.Sub(s.origin).Abs().Neg()) >= -2*originGrid {
		return
	}
	origin := nearestOrigin(point)
	for i := range s.count {
		s.place(i, s.Position(i).Sub(origin))
	}
	s.origin = origin
}

// Hash adds every particle to a hash.
func (s *Store) Hash(h *digest.Hash) {
	h.Word(uint64(s.count))
	for i := range s.count {
		p := s.At(i)
		space.HashVec(h, p.Position)
		space.HashVec(h, p.Velocity)
		h.Floats(p.Age, p.Rate)
	}
}
