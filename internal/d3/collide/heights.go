package collide

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// Heights returns the content of a height field, and nil for any other shape.
func (s *Shape) Heights() *level.Heights {
	if !s.IsLevel() {
		return nil
	}
	return s.level.Heights()
}

// SetHeights changes samples of a height field, on the terms of FlipCell.
func (s *Shape) SetHeights(x, z int, rows [][]float64) { s.level = s.level.SetHeights(x, z, rows) }

// SetHole opens or closes a cell of a height field, on the terms of FlipCell.
func (s *Shape) SetHole(x, z int, hole bool) { s.level = s.level.SetHole(x, z, hole) }

// BoundsOver returns a box along the world's axes that holds some cells of a height field: see [level.Heights.Over].
func (s *Shape) BoundsOver(pose geom3.Pose, x, z, endX, endZ int) geom3.Bounds {
	return carried(boundsOf(new(s.Heights().Over(x, z, endX, endZ))), pose)
}

// IsBelow reports whether a height field is below a point, along its own y.
func (s *Shape) IsBelow(pose *geom3.Pose, point geom3.Vec) bool {
	local := pose.Unapply(point)
	return s.Heights().At(pointOf(local)) < local.Y
}
