//carom:derive

package particle

import (
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
)

// listObstacles prepares the search for what about so many particles of the running system may hit.
func (ps *Set) listObstacles(particles float64) {
	const fewest, perShape = 256, 2 // particles that repay the making of an index
	st, step := ps.deps.Store, &ps.step
	def, shapes := &step.system.Def, st.ShapeSlots.Len()
	step.collides = def.collides() && shapes > 0
	step.indexed = step.collides && particles > float64(fewest+perShape*shapes)
	if !step.indexed {
		return
	}
	step.obstacles.Reset(&step.system.Store)
	for i := range st.ShapeSlots.All {
		if ps.stops(i) {
			step.obstacles.Add(ps.obstacle(i), &st.Shapes[i].Form)
		}
	}
	step.obstacles.Finish(&step.system.Store, def.Radius, st.DT)
}

// stops reports whether a shape is solid to the running system.
func (ps *Set) stops(shape int32) bool {
	return ps.step.system.Def.stoppedBy(&ps.deps.Store.Shapes[shape])
}

func (ps *Set) obstacle(shape int32) Obstacle {
	st := ps.deps.Store
	s := &st.Shapes[shape]
	o := Obstacle{Shape: shape, Pose: st.PoseOf(s)}
	if !s.Form.IsLevel() {
		o.Form = &s.Form
	}
	if b := &st.Bodies[s.Body]; b.MovedIn == st.Steps && b.CenterPose() != b.From {
		o.Moved, o.Motion = true, b.CenterPose().Mul(b.From.Inverse())
	}
	if s.Conveys {
		o.Conveyor = o.Pose.Rotation.Apply(s.Def.Conveyor)
	}
	if s.OneWay {
		o.OneWay = o.Pose.Rotation.Apply(s.Def.OneWay.Unit())
	}
	return o
}

// collideBlock bends the moves that the particles of a block have just made round what is in their way.
func (ps *Set) collideBlock(from, to int, w *worker) {
	step := &ps.step
	if !step.indexed {
		for i := from; i < to; i++ {
			ps.collideParticle(i, w)
		}
		return
	}
	needsPath := step.obstacles.Glide(&step.integrator, &step.system.Store, from, to, &w.Scratch, w.path.Material, step.system.Def.DieOnContact)
	for i := range simd.Marked(needsPath, to-from) {
		ps.collideParticle(from+i, w)
	}
}

func (ps *Set) collideParticle(i int, w *worker) {
	s := ps.step.system
	w.Trace(&ps.step.integrator, &s.Store, i, &w.path)
	switch {
	case !ps.sweep(w):
	case s.Def.DieOnContact:
		s.Store.Kill(i)
	default:
		s.Store.Finalize(i, &w.path)
	}
}

// sweep follows a worker's path to its end, and reports whether it hit anything.
func (ps *Set) sweep(w *worker) (hit bool) {
	for {
		ps.castSegment(w)
		if !w.path.Met() {
			return hit
		}
		hit = true
		if ps.step.system.Def.DieOnContact || !w.path.Turn() {
			return hit
		}
	}
}

// castSegment finds what the present segment of a worker's path hits first.
func (ps *Set) castSegment(w *worker) {
	step, path, listed := &ps.step, &w.path, false
	if step.indexed {
		w.near, listed = step.obstacles.Near(path.From, path.Move, w.near[:0])
	}
	if listed {
		for _, i := range w.near {
			ps.castAt(path, &step.obstacles.All[i])
		}
		return
	}
	w.near = ps.deps.Store.Broad.AppendNear(w.near[:0], path.Segment().Grow(path.Margin()))
	for _, shape := range w.near {
		if ps.stops(shape) {
			o := ps.obstacle(shape)
			ps.castAt(path, &o)
		}
	}
}

func (ps *Set) castAt(path *Path, o *Obstacle) {
	if o.Form != nil {
		path.Meet(o, 0, o.Form, &o.Pose)
		return
	}
	s, own := &ps.deps.Store.Shapes[o.Shape], *o
	s.VisitParts(&o.Pose, path.Reach(o), func(p collide.Part) bool {
		if s.Conveys {
			own.Conveyor = o.Pose.Rotation.Apply(s.MaterialAt(p.Index).Conveyor)
		}
		path.Meet(&own, p.Index, &p.Shape, &p.Pose)
		return true
	})
}
