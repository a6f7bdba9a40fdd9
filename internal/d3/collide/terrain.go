package collide

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// A box or a hull on curved ground is near many triangles, and most would give it only a contact on an internal edge.
// So it is collided with the ground's features instead, each once: its vertices with the faces, its edges with the ridges,
// and its faces with the peaks. Those are all the ways in which two polyhedra touch, and none needs correcting.

// A terrain is the scratch of that search. All is in the frame of b.
type terrain struct {
	ground *level.Geometry
	frame  // of the level
	b      Shape
	center vec
	sweep  vec
	slop   float64
	margin float64 // m: that of the approach
	reach  float64 // m that a point of b may move along the ground before the next search
	tilt   float64 // rad that b may turn

	facets []groundFacet
	lower  underbody
	holds  []foothold
	spokes []vec // from a corner to its neighbours
}

// A groundFacet is a triangle of the ground.
type groundFacet struct {
	index   level.Part
	corners [3]vec
	front   vec // the unit normal about which they are anticlockwise
}

// take deals with those of the parts found that are smooth, if b is a polytope and any is curved.
// It leaves them all if b is buried, or if another static shape covers a contact.
func (t *terrain) take(g *Gatherer, s *Shape, pose *geom3.Pose, b *Part, approach *Approach, ofA, ofB Neighbours) {
	if b.Shape.poly == nil || !t.gather(s, pose, b, g.found) {
		return
	}
	defer t.forget()
	t.search(b, approach)
	if slices.ContainsFunc(t.holds, func(c foothold) bool { return c.gap < -approach.buried() && t.stands(&c) }) {
		return
	}
	var toWorld frame
	toWorld.x, toWorld.y, toWorld.z = b.Pose.Rotation.Axes()
	var m Manifold
	for len(g.facings) < tuning.MostFacings {
		c := t.riskiest()
		if c == nil {
			break
		}
		onB, normal := toWorld.rotate(c.onB), toWorld.rotate(c.normal)
		// Where the next part of b goes on toward the ground, that has the contact.
		if !t.stands(c) || ofB != nil && c.id&3 != idCorner && ofB.risesFrom(b.Pose.Position, onB, normal.Neg(), t.slop) {
			continue
		}
		m.setPoint(normal, onB.Add(b.Pose.Position.Sub(pose.Position)).AddScaled(normal, -c.gap), c.gap)
		if ofA.risesFrom(pose.Position, m.Points[0].OnA, normal, t.slop) {
			g.facings = g.facings[:0]
			return
		}
		m.Points[0].ID = c.id
		g.add(&m, c.part, t.slop)
		t.shieldBy(c)
	}
	g.found = slices.DeleteFunc(g.found, func(f foundPart) bool { return f.smooth })
}

// forget lets go of geometry that may be removed.
func (t *terrain) forget() { t.ground, t.b = nil, Shape{} }

// risesFrom reports whether another shape goes on from a point, relative to an origin, and further along a normal.
func (n Neighbours) risesFrom(origin, at, normal vec, slop float64) bool {
	_, covered := n(Spot{origin: origin, at: at, normal: normal, visitor: at.Add(normal), slop: slop, foreign: true})
	return covered
}

// gather marks the smooth parts and takes them in, and reports whether any is curved.
func (t *terrain) gather(s *Shape, pose *geom3.Pose, b *Part, found []foundPart) (curved bool) {
	for i := range found {
		relief := s.level.Relief(found[i].index)
		found[i].smooth, curved = relief != level.Sharp, curved || relief == level.Curved
	}
	if !curved {
		return false
	}
	t.ground, t.b, t.center, t.facets = s.level, b.Shape, b.Shape.center(), slices.Grow(t.facets[:0], len(found))[:len(found)]
	t.setRelative(&b.Pose, pose)
	for i := range found {
		f := &t.facets[i]
		first, second, third := s.level.Corners(found[i].index)
		p, q, r := t.apply(vecOf(first)), t.apply(vecOf(second)), t.apply(vecOf(third))
		f.index, f.corners[0], f.corners[1], f.corners[2], f.front = found[i].index, p, q, r, facetNormal(q.Sub(p), r.Sub(p))
		if !found[i].smooth {
			f.index = -1 // its normal still bounds those of its neighbours' edges
		}
	}
	return true
}

// search lists the footholds of b with the facets.
func (t *terrain) search(b *Part, approach *Approach) {
	_, radius := t.b.Ball()
	t.sweep, t.slop, t.margin = b.Pose.Rotation.Unapply(approach.Sweep), approach.Slop, approach.Margin
	up, cosine := t.cone()
	sine, travel := math.Inf(1), t.sweep.Len()
	if cosine > 0 {
		sine = math.Sqrt(max(1-float64(cosine*cosine), 0))
	}
	const steepest = 0.5 // rad. Past it a face that leads would count as one that may come to lie on the ground
	t.reach = t.margin + fmath.Min(travel, t.sweep.Cross(up).Len()+float64(sine*travel))
	t.tilt, t.holds = fmath.Min((t.margin+travel)/radius, steepest), t.holds[:0]
	t.lower.find(&t.b, up, cosine, sine, t.margin+travel, t.tilt)
	for i := range t.facets {
		if f := &t.facets[i]; f.index >= 0 {
			t.onFace(f)
			t.onRidges(f)
			t.onPeaks(f)
		}
	}
}

// up returns the normal of the side of a facet that b's centre is on.
func (t *terrain) up(f *groundFacet) vec {
	return f.front.Scale(math.Copysign(1, f.front.Dot(t.center.Sub(f.corners[0]))))
}

// cone returns the axis of a cone that holds the normals of all the facets, and the cosine of its half-angle.
func (t *terrain) cone() (axis vec, cosine float64) {
	for i := range t.facets {
		axis = axis.Add(t.up(&t.facets[i]))
	}
	axis, _ = direction(axis, vec{Y: 1})
	cosine = 1
	for i := range t.facets {
		cosine = min(cosine, t.up(&t.facets[i]).Dot(axis))
	}
	return axis, cosine
}

// reaches reports whether a gap along a normal may close within the step.
func (t *terrain) reaches(gap float64, normal vec) bool {
	return gap <= t.margin || gap <= t.margin-t.sweep.Dot(normal)
}

// landing returns how far b moves until a gap along a normal closes, and reports whether that is within the step.
func (t *terrain) landing(gap float64, normal vec) (vec, bool) {
	closing := -t.sweep.Dot(normal)
	if !(gap > 0 && gap < closing) {
		return vec{}, false
	}
	return t.sweep.Scale(gap / closing), true
}

// passes reports whether a point that is beside a feature stays off it in this step, though it may cross its plane: the planes of
// a mound cross the way of a shape that slides past it. Missed says how far beside it the point is after a move.
func (t *terrain) passes(gap, beside float64, normal vec, missed func(move vec) float64) bool {
	gap = fmath.Max(gap, 0)
	if closing := -t.sweep.Dot(normal); closing > gap {
		return missed(t.sweep.Scale(fmath.Min((gap+t.slop)/closing, 1))) > t.wedge(0)
	}
	return beside > t.margin && missed(t.sweep) > t.margin
}

// wedge returns how far from a feature a point at some gap can be, and yet be over no other: each is seen along its own normal.
func (t *terrain) wedge(gap float64) float64 {
	const widest = 0.42 // the tangent of half the sharpest turn of smooth ground
	return float64(t.slop*tuning.FlushPerSlop) + float64(widest*math.Abs(gap))
}
