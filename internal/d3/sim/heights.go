package sim

import (
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// SetHeights changes the samples of a height field from column x and row z on, and wakes the bodies next to them.
// A shell has no inside, and would let go of what it has risen past. So that is lifted.
func (s *Sim) SetHeights(i int32, x, z int, rows [][]float64) {
	field := &s.Shapes[i]
	pose, heights, rise := s.PoseOf(field), field.Form.Heights(), 0.0
	for dz, row := range rows {
		for dx, y := range row {
			rise = max(rise, y-heights.Values[(z+dz)*heights.Columns+x+dx])
		}
	}
	up, box := pose.Rotation.Apply(geom3.Vec{Y: 1}), field.Form.BoundsOver(pose, x-1, z-1, x+len(rows[0]), z+len(rows))
	box = box.Union(geom3.Bounds{Min: box.Min.AddScaled(up, rise), Max: box.Max.AddScaled(up, rise)})

	var above []int32
	var particles []particle.Selection
	if rise > 0 && field.InPlay {
		above = slices.DeleteFunc(s.Broad.Within(box, nil), func(other int32) bool {
			middle, _ := s.Shapes[other].Form.Ball()
			return !s.Collides(i, other) || !field.Form.IsBelow(&pose, s.PoseOf(&s.Shapes[other]).Apply(middle))
		})
		slices.Sort(above)
		particles = s.Particles.Above(i, box)
	}
	s.EditLevel(i, box, func(form *collide.Shape) { form.SetHeights(x, z, rows) })
	for _, other := range above {
		s.liftOnto(field, &s.Shapes[other], up, rise)
	}
	s.Particles.LiftOnto(i, particles)
}

// liftOnto puts a shape on a height field that has risen by at most some m, and moves its island with it. It leaves an overlap
// within the slop, which any resting shape has.
func (s *Sim) liftOnto(field, shape *store.Shape, up geom3.Vec, rise float64) {
	shallow, from := float64(shape.Size*tuning.SlopPerSize), s.PoseOf(shape)
	from.Position = from.Position.AddScaled(up, rise+shallow)
	hit, deep := field.CastShape(new(s.PoseOf(field)), &shape.Form, &from, up.Scale(-rise))
	if !deep {
		return
	}
	way := up.Scale(shallow + float64(rise*(1-hit.Fraction)))
	for member := range s.islands.Members(shape.Body) {
		to := s.Bodies[member].Pose
		to.Position = to.Position.Add(way)
		s.Teleport(member, to)
		if c := s.Characters.Of(member); c != nil {
			c.Follow(to.Position)
		}
	}
}
