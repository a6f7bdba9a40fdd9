//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
)

// A level is many convex parts. Of the methods for convex shapes, only those that measure (bounds, reach, mass) work
// on it. Its other methods are in this file and levelquery.go.

// A Part is a convex shape, or one piece of a level, with its pose in the world.
type Part struct {
	Shape Shape
	Pose  geom3.Pose
	Index level.Part // 0 for a convex shape
}

func (p *Part) center() vec { return p.Pose.Apply(p.Shape.center()) }

// IsLevel reports whether s is level geometry.
func (s *Shape) IsLevel() bool { return s.Kind == Level }

// Digest returns a hash of a level's content.
func (s *Shape) Digest() uint64 { return s.level.Digest() }

// Cells returns the cells of a grid, and nil for any other shape.
func (s *Shape) Cells() *level.Cells {
	if !s.IsLevel() {
		return nil
	}
	return s.level.Cells()
}

// FlipCell makes a solid cell of a grid empty, or an empty one solid. It changes the grid in place, and so every copy
// of s, unless Share or Geometry has been called since the last change.
func (s *Shape) FlipCell(cell geom3.Cell) { s.level = s.level.Flip(Coordinates(cell)) }

// Share makes sure that a copy of s stays as it is, even if s is a grid or a height field that is changed later.
func (s *Shape) Share() {
	if s.IsLevel() {
		s.level.Share()
	}
}

// Name identifies a part: by its number for a triangle or a segment, and by its cell for a grid.
func (s *Shape) Name(part level.Part) (number int, cell geom3.Cell) {
	if cells := s.Cells(); cells != nil {
		return 0, cellOf(cells.Cell(part))
	}
	return int(part), geom3.Cell{}
}

// SetPart makes p a piece of a level at a pose. A cell need not be solid.
func (s *Shape) SetPart(p *Part, pose *geom3.Pose, index level.Part) {
	p.Index, p.Pose.Rotation = index, pose.Rotation
	if cells := s.level.Cells(); cells != nil {
		cell := cells.Cell(index)
		box := cells.Box(cell, cell)
		p.Shape, p.Pose.Position = boxOf(vecOf(cells.Size).Scale(0.5)), pose.Apply(boundsOf(&box).Center())
		return
	}
	a, b, c := s.level.Corners(index)
	p.Shape, p.Pose.Position = facetOf(vecOf(b).Sub(vecOf(a)), vecOf(c).Sub(vecOf(a))), pose.Apply(vecOf(a))
}

func boundsOf(b *level.Box) geom3.Bounds { return geom3.Bounds{Min: vecOf(b.Min), Max: vecOf(b.Max)} }

// carried returns the bounds of a box that is placed at a pose.
func carried(b geom3.Bounds, pose geom3.Pose) geom3.Bounds {
	box := boxOf(b.Size().Scale(0.5))
	return box.Bounds(geom3.Pose{Position: pose.Apply(b.Center()), Rotation: pose.Rotation})
}

func (s *Shape) levelBounds(pose geom3.Pose) geom3.Bounds {
	return carried(boundsOf(s.level.Bounds()), pose)
}

func (s *Shape) levelReach(from vec) float64 {
	b := boundsOf(s.level.Bounds())
	return b.Min.Sub(from).Abs().Max(b.Max.Sub(from).Abs()).Len()
}

// boxAround widens bounds in a level's frame by more than the rounding error of transforming them into that frame.
func boxAround(b geom3.Bounds) level.Box {
	const rounding = 1e-14
	b = b.Grow(float64(rounding * math.Sqrt(max(b.Min.LenSq(), b.Max.LenSq()))))
	return level.Box{Min: pointOf(b.Min), Max: pointOf(b.Max)}
}

// seenFrom returns a pose in the frame of another.
func seenFrom(frame, pose *geom3.Pose) geom3.Pose {
	return geom3.Pose{Position: frame.Unapply(pose.Position), Rotation: frame.Rotation.Inverse().Mul(pose.Rotation)}
}

// VisitParts calls visit, in a fixed order and until it returns false, for the parts of a level that may reach
// into a box along the world's axes.
func (s *Shape) VisitParts(pose *geom3.Pose, near geom3.Bounds, visit func(Part) bool) {
	const far = 1e100 // keeps the sums of infinite bounds finite
	everywhere := geom3.Bounds{}.Grow(far)
	near.Min, near.Max = near.Min.Sub(pose.Position).Max(everywhere.Min), near.Max.Sub(pose.Position).Min(everywhere.Max)
	search := level.Within(boxAround(carried(near, geom3.Pose{Rotation: pose.Rotation.Inverse()})))
	s.walk(pose, &search, visit)
}

func (s *Shape) walk(pose *geom3.Pose, search *level.Search, visit func(Part) bool) {
	var p Part
	s.level.Walk(search, func(index level.Part) bool {
		s.SetPart(&p, pose, index)
		return visit(p)
	})
}
