//carom:derive

package blast

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/optional"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
)

const (
	defaultShrapnelMass        = 0.01 // kg
	defaultShrapnelRadius      = 0.02 // m
	defaultShrapnelLife        = 1    // s
	defaultShrapnelRestitution = 0.8
	shrapnelGroup              = math.MinInt32
)

// A ShrapnelDef describes the fragments that a blast throws. The public def documents its fields.
type ShrapnelDef struct {
	Count                     int
	Speed, Mass, Radius, Life float64
	Restitution               optional.Float
	Filter                    store.Filter
	Tag                       uint64
}

// A Fragment is a body that is removed when its time is up.
type Fragment struct {
	Body     slot.Handle
	TimeLeft float64 // s
}

func (bs *Set) throwShrapnel(def *Def) {
	d, w := &def.Shrapnel, &bs.work
	radius := cmp.Or(d.Radius, defaultShrapnelRadius)
	w.form = collide.NewShape(scatter.Ball(radius))
	w.shape = store.ShapeDef{Friction: optional.Some(0), FrictionMix: store.MixMin, Restitution: d.Restitution.Or(defaultShrapnelRestitution), Filter: d.Filter}
	w.shape.Filter.Group = cmp.Or(d.Filter.Group, shrapnelGroup)
	// A fragment that began across a shell could leave on either side.
	walls := Def{Mask: store.Mask{Ignores: d.Filter.Ignores}, Skip: def.Skip}
	filter := walls.filter()
	walls.Center = query.ClearOfShells(bs.deps.Store, &filter, def.Center, radius)
	// All places are found first, or one fragment would be in the way of the next.
	w.starts = w.starts[:0]
	for i := range d.Count {
		w.starts = append(w.starts, bs.outsideBomb(&walls, scatter.Evenly(i, d.Count), radius))
	}
	for i, start := range w.starts {
		w.body = store.BodyDef{
			Pose: geom3.Pose{Position: start}, Velocity: space.Capped(scatter.Evenly(i, d.Count).Scale(d.Speed)),
			Mass: cmp.Or(d.Mass, defaultShrapnelMass), GravityScale: 1, FixedRotation: true, Tag: d.Tag,
		}
		body := bs.deps.Host.AddBody(&w.body)
		bs.deps.Host.AddShape(body, &w.form, &w.shape, d.Tag)
		bs.Shrapnel = append(bs.Shrapnel, Fragment{bs.deps.Store.BodySlots.Handle(body), cmp.Or(d.Life, defaultShrapnelLife)})
	}
}

// outsideBomb returns where a fragment starts: at the centre, or just outside the body that the blast skips,
// which may stay in the world. It never starts beyond another shape.
func (bs *Set) outsideBomb(def *Def, direction geom3.Vec, radius float64) geom3.Vec {
	st, bomb, distance := bs.deps.Store, def.Skip, 0.0
	if st.BodySlots.Holds(bomb) {
		for i := range st.ShapesOf.All(bomb.Index) {
			s := &st.Shapes[i]
			if pose := st.PoseOf(s); s.InPlay && !s.Form.IsPlane() && s.Contains(&pose, def.Center) {
				distance = max(distance, s.Form.Reach(pose.Unapply(def.Center))+radius+radius)
			}
		}
	}
	if distance > 0 {
		if hit, found := bs.cover(def, direction.Scale(distance+radius)); found {
			distance = max(hit.Distance-radius, 0)
		}
	}
	limit := space.Uniform(tuning.MaxLength)
	return def.Center.AddScaled(direction, distance).Min(limit).Max(limit.Neg())
}

// ageShrapnel removes the fragments whose time is up, and counts a step against the others.
func (bs *Set) ageShrapnel(dt float64) {
	const rounding = 1e-6 // of a step
	slots := &bs.deps.Store.BodySlots
	for i := range bs.Shrapnel {
		if f := &bs.Shrapnel[i]; f.TimeLeft > dt*rounding {
			f.TimeLeft -= dt
		} else if slots.Holds(f.Body) {
			bs.deps.Host.RemoveBody(f.Body.Index)
		}
	}
	bs.Shrapnel = slices.DeleteFunc(bs.Shrapnel, func(f Fragment) bool { return !slots.Holds(f.Body) })
}
