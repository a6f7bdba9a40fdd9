//carom:derive

package particle

import "github.com/carom-physics/carom/internal/simd"

// CopyBatches gives s the batches that another store uses, and takes no time for spare room.
func (s *Store) CopyBatches(other *Store) {
	if other.count > len(s.motes)*simd.Lanes {
		s.Reserve(min(other.count+other.count/4, len(other.motes)*simd.Lanes))
	}
	batches := simd.Batches(other.count)
	copy(s.motes, other.motes[:batches])
	copy(s.lives, other.lives[:batches])
}
