//carom:derive

package particle

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/simd"
)

// AppendPositions appends each particle's position, relative to a point.
func (s *Store) AppendPositions(into []float32, from geom3.Vec) []float32 {
	if s.anchored {
		shift := s.origin.Sub(from)
		into, out := extended(into, s.count*Dimensions)
		for i := range s.count {
			for axis, x := range components(s.offsetOf(i).Add(shift)) {
				out[i*Dimensions+axis] = float32(x)
			}
		}
		return into
	}
	return s.appendVectors(into, narrow(s.origin.Sub(from)), func(m *particleLanes) *vecLanes { return &m.Position })
}

// AppendVelocities appends each particle's velocity.
func (s *Store) AppendVelocities(into []float32) []float32 {
	return s.appendVectors(into, vecValue{}, func(m *particleLanes) *vecLanes { return &m.Velocity })
}

func (s *Store) appendVectors(into []float32, offset vecValue, column func(*particleLanes) *vecLanes) []float32 {
	type floats = [simd.Lanes * Dimensions]float32
	into, out := extended(into, s.count*Dimensions)
	for batch := range simd.Batches(s.count) {
		var last floats
		if len(out) < len(last) {
			column(&s.particles[batch]).interleave(&last, offset)
			copy(out, last[:])
			break
		}
		column(&s.particles[batch]).interleave((*floats)(out), offset)
		out = out[len(last):]
	}
	return into
}

// extended returns the slice with more floats at its end, and also the added part alone.
func extended(floats []float32, more int) (all, added []float32) {
	all = slices.Grow(floats, more)[:len(floats)+more]
	return all, all[len(floats):]
}

// AppendAges appends each particle's age, as a share of its life.
func (s *Store) AppendAges(into []float32) []float32 {
	into, out := extended(into, s.count)
	for batch := range simd.Batches(s.count) {
		out = out[copy(out, s.lives[batch].Age[:]):]
	}
	return into
}

// AppendOverLife appends for each particle a blend of keys that are spread evenly over its life.
// The keys lie one after another, each of width floats.
func (s *Store) AppendOverLife(into, keys []float32, width int) []float32 {
	into, out := extended(into, s.count*width)
	last := len(keys)/width - 1
	for i := range s.count {
		batch, lane := split(i)
		place := float32(s.lives[batch].Age[lane] * float32(last))
		key := min(int(place), last)
		a, b, share := keys[key*width:][:width], keys[min(key+1, last)*width:][:width], place-float32(key)
		for k := range a {
			out[i*width+k] = a[k] + float32((b[k]-a[k])*share)
		}
	}
	return into
}
