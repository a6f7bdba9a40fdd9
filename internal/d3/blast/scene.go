//carom:derive

// Package blast sets off explosions. It finds how much of each convex shape their centres can see, pushes bodies and particles
// by that share, and throws shrapnel.
package blast

import (
	"cmp"
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
)

// A Scene holds the convex parts within reach of a blast. Its zero value is ready for Reset.
type Scene struct {
	kernels simd.Set
	center  geom3.Vec
	radius  float64
	fade    float64 // the share of its strength that the blast loses over its radius

	parts   []part
	order   []rank // nearest first
	shadows []shadowLanes
	marks   []uint16
	view    view
}

// A part is a convex form, placed relative to the blast's centre.
type part struct {
	form      collide.Shape
	pose      geom3.Pose
	body      int32
	alone     bool      // no other part belongs to its body
	index     int32     // among the parts, which settles ties
	toward    geom3.Vec // unit, to its nearest point
	near, far float64   // m: bounds on the distances of its points
	sight     sightValue
	outline   outline
}

type rank struct {
	near float64
	part int32
}

// A Share is the part of a blast that a shape takes, in units of the whole.
type Share struct {
	// Push is the sum of the directions that reach the shape, each faded by its distance.
	Push geom3.Vec
	// Open is the share of all directions that reach it, and Whole the share that would without cover.
	Open, Whole float64
	// Places is the sum of the points that are hit, relative to the centre. Divided by Open it is their mean.
	Places geom3.Vec
}

// Add adds another share.
func (s *Share) Add(o Share) {
	*s = Share{s.Push.Add(o.Push), s.Open + o.Open, s.Whole + o.Whole, s.Places.Add(o.Places)}
}

// Reset empties the scene for another blast.
func (s *Scene) Reset(kernels simd.Set, center geom3.Vec, radius float64, fades bool) {
	s.kernels, s.center, s.radius, s.fade, s.parts = kernels, center, radius, 0, s.parts[:0]
	if fades {
		s.fade = 1
	}
}

// Add adds a convex form of a body, unless it is out of reach or holds the centre, and returns its number.
// The parts of one body must be added together.
func (s *Scene) Add(form *collide.Shape, pose geom3.Pose, body int32) (index int, added bool) {
	pose.Position = pose.Position.Sub(s.center)
	_, normal, near := form.Closest(&pose, geom3.Vec{})
	if !(near > 0 && near < s.radius) {
		return 0, false
	}
	index = len(s.parts)
	s.parts = append(s.parts, part{
		form: *form, pose: pose, body: body, alone: true, index: int32(index), toward: normal.Neg(), near: near, far: math.Inf(1),
	})
	p := &s.parts[index]
	if index > 0 && s.parts[index-1].body == body {
		p.alone, s.parts[index-1].alone = false, false
	}
	p.sight = sightValue{Axis: narrow(p.toward), Sin: 1} // every convex form lies within this half of all directions
	if !form.IsPlane() {
		middle := form.Bounds(geom3.Pose{}).Center()
		offset, reach := pose.Apply(middle), form.Reach(middle)
		distance := offset.Len()
		p.far = distance + reach
		if reach < distance {
			sin := reach / distance
			p.sight = sightValue{narrow(offset.Scale(1 / distance)), float32(math.Sqrt((1 - sin) * (1 + sin))), float32(sin)}
		}
	}
	return index, true
}

// Sort readies the scene for Measure, once all its parts are in.
func (s *Scene) Sort() {
	s.order = s.order[:0]
	for i := range s.parts {
		s.order = append(s.order, rank{s.parts[i].near, int32(i)})
	}
	slices.SortFunc(s.order, func(a, b rank) int {
		if a.near != b.near {
			return cmp.Compare(a.near, b.near)
		}
		return int(a.part - b.part)
	})
	batches := simd.Batches(len(s.parts))
	s.shadows, s.marks = slices.Grow(s.shadows[:0], batches)[:batches], slices.Grow(s.marks[:0], batches)[:batches]
	for i, r := range s.order {
		sight, shadow, lane := &s.parts[r.part].sight, &s.shadows[i/simd.Lanes], i%simd.Lanes
		shadow.Axis.set(lane, sight.Axis)
		shadow.Cos[lane], shadow.Sin[lane] = sight.Cos, sight.Sin
	}
}

// Measure returns the share that a part takes; it must not be a plane. Other parts of its body always cover it,
// and those of other bodies do unless throughWalls is set. Whole is found only on request.
func (s *Scene) Measure(index int, throughWalls, whole bool) (share Share) {
	target, count := &s.parts[index], 0
	if !s.view.aim(s, target) {
		return share
	}
	if !throughWalls || !target.alone {
		count, _ = slices.BinarySearchFunc(s.order, target.far, func(r rank, far float64) int { return cmp.Compare(r.near, far) })
		overlapCones(s.kernels, s.shadows, s.marks, &target.sight, count)
	}
	if !target.alone && !s.cover(target, count, true) {
		return share
	}
	uncovered := 0.0
	if whole {
		uncovered = s.view.open(s)
	}
	if throughWalls || s.cover(target, count, false) {
		share = s.view.sum(s, target)
	}
	share.Whole = uncovered
	return share
}

// cover removes from view what the marked parts hide of the target, and reports whether any of it is left. It uses the
// parts of the target's own body if own is set, and else all others. The nearest come first: they hide the most, so a
// buried target ends the loop early.
func (s *Scene) cover(target *part, count int, own bool) bool {
	for i := range simd.Marked(s.marks, count) {
		if p := &s.parts[s.order[i].part]; p != target && (p.body == target.body) == own && !s.view.cover(s, target, p) {
			return false
		}
	}
	return true
}

// pastReach is a depth beyond the blast's radius, which is 1.
const pastReach = 2

// depth returns how far a direction goes until it meets a part, as a share of the blast's radius: pastReach if it does not.
func (s *Scene) depth(p *part, direction geom3.Vec) float64 {
	if hit, ok := p.form.CastRay(&p.pose, geom3.Vec{}, direction.Scale(s.radius), 1); ok {
		return hit.Fraction
	}
	return pastReach
}

// bias scales the depth of a part that may cover a target, so that of two flush faces the one added first is in front.
func bias(p, target *part) float64 {
	if p.index < target.index {
		return 1 - flush
	}
	return 1 + flush
}
