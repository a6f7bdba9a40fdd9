//carom:derive

package particle

import (
	"unsafe"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// CopyBatches copies into s the batches that another store uses, and skips its spare capacity.
func (s *Store) CopyBatches(other *Store) {
	if other.count > len(s.particles)*simd.Lanes {
		s.Reserve(min(other.count+other.count/4, len(other.particles)*simd.Lanes))
	}
	batches := simd.Batches(other.count)
	copy(s.particles, other.particles[:batches])
	copy(s.lives, other.lives[:batches])
}

// Saved is a Store as a plain list.
type Saved struct {
	Origin geom3.Vec
	// Particles has each one's position from Origin, velocity, age and rate.
	Particles [][2*Dimensions + 2]float32
}

// Save returns a copy of the particles.
func (s *Store) Save() Saved {
	saved := Saved{Origin: s.origin, Particles: make([][2*Dimensions + 2]float32, s.count)}
	for i := range saved.Particles {
		for k, value := range s.values(i) {
			saved.Particles[i][k] = *value
		}
	}
	return saved
}

// Load undoes Save, into an empty store. It reports false if a number is out of range.
func (s *Store) Load(saved *Saved) bool {
	const far = 1e18 // m and m/s: more than any particle reaches, and its square still fits a float32
	within := func(v geom3.Vec) bool { return v.Len() <= far }
	s.Reserve(len(saved.Particles))
	s.origin, s.count, s.mortal = saved.Origin, len(saved.Particles), false
	for i := range saved.Particles {
		for k, value := range s.values(i) {
			*value = saved.Particles[i][k]
		}
		p := s.At(i)
		s.mortal = s.mortal || p.Rate > 0
		if !(within(p.Position) && within(p.Velocity) && p.Age >= 0 && p.Age <= 1 && p.Rate >= 0 && p.Rate <= far) {
			return false
		}
	}
	return within(s.origin)
}

// values returns where the numbers of a particle are, in the order of Saved.
func (s *Store) values(i int) (values [2*Dimensions + 2]*float32) {
	batch, lane := split(i)
	for axis := range Dimensions {
		values[axis], values[Dimensions+axis] = &s.particles[batch].Position.axes()[axis][lane], &s.particles[batch].Velocity.axes()[axis][lane]
	}
	values[2*Dimensions], values[2*Dimensions+1] = &s.lives[batch].Age[lane], &s.lives[batch].Rate[lane]
	return values
}

func (v *vecLanes) axes() *[Dimensions][simd.Lanes]float32 {
	return (*[Dimensions][simd.Lanes]float32)(unsafe.Pointer(v))
}
