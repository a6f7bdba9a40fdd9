//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/tuning"
)

// mostIndexed is the number of shapes past which the world's trees serve a particle sooner than an index.
const mostIndexed = 1024

// listObstacles prepares the search for what about so many particles of the flying system may meet.
func (w *World) listObstacles(particles float64) {
	const indexCost = 64 // as many searches of the trees, plus one for each shape
	f, shapes := &w.ambient.flying, w.shapeSlots.Len()
	f.collides = (f.system.collide || f.system.dieOnContact) && shapes > 0
	if f.indexed = f.collides && shapes <= mostIndexed && particles > float64(indexCost+shapes); !f.indexed {
		return
	}
	f.obstacles, f.boxes = f.obstacles[:0], f.boxes[:0]
	for i := range int32(len(w.shapes)) {
		if w.shapeSlots.Used(i) && w.stopsParticles(i) {
			o := w.obstacle(i)
			f.obstacles, f.boxes = append(f.obstacles, o), append(f.boxes, w.obstacleBox(&o))
		}
	}
	f.index.Build(&f.system.store, f.boxes)
}

func (w *World) stopsParticles(shape int32) bool {
	s := &w.shapes[shape]
	return s.inPlay && !s.def.Sensor && s.def.Filter.meets(&w.ambient.flying.system.filter)
}

func (w *World) obstacle(shape int32) particle.Obstacle {
	s := &w.shapes[shape]
	o := particle.Obstacle{Shape: shape, Pose: w.shapePose(s)}
	if !s.form.IsLevel() {
		o.Form = &s.form
	}
	if b := &w.bodies[s.body]; b.movedIn == w.steps {
		now := geom3.Pose{Position: b.center, Rotation: b.pose.Rotation}
		if o.Moved = now != b.from; o.Moved {
			o.Carry = now.Mul(b.from.Inverse())
		}
	}
	if s.conveys {
		o.Conveyor = o.Pose.Rotation.Apply(s.def.Conveyor)
	}
	if s.oneWay {
		o.OneWay = o.Pose.Rotation.Apply(s.def.OneWay.Unit())
	}
	return o
}

// obstacleBox returns the places where a particle's centre may have met an obstacle in this step.
func (w *World) obstacleBox(o *particle.Obstacle) geom3.Bounds {
	s, system := &w.shapes[o.Shape], w.ambient.flying.system
	box, size := s.bounds(o.Pose), o.Pose.Position.Dist(system.store.Origin())
	if normal, ok := s.form.PlaneNormal(); !ok {
		if size += s.form.Reach(geom3.Vec{}); o.Moved {
			box = box.Union(s.bounds(o.Carry.Inverse().Mul(o.Pose)))
		}
	} else if !o.Moved {
		box = particle.Behind(o.Pose.Position, o.Pose.Rotation.Apply(normal))
	}
	return box.Grow(system.radius + float64(8*tuning.SkinPerDistance*size))
}

// collideBlock bends the moves that the particles of a block have just made round what is in their way.
func (w *World) collideBlock(from, to int, desk *particleDesk) {
	f := &w.ambient.flying
	store := &f.system.store
	if f.indexed {
		desk.Locate(&f.flight, store, from, to, &f.index)
	}
	for i := from; i < to; i++ {
		var near []int32
		if f.indexed {
			if i, near = desk.NextNear(i, to, &f.index, desk.near[:0]); i == to {
				return
			}
		}
		if desk.Trace(&f.flight, store, i, &desk.path); !f.indexed {
			near = w.obstaclesNear(desk)
		}
		switch {
		case !w.sweepParticle(desk, near):
		case f.system.dieOnContact:
			store.Kill(i)
		default:
			store.Land(i, &desk.path)
		}
	}
}

// obstaclesNear lists what the present leg of a desk's path may meet: obstacles if there is an index, or else shapes.
func (w *World) obstaclesNear(desk *particleDesk) []int32 {
	if f := &w.ambient.flying; f.indexed {
		return f.index.Near(desk.path.Leg(), desk.near[:0])
	}
	box, trees := desk.path.Leg().Grow(desk.path.Margin()), w.broad.Trees()
	desk.near = append(desk.near[:0], w.broad.Planes()...)
	for i := range trees {
		desk.near = trees[i].Overlaps(box, desk.near)
	}
	return desk.near
}

// sweepParticle follows a desk's path to its end, and reports whether it met anything.
func (w *World) sweepParticle(desk *particleDesk, near []int32) (met bool) {
	f, path := &w.ambient.flying, &desk.path
	for {
		for _, i := range near {
			if f.indexed {
				w.meetObstacle(path, &f.obstacles[i])
			} else if w.stopsParticles(i) {
				o := w.obstacle(i)
				w.meetObstacle(path, &o)
			}
		}
		if !path.Met() {
			return met
		}
		if met = true; f.system.dieOnContact || !path.Turn() {
			return met
		}
		near = w.obstaclesNear(desk)
	}
}

func (w *World) meetObstacle(path *particle.Path, o *particle.Obstacle) {
	if o.Form != nil {
		path.Meet(o, 0, o.Form, &o.Pose)
		return
	}
	w.shapes[o.Shape].visitParts(&o.Pose, path.Reach(o), func(p part) bool {
		path.Meet(o, p.index, &p.form, &p.pose)
		return true
	})
}
