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
	if other.anchored {
		s.reserveAnchors()
		copy(s.anchors, other.anchors[:batches])
	}
}

// Saved is a Store as a plain list.
type Saved struct {
	Origin geom3.Vec
	// Particles has each one's position from its anchor, velocity, age and rate.
	Particles [][2*Dimensions + 2]float32
	// Anchors has each one's anchor, from Origin. It is empty if all are zero.
	Anchors [][Dimensions]float32
}

// Save returns a copy of the particles.
func (s *Store) Save() Saved {
	saved := Saved{Origin: s.origin, Particles: make([][2*Dimensions + 2]float32, s.count)}
	for i := range saved.Particles {
		for k, value := range s.values(i) {
			saved.Particles[i][k] = *value
		}
		if anchor := s.anchorOf(i); anchor != (geom3.Vec{}) {
			if saved.Anchors == nil {
				saved.Anchors = make([][Dimensions]float32, s.count)
			}
			for axis, x := range components(anchor) {
				saved.Anchors[i][axis] = float32(x)
			}
		}
	}
	return saved
}

// Load undoes Save, into an empty store. It reports false if a number is out of range.
func (s *Store) Load(saved *Saved) bool {
	const far = 1e18 // m and m/s: more than any particle reaches, and its square still fits a float32
	within := func(v geom3.Vec) bool { return v.Len() <= far }
	if len(saved.Anchors) != 0 && len(saved.Anchors) != len(saved.Particles) {
		return false
	}
	s.Reserve(len(saved.Particles))
	s.origin, s.count, s.mortal, s.anchored = saved.Origin, len(saved.Particles), false, false
	for i := range saved.Anchors {
		var anchor [Dimensions]float64
		for axis, x := range saved.Anchors[i] {
			anchor[axis] = float64(x)
		}
		s.setAnchor(i, fromComponents(anchor))
	}
	for i := range saved.Particles {
		for k, value := range s.values(i) {
			*value = saved.Particles[i][k]
		}
		p := s.At(i)
		s.mortal = s.mortal || p.Rate > 0
		if !(within(p.Position) && within(s.anchorOf(i)) && within(p.Velocity) && p.Age >= 0 && p.Age <= 1 && p.Rate >= 0 && p.Rate <= far) {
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
