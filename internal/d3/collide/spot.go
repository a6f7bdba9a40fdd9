//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Spot is a place where a part would push another shape, the visitor, along some normal. It is covered if that is
// not a normal of the joint surface of the part and its neighbours, as at an internal edge. The test is geometric, so
// it needs no shared vertices, and serves separate shapes as well as the parts of one.
type Spot struct {
	origin      vec // the position of the part
	index       level.Part
	at          vec // in world axes, relative to the part's position
	normal      vec
	visitor     vec // the visitor's centre, in the same frame as at
	slop        float64
	flat        bool // the normal is that of a flat face
	curved      bool // or else of a smooth surface
	penetrating bool // the spot may be below the surface, by as much as the visitor penetrates
	beneath     bool // only ask whether a triangle or a segment lies between the spot and the visitor: see shelters
	floor       bool // the visitor is pressed onto the spot, so it has not passed through a triangle or a segment across it
	foreign     bool // only ask other shapes than the part's own
}

// A probe is a spot with its part, over which it can move. Neighbours get only the spot, which is quicker to copy.
type probe struct {
	Spot
	part *Part
}

// set puts a probe that knows its part at a normal.
func (s *probe) set(normal, visitor vec, slop float64) {
	p := s.part
	local := p.Pose.Rotation.Unapply(normal)
	_, _, s.flat = p.Shape.flatToward(local)
	s.origin, s.index, s.normal, s.visitor, s.slop = p.Pose.Position, p.Index, normal, visitor.Sub(p.Pose.Position), slop
	s.curved = !s.flat && p.Shape.isCurvedToward(local)
}

func (s *Spot) flush() float64 { return float64(s.slop * tuning.FlushPerSlop) }
func (s *Spot) reach() float64 { return float64(s.slop * tuning.SparePerSlop) }

// nearby is how near a neighbour must come to cover the spot.
func (s *Spot) nearby() float64 {
	if s.penetrating {
		return s.reach()
	}
	return s.flush()
}

// Bounds returns a box that any covering neighbour reaches into.
func (s *Spot) Bounds() geom3.Bounds {
	at := s.at.Add(s.origin)
	if s.beneath {
		center := s.visitor.Add(s.origin)
		return geom3.Bounds{Min: at.Min(center), Max: at.Max(center)}.Grow(s.reach())
	}
	return geom3.Bounds{Min: at, Max: at}.Grow(s.nearby())
}

// ToVisitor returns the vector from the spot to the visitor's centre.
func (s *Spot) ToVisitor() geom3.Vec { return s.visitor.Sub(s.at) }

// Covers reports whether any shape covers a spot, and returns its own normal there. If the spot is on one of
// the shape's own parts, own must be true.
func (s *Shape) Covers(pose *geom3.Pose, spot *Spot, own bool) (normal geom3.Vec, covered bool) {
	if own && (spot.foreign || !s.IsLevel()) {
		return vec{}, false
	}
	if !s.IsLevel() {
		return spot.coveredBy(s, pose)
	}
	s.VisitParts(pose, spot.Bounds(), func(p Part) bool {
		if !own || p.Index != spot.index {
			normal, covered = spot.coveredBy(&p.Shape, &p.Pose)
		}
		return !covered
	})
	return normal, covered
}

// coveredBy works in the frame of the neighbour, c.
func (s *Spot) coveredBy(c *Shape, pose *geom3.Pose) (normal vec, covered bool) {
	frame := geom3.Pose{Position: pose.Position.Sub(s.origin), Rotation: pose.Rotation}
	if s.beneath {
		return vec{}, s.shelters(c, &frame)
	}
	at, along := frame.Unapply(s.at), frame.Rotation.Unapply(s.normal)
	out, distance := c.surface(at)
	if distance > s.nearby() {
		return vec{}, false
	}
	out, covered = s.rises(c, at.AddScaled(out, -max(distance, 0)), along)
	if !covered {
		return vec{}, false
	}
	if s.flat && c.isThin() {
		front, offset := c.flat(0)
		out = front.Scale(math.Copysign(1, front.Dot(frame.Unapply(s.visitor))-offset))
		covered = math.Abs(out.Dot(along)) < tuning.SteepCosine
	}
	return frame.Rotation.Apply(out), covered
}

// rises reports whether c reaches further along a direction than its point at, and returns its normal that way.
func (s *Spot) rises(c *Shape, at, along vec) (normal vec, rises bool) {
	// The first step may only climb a lip that is too low to count.
	ahead := at.AddScaled(along, s.reach())
	normal, distance := c.surface(ahead)
	if distance <= 0 {
		return normal, true
	}
	if isSameDirection(normal, along) {
		return normal, false
	}
	top := ahead.AddScaled(normal, -distance)
	if top.Dist(at) > 2*s.flush() {
		return normal, true
	}
	normal, _ = c.surface(top.AddScaled(along, s.reach()))
	return normal, !isSameDirection(normal, along)
}

// isCovered asks the neighbours about a point, and returns the normal of the one that covers it.
//
// On a face it is not enough that a neighbour rises above the point: a wall rises from a floor, just as a tile does
// from the side of the next tile. But the floor goes on beyond the wall. So this steps along the face, out from under
// each neighbour, and tests whether it reaches an uncovered point.
func (s *probe) isCovered(at vec, neighbours Neighbours) (normal vec, covered bool) {
	const steps = 3 // out of a corner between two walls, and one to spare
	s.at, s.penetrating, s.beneath = at, s.flat, false
	if s.flat {
		s.clamp()
	}
	normal, covered = neighbours(s.Spot)
	if !s.flat && !s.curved {
		return normal, covered
	}
	out := normal
	for step := 0; step < steps && covered; step++ {
		if away := out.AddScaled(s.normal, -out.Dot(s.normal)); !isSameDirection(away, vec{}) {
			s.at = s.at.AddScaled(away.Unit(), 2*s.reach())
		}
		s.clamp()
		s.penetrating = false
		out, covered = neighbours(s.Spot)
	}
	s.beneath = !covered && s.flat && s.part.Shape.isThin() && !s.floor
	if s.beneath {
		_, covered = neighbours(s.Spot)
	}
	return normal, covered
}

// clamp brings the spot back onto its part.
func (s *probe) clamp() {
	turn := s.part.Pose.Rotation
	out, distance := s.part.Shape.surface(turn.Unapply(s.at))
	s.at = s.at.AddScaled(turn.Apply(out), -max(distance, 0))
}

// shelters reports whether a triangle or a segment lies between the spot and the visitor's centre. For example, the
// top of a hollow box shelters its sides when the visitor has penetrated that top.
func (s *Spot) shelters(c *Shape, frame *geom3.Pose) bool {
	if !c.isThin() {
		return false
	}
	from := s.at.AddScaled(s.normal, s.reach())
	hit, ok := c.CastRay(frame, from, s.visitor.Sub(from), 1)
	return ok && math.Abs(hit.Normal.Dot(s.normal)) < tuning.SteepCosine
}

// outermost returns the part's normal, near one of its points, that is most like the spot's, and where it has that.
func (s *probe) outermost(at vec) (normal, on vec) {
	turn, ahead := s.part.Pose.Rotation, at.AddScaled(s.normal, s.reach())
	normal, distance := s.part.Shape.surface(turn.Unapply(ahead))
	normal = turn.Apply(normal)
	return normal, ahead.AddScaled(normal, -distance)
}

// crest moves a point over the part's surface, whose normal there is own, until it is up to a slop higher along the
// spot's normal. That finds the edge nearest to the visitor, if the visitor's face ends just short of it.
func (s *probe) crest(at, own vec) vec {
	turn := s.part.Pose.Rotation
	far := at.AddScaled(s.normal, s.slop/own.Sub(s.normal).LenSq())
	out, distance := s.part.Shape.surface(turn.Unapply(far))
	return far.AddScaled(turn.Apply(out), -distance)
}

func isSameDirection(a, b vec) bool { return a.Sub(b).LenSq() <= tuning.SeamSlope*tuning.SeamSlope }

func (s *Shape) anyFlatToward(dir vec) (normal vec, offset float64, ok bool) {
	for face := range s.flatCount() {
		normal, offset = s.flat(face)
		if isSameDirection(dir, normal) {
			return normal, offset, true
		}
	}
	return vec{}, 0, false
}
