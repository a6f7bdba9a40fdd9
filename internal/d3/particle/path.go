//carom:derive

package particle

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/field"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Material says how particles collide with shapes.
type Material struct{ Radius, Restitution, Friction float64 }

// An Obstacle is a shape at the end of a step.
type Obstacle struct {
	Shape int32
	// Form is nil for a shape of many parts.
	Form *collide.Shape
	Pose geom3.Pose
	// Moved says that the shape moved in this step. Motion takes each of its points from where it began to where it is.
	Moved  bool
	Motion geom3.Pose
	// Conveyor and OneWay are in the world's axes; OneWay is zero or unit.
	Conveyor, OneWay geom3.Vec
}

// A Path is a particle's way through a step, one straight segment after another.
//
// A moving shape is tested at its final pose. To make up for that, the segment is shifted by how far the shape has yet
// to carry the point where the path began. Using one such point for the whole path leaves no gap between the segments.
type Path struct {
	Material
	Seconds float64 // of the whole step
	Spread  float64 // that of the Obstacles, if there are any

	// From and Move are the present segment, and Before and After the velocities at its ends.
	From, Move    geom3.Vec
	Before, After geom3.Vec

	start      geom3.Vec
	gain       geom3.Vec // of velocity, over the whole step
	keep, once float64   // the drag factors of the present segment: see field.Stride
	left       float64   // the present segment's share of the step
	skin       float64   // m
	segments   int       // finished
	metStill   bool      // it has hit a shape that does not move
	hit, last  contact
}

// A contact is where a segment hits a convex part.
type contact struct {
	fraction, gap float64
	normal        geom3.Vec
	carried       geom3.Vec // the shift of the obstacle, for a whole step
	belt          geom3.Vec // the velocity of its conveyor
	velocity      geom3.Vec // of its surface
	shape         int32
	part          int64
}

const (
	noContact = 2    // a fraction
	leastSize = 1e-3 // m; it gives a particle at the very origin a skin
	// A particle stops clearSkins from a shape, and counts as lying on it within touchingSkins.
	clearSkins, touchingSkins = 2, 4
)

// Begin starts a path whose first segment is set, and which takes the last share of a step. Its end will be stored relative to an origin.
func (p *Path) Begin(origin geom3.Vec, stride *field.Stride, share float64) {
	p.skin = skinAt(p.From, origin, taxicab(p.Move)+p.Radius+p.Spread)
	p.start, p.gain, p.keep, p.once, p.left, p.segments = p.From, p.After.Sub(p.Before), stride.Keep, stride.Once, share, 0
	p.hit.fraction, p.last.shape, p.metStill = noContact, -1, false
}

// skinAt returns the skin of a particle at a point, whose position is stored relative to an origin. More, in m, is the
// sum of the other lengths that are rounded.
func skinAt(point, origin geom3.Vec, more float64) float64 {
	return float64((taxicab(point.Sub(origin)) + sizeAt(origin, more)) * tuning.SkinPerDistance)
}

// sizeAt returns the part of the length that a skin is scaled by that is the same for all particles of one origin.
func sizeAt(origin geom3.Vec, more float64) float64 {
	const float64Share = 0x1p-27 // of float32's rounding
	return more + leastSize + float64(taxicab(origin)*float64Share)
}

// Segment returns the box that the particle's centre sweeps.
func (p *Path) Segment() geom3.Bounds {
	to := p.From.Add(p.Move)
	return geom3.Bounds{Min: p.From.Min(to), Max: p.From.Max(to)}
}

// Margin returns how far from its segment the particle may hit something.
func (p *Path) Margin() float64 { return p.Radius + float64(touchingSkins*p.skin) }

// Reach returns a box that holds every part of an obstacle that the segment may hit.
func (p *Path) Reach(o *Obstacle) geom3.Bounds {
	box := p.Segment()
	if o.Moved {
		from := p.From.AddScaled(o.Motion.Apply(p.start).Sub(p.start), p.left)
		box = box.Union(geom3.Bounds{Min: from, Max: from})
	}
	return box.Grow(p.Margin())
}

// Met reports whether the segment has hit anything.
func (p *Path) Met() bool { return p.hit.fraction != noContact }

// Meet notes where the segment hits a convex part of an obstacle, if that is sooner than any other hit so far.
// A particle whose centre is inside a part passes out of it freely, unless that is a plane.
func (p *Path) Meet(o *Obstacle, part int64, form *collide.Shape, pose *geom3.Pose) {
	if o.Shape == p.last.shape && part == p.last.part {
		return // the segment leads away from it
	}
	from, move, carried := p.From, p.Move, geom3.Vec{}
	if o.Moved {
		carried = o.Motion.Apply(p.start).Sub(p.start)
		from, move = from.AddScaled(carried, p.left), move.AddScaled(carried, -p.left)
	}
	normal, gap, fraction := p.sweep(form, pose, from, move)
	if fraction == noContact || o.OneWay != (geom3.Vec{}) && (o.OneWay.Dot(normal) < tuning.OneWayCosine || normal.Dot(move) >= 0) {
		return
	}
	// Of simultaneous hits the smaller gap wins, and then the lower shape, so that no result depends on the order of a
	// search.
	if h := &p.hit; fraction < h.fraction || fraction == h.fraction && (gap < h.gap || gap == h.gap && o.Shape < h.shape) {
		h.fraction, h.gap, h.normal, h.shape, h.part = fraction, gap, normal, o.Shape, part
		h.carried, h.belt, h.velocity = carried, o.Conveyor, o.Conveyor
		if o.Moved {
			point := from.AddScaled(move, fraction)
			h.velocity = h.velocity.AddScaled(point.Sub(o.Motion.Unapply(point)), 1/p.Seconds)
		}
	}
}

// sweep returns where a move first comes within clearSkins of a form. The distance is a convex function
// along it, so Newton's method closes in without ever passing.
func (p *Path) sweep(form *collide.Shape, pose *geom3.Pose, from, move geom3.Vec) (normal geom3.Vec, gap, fraction float64) {
	const mostRounds = 24
	clearance, touching := p.Radius+float64(clearSkins*p.skin), float64(p.skin/4)
	if p.segments == 0 {
		touching = (touchingSkins - clearSkins) * p.skin // a particle that lay on the shape must not creep by falling through this gap in every step
	}
	for range mostRounds {
		at := from.AddScaled(move, fraction)
		_, outward, distance := form.Closest(pose, at)
		if outward == (geom3.Vec{}) {
			outward, distance = inside(form, pose, at)
			if distance < -4*p.skin && !form.IsPlane() {
				return normal, 0, noContact
			}
		}
		normal, gap = outward, distance-clearance
		approach := -normal.Dot(move)
		if gap <= touching && (approach > 0 || gap < approach) {
			break
		}
		if !(gap < approach*(1-fraction)) {
			return normal, 0, noContact
		}
		fraction, touching = fraction+gap/approach, float64(p.skin/4)
	}
	return normal, gap, fraction
}

// inside returns the way out for a point that a form contains, and minus its depth.
func inside(form *collide.Shape, pose *geom3.Pose, point geom3.Vec) (normal geom3.Vec, distance float64) {
	apart := collide.Distance(form, pose, &collide.Shape{}, &geom3.Pose{Position: point})
	return apart.Normal, apart.Distance
}
