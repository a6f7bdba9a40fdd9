//carom:derive

package blast

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/query"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// An Exposure is what a blast does to one body. The public type documents its fields.
type Exposure struct {
	Body           int32
	Share          float64
	Impulse, Point geom3.Vec
}

// A target is a part of the scene that is to be measured.
type target struct {
	body int32
	part int
}

// Measure reports what a blast would do to each body within its radius, in a fixed order. It is safe from many goroutines.
func (bs *Set) Measure(def Def, report func(Exposure)) {
	def = bs.lifted(def)
	bs.work.Lock()
	defer bs.work.Unlock()
	bs.expose(&def, true, report)
}

// Rays reports where each of count directions from a blast's centre ends, and whether that is on a shape.
func (bs *Set) Rays(def Def, count int, report func(end query.Hit, covered bool)) {
	def = bs.lifted(def)
	for i := range count {
		delta := scatter.Evenly(i, count).Scale(def.Radius)
		hit, covered := bs.cover(&def, delta)
		if !covered {
			hit.Point, hit.Fraction, hit.Distance = def.Center.Add(delta), 1, def.Radius
		}
		report(hit, covered)
	}
}

// cover returns the first shape that gives cover along a ray from a blast's centre.
func (bs *Set) cover(def *Def, delta geom3.Vec) (nearest query.Hit, found bool) {
	if def.ThroughWalls {
		return nearest, false
	}
	ray, filter, limit := query.Ray(def.Center, delta), def.filter(), 1.0
	ray.Each(bs.deps.Store, &filter, func(hit query.Hit) float64 {
		if holdsCenter := hit.Normal == (geom3.Vec{}); !holdsCenter && (!found || hit.Before(&nearest)) {
			nearest, found, limit = hit, true, hit.Fraction
		}
		return limit
	})
	return nearest, found
}

// shapesSeen appends the shapes that a blast sees within some distance of its centre, and perhaps others, body by body.
func (bs *Set) shapesSeen(def *Def, distance float64, shapes []int32) ([]int32, geom3.Bounds) {
	st, filter, box := bs.deps.Store, def.filter(), geom3.Bounds{Min: def.Center, Max: def.Center}.Grow(distance)
	shapes = slices.DeleteFunc(st.Broad.AppendNear(shapes, box), func(i int32) bool { return !filter.Sees(st, i) })
	slices.SortFunc(shapes, func(a, b int32) int { return int(cmp.Or(st.Shapes[a].Body-st.Shapes[b].Body, a-b)) })
	return shapes, box
}

// lifted returns a blast whose centre is clear of the surfaces that it lay on, and on the same side of any shell.
func (bs *Set) lifted(def Def) Def {
	const clearance = 0.01 // of the depth that counts as the surface
	st, filter := bs.deps.Store, def.filter()
	var buffer [16]int32
	shapes, box := bs.shapesSeen(&def, def.Radius*tuning.SunkPerSize*clearance, buffer[:0])
	depthIn := func(s *store.Shape) float64 { return float64(min(s.Size, def.Radius) * tuning.SunkPerSize) }
	for _, i := range shapes {
		if s := &st.Shapes[i]; s.Form.IsShell() {
			def.Center = query.ClearOfShells(st, &filter, def.Center, float64(depthIn(s)*clearance))
		}
	}
	for _, i := range shapes {
		s := &st.Shapes[i]
		if s.Form.IsShell() {
			continue
		}
		pose, depth := st.PoseOf(s), depthIn(s)
		s.VisitParts(&pose, box, func(p collide.Part) bool {
			apart := collide.Distance(&p.Shape, &p.Pose, &collide.Shape{}, &geom3.Pose{Position: def.Center})
			if lift := float64(depth*clearance) - apart.Distance; lift > 0 && apart.Distance >= -depth {
				def.Center = query.ShortOfShells(st, &filter, def.Center, apart.Normal.Scale(lift))
			}
			return true
		})
	}
	return def
}

// expose reports what a blast does to each dynamic body, or else in full to each body of any type.
func (bs *Set) expose(def *Def, full bool, report func(Exposure)) {
	w := &bs.work
	bs.fillScene(def, full)
	for i := 0; i < len(w.targets); {
		var share Share
		body := w.targets[i].body
		for ; i < len(w.targets) && w.targets[i].body == body; i++ {
			share.Add(w.scene.Measure(w.targets[i].part, def.ThroughWalls, full))
		}
		e := Exposure{Body: body, Impulse: share.Push.Scale(def.Impulse), Point: bs.deps.Store.Bodies[body].Center}
		if share.Open > 0 {
			e.Share, e.Point = min(share.Open/share.Whole, 1), def.Center.AddScaled(share.Places, 1/share.Open)
		}
		report(e)
	}
}

// fillScene hands the scene the convex parts within reach of a blast, and lists those that are to be measured.
func (bs *Set) fillScene(def *Def, full bool) {
	st, w := bs.deps.Store, &bs.work
	w.scene.Reset(bs.deps.Kernels, def.Center, def.Radius, !def.NoFalloff)
	var box geom3.Bounds
	w.shapes, box = bs.shapesSeen(def, def.Radius, w.shapes[:0])
	w.targets = w.targets[:0]
	for _, i := range w.shapes {
		s := &st.Shapes[i]
		pose := st.PoseOf(s)
		measured := st.IsDynamic(s.Body) || full && !s.Form.IsLevel() && !s.Form.IsPlane()
		if def.ThroughWalls && !measured || s.Form.IsLevel() && s.Contains(&pose, def.Center) {
			continue
		}
		s.VisitParts(&pose, box, func(p collide.Part) bool {
			if index, added := w.scene.Add(&p.Shape, p.Pose, s.Body); added && measured {
				w.targets = append(w.targets, target{s.Body, index})
			}
			return true
		})
	}
	w.scene.Sort()
}
