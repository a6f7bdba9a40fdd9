//carom:derive

package collide

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// ChangedBlocks is [level.Geometry.ChangedBlocks] for any two shapes.
func (s *Shape) ChangedBlocks(old *Shape) (numbers []int64, edited bool) {
	if !s.IsLevel() || !old.IsLevel() {
		return nil, false
	}
	return s.level.ChangedBlocks(old.level)
}

// LevelBlock returns a block that ChangedBlocks has named.
func (s *Shape) LevelBlock(number int64) level.Block { return s.level.Block(number) }

// WithBlocks is [level.Geometry.WithBlocks] for a level at a pose. Its box is along the world's axes.
func (s *Shape) WithBlocks(pose geom3.Pose, blocks []level.Block) (edited Shape, box geom3.Bounds) {
	geometry, local := s.level.WithBlocks(blocks)
	edited = *s
	edited.level = geometry
	return edited, carried(boundsOf(&local), pose)
}
