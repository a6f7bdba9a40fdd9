//carom:derive

package phys3

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/blast"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// blasting is the room in which a blast is worked out. None of it outlasts the call.
type blasting struct {
	sync.Mutex // MeasureBlast may run from many goroutines
	scene      blast.Scene
	shapes     []int32
	targets    []blastTarget
	exposures  []Exposure
	starts     []geom3.Vec // of fragments

	def    BlastDef // with its centre lifted
	system *system  // whose particles are being pushed
}

type blastTarget struct {
	body int32
	part int
}

// Explode sets off a blast, which at once pushes and wakes the dynamic bodies that it reaches, pushes
// particles, and throws its shrapnel. It panics if def is invalid.
func (w *World) Explode(def BlastDef) {
	must("Explode", def.Validate())
	b := &w.ambient.blasting
	w.ambient.blasts.items = append(w.ambient.blasts.items, def)
	b.def = w.lifted(def)
	if def.Impulse != 0 && def.Radius > 0 {
		b.exposures = w.expose(&b.def, false, b.exposures[:0])
		for i := range b.exposures {
			w.takeBlast(&b.exposures[i], b.def.Center)
		}
		w.blastParticles()
	}
	w.throwShrapnel(&b.def)
}

// MeasureBlast appends to exposures what a blast would do to each body within its radius, in a fixed order,
// and changes nothing. Static and kinematic bodies are among them, though nothing moves those.
// Planes and level geometry only give cover. It panics if def is invalid.
func (w *World) MeasureBlast(def BlastDef, exposures []Exposure) []Exposure {
	must("MeasureBlast", def.Validate())
	def = w.lifted(def)
	w.ambient.blasting.Lock()
	defer w.ambient.blasting.Unlock()
	return w.expose(&def, true, exposures)
}

// Blasts visits the blasts that were set off just before the last step, say to draw them.
func (w *World) Blasts() iter.Seq[BlastDef] { return w.ambient.blasts.all() }

// sees reports whether a shape may give cover from a blast, and be pushed by it.
func (d *BlastDef) sees(w *World, s *shape) bool {
	filter := QueryFilter{Layers: d.Layers, Ignores: d.Ignores, Skip: d.Skip}
	return filter.admits(w, s)
}

// shapesSeen appends the shapes that a blast sees within some distance of its centre, and perhaps others, body by body.
func (w *World) shapesSeen(def *BlastDef, distance float64, shapes []int32) ([]int32, geom3.Bounds) {
	box, trees := geom3.Bounds{Min: def.Center, Max: def.Center}.Grow(distance), w.broad.Trees()
	shapes = append(shapes, w.broad.Planes()...)
	for i := range trees {
		shapes = trees[i].Overlaps(box, shapes)
	}
	shapes = slices.DeleteFunc(shapes, func(i int32) bool { return !def.sees(w, &w.shapes[i]) })
	slices.SortFunc(shapes, func(a, b int32) int { return int(cmp.Or(w.shapes[a].body-w.shapes[b].body, a-b)) })
	return shapes, box
}

// lifted returns a blast whose centre is clear of the surfaces that it lay on.
func (w *World) lifted(def BlastDef) BlastDef {
	const clearance = 0.01 // of the depth that counts as the surface
	var room [16]int32
	shapes, box := w.shapesSeen(&def, def.Radius*tuning.BlastLiftPerSize*clearance, room[:0])
	for _, i := range shapes {
		s := &w.shapes[i]
		pose, depth := w.shapePose(s), float64(min(s.size, def.Radius)*tuning.BlastLiftPerSize)
		s.visitParts(&pose, box, func(p part) bool {
			apart := collide.Distance(&p.form, &p.pose, &collide.Shape{}, &geom3.Pose{Position: def.Center})
			if lift := float64(depth*clearance) - apart.Distance; lift > 0 && apart.Distance >= -depth {
				def.Center = def.Center.AddScaled(apart.Normal, lift)
			}
			return true
		})
	}
	return def
}

// expose appends what a blast does to each dynamic body, or else in full to each body of any type.
func (w *World) expose(def *BlastDef, full bool, exposures []Exposure) []Exposure {
	b := &w.ambient.blasting
	w.stageBlast(def, full)
	for i := 0; i < len(b.targets); {
		var share blast.Share
		body := b.targets[i].body
		for ; i < len(b.targets) && b.targets[i].body == body; i++ {
			share.Add(b.scene.Measure(b.targets[i].part, def.ThroughWalls, full))
		}
		e := Exposure{Body: w.bodyHandle(body), Impulse: share.Push.Scale(def.Impulse), Point: w.bodies[body].center}
		if share.Open > 0 {
			e.Share, e.Point = min(share.Open/share.Whole, 1), def.Center.AddScaled(share.Places, 1/share.Open)
		}
		exposures = append(exposures, e)
	}
	return exposures
}

// stageBlast hands the scene the convex parts within reach of a blast, and lists those that are to be measured.
func (w *World) stageBlast(def *BlastDef, full bool) {
	b := &w.ambient.blasting
	b.scene.Reset(w.solver.Kernels(), def.Center, def.Radius, !def.NoFalloff)
	var box geom3.Bounds
	b.shapes, box = w.shapesSeen(def, def.Radius, b.shapes[:0])
	b.targets = b.targets[:0]
	for _, i := range b.shapes {
		s := &w.shapes[i]
		pose := w.shapePose(s)
		measured := w.bodies[s.body].kind == Dynamic || full && !s.form.IsLevel() && !s.form.IsPlane()
		if def.ThroughWalls && !measured || s.form.IsLevel() && s.contains(&pose, def.Center) {
			continue
		}
		s.visitParts(&pose, box, func(p part) bool {
			if index, added := b.scene.Add(&p.form, p.pose, s.body); added && measured {
				b.targets = append(b.targets, blastTarget{s.body, index})
			}
			return true
		})
	}
	b.scene.Sort()
}

// takeBlast pushes a body. Rays through one point have no moment about it, which gives the turn.
func (w *World) takeBlast(e *Exposure, center geom3.Vec) {
	b := &w.bodies[e.Body.index]
	inverse := b.inertia.Inverse(b.pose.Rotation, b.locks)
	spin := space.Add(b.spin, inverse.Apply(center.Sub(b.center).Cross(e.Impulse)))
	if rate := space.Len(spin); rate > tuning.MaxSpeed {
		spin = space.Scale(spin, tuning.MaxSpeed/2/rate)
	}
	e.Body.setMotion("Explode", capped(b.velocity.AddScaled(e.Impulse, b.inverseMass)), spin)
}
