//carom:derive

package phys3

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/particle"
	"github.com/carom-physics/carom/internal/simd"
)

// listObstacles prepares the search for what about so many particles of the flying system may meet.
func (w *World) listObstacles(particles float64) {
	const fewest, perShape = 256, 2 // particles that repay the making of a course
	f, shapes := &w.ambient.flying, w.shapeSlots.Len()
	f.collides = (f.system.collide || f.system.dieOnContact) && shapes > 0
	f.indexed = f.collides && particles > float64(fewest+perShape*shapes)
	if !f.indexed {
		return
	}
	f.course.Reset(&f.system.store)
	for i := range int32(len(w.shapes)) {
		if w.shapeSlots.Used(i) && w.stopsParticles(i) {
			f.course.Add(w.obstacle(i), &w.shapes[i].form)
		}
	}
	f.course.Finish(&f.system.store, f.system.radius, w.dt)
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
		o.Moved = now != b.from
		if o.Moved {
			o.Motion = now.Mul(b.from.Inverse())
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

// collideBlock bends the moves that the particles of a block have just made round what is in their way.
func (w *World) collideBlock(from, to int, desk *particleDesk) {
	f := &w.ambient.flying
	if !f.indexed {
		for i := from; i < to; i++ {
			w.collideParticle(i, desk)
		}
		return
	}
	doubtful := f.course.Glide(&f.flight, &f.system.store, from, to, &desk.Scratch, desk.path.Material, f.system.dieOnContact)
	for i := range simd.Marked(doubtful, to-from) {
		w.collideParticle(from+i, desk)
	}
}

func (w *World) collideParticle(i int, desk *particleDesk) {
	f := &w.ambient.flying
	desk.Trace(&f.flight, &f.system.store, i, &desk.path)
	switch {
	case !w.sweepParticle(desk):
	case f.system.dieOnContact:
		f.system.store.Kill(i)
	default:
		f.system.store.Finalize(i, &desk.path)
	}
}

// meetObstacles finds what the present leg of a desk's path meets first.
func (w *World) meetObstacles(desk *particleDesk) {
	f, path, listed := &w.ambient.flying, &desk.path, false
	if f.indexed {
		desk.near, listed = f.course.Near(path.From, path.Move, desk.near[:0])
	}
	if listed {
		for _, i := range desk.near {
			w.meetObstacle(path, &f.course.All[i])
		}
		return
	}
	box, trees := path.Segment().Grow(path.Margin()), w.broad.Trees()
	desk.near = append(desk.near[:0], w.broad.Planes()...)
	for i := range trees {
		desk.near = trees[i].Overlaps(box, desk.near)
	}
	for _, shape := range desk.near {
		if w.stopsParticles(shape) {
			o := w.obstacle(shape)
			w.meetObstacle(path, &o)
		}
	}
}

// sweepParticle follows a desk's path to its end, and reports whether it met anything.
func (w *World) sweepParticle(desk *particleDesk) (met bool) {
	f, path := &w.ambient.flying, &desk.path
	for {
		w.meetObstacles(desk)
		if !path.Met() {
			return met
		}
		met = true
		if f.system.dieOnContact || !path.Turn() {
			return met
		}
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
