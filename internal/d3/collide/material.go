//carom:derive

package collide

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// Material returns the number of the material of a level's part, and zero for any other shape.
func (s *Shape) Material(part level.Part) uint8 {
	if !s.IsLevel() {
		return 0
	}
	return s.level.Material(part)
}

// PartNamed undoes Name.
func (s *Shape) PartNamed(number int, cell geom3.Cell) level.Part {
	if cells := s.Cells(); cells != nil {
		return cells.Code(Coordinates(cell))
	}
	return level.Part(number)
}

// SetCellMaterial gives a solid cell of a grid a material, on the terms of FlipCell.
func (s *Shape) SetCellMaterial(cell geom3.Cell, number uint8) {
	s.level = s.level.SetMaterial(Coordinates(cell), number)
}

// foundSeveralMaterials reports whether the parts that were found differ in their materials.
func (g *Gatherer) foundSeveralMaterials(s *Shape) bool {
	return s.level.HasMaterials() &&
		slices.ContainsFunc(g.found, func(f foundPart) bool { return s.Material(f.index) != s.Material(g.found[0].index) })
}

// splitByMaterial makes of each facing one for each material that its points are on. The points stay those of the
// whole plane, so a border between materials is no edge.
func (g *Gatherer) splitByMaterial(s *Shape, pose *geom3.Pose, approach *Approach) {
	for i := range g.facings {
		whole, first := g.facings[i], len(g.facings)
		for k, point := range whole.Points[:whole.Count] {
			part := whole.partUnder(s, pose, &point, approach)
			has := func(f Facing) bool { return s.Material(f.Part) == s.Material(part) }
			alone := Facing{Manifold{Normal: whole.Normal, Gap: point.Gap, Count: 1, Points: [MaxPoints]Point{point}}, part}
			switch other := slices.IndexFunc(g.facings[first:], has); {
			case k == 0:
				g.facings[i] = alone
			case has(g.facings[i]):
				g.facings[i].addPoint(point)
			case other >= 0:
				g.facings[first+other].addPoint(point)
			default:
				g.facings = append(g.facings, alone)
			}
		}
	}
}

func (f *Facing) addPoint(point Point) {
	f.Points[f.Count], f.Count, f.Gap = point, f.Count+1, min(f.Gap, point.Gap)
}

// partUnder returns the part that one of a facing's points is on, or will land on in this step.
func (f *Facing) partUnder(s *Shape, pose *geom3.Pose, point *Point, approach *Approach) level.Part {
	at := point.OnA
	for _, other := range f.Points[:f.Count] {
		at = at.AddScaled(other.OnA.Sub(point.OnA), tuning.MaterialInset/float64(f.Count))
	}
	if closing := -approach.Sweep.Dot(f.Normal); point.Gap > 0 && point.Gap < closing {
		at = at.AddScaled(approach.Sweep.AddScaled(f.Normal, closing), point.Gap/closing)
	}
	if hit, _, ok := s.ClosestOnLevel(pose, at.Add(pose.Position), approach.Margin); ok {
		return hit.Part
	}
	return f.Part
}
