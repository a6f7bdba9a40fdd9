//carom:derive

package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/tuning"
)

// A Spot is a place where a part would push a visitor along some normal. It is covered if that is no normal of the
// surface which the part makes together with its neighbours. The test is geometric, so it needs no shared vertices,
// and serves separate shapes as well as the parts of one.
type Spot struct {
	part    Part
	at      vec // in world axes, relative to the part's position
	normal  vec
	visitor vec // its centre, likewise
	slop    float64
	flat    bool // the normal is that of a flat face
	curved  bool // or else of a smooth surface
}

func newSpot(p *Part, normal, visitor vec, slop float64) Spot {
	local := p.Pose.Rotation.Unapply(normal)
	_, _, flat := p.Shape.flatToward(local)
	return Spot{part: *p, normal: normal, visitor: visitor.Sub(p.Pose.Position), slop: slop, flat: flat, curved: !flat && p.Shape.isCurvedToward(local)}
}

func (s *Spot) flush() float64 { return float64(s.slop * tuning.FlushPerSlop) }
func (s *Spot) reach() float64 { return float64(s.slop * tuning.SeamReachPerSlop) }

// nearby is how near a neighbour must come. A hidden face is met below the surface, as deep as the visitor has sunk.
func (s *Spot) nearby() float64 {
	if s.flat {
		return s.reach()
	}
	return s.flush()
}

// Bounds returns a box that any covering neighbour reaches into.
func (s *Spot) Bounds() geom3.Bounds {
	at := s.at.Add(s.part.Pose.Position)
	return geom3.Bounds{Min: at, Max: at}.Grow(s.nearby())
}

// ToVisitor returns the way from the spot to the visitor's centre.
func (s *Spot) ToVisitor() geom3.Vec { return s.visitor.Sub(s.at) }

// Covers reports whether any shape covers a spot, and returns its own normal there. If the spot is on one of
// the shape's own parts, own must be true.
func (s *Shape) Covers(pose *geom3.Pose, spot *Spot, own bool) (normal geom3.Vec, covered bool) {
	if !s.IsLevel() {
		if own {
			return vec{}, false
		}
		return spot.coveredBy(s, pose)
	}
	s.VisitParts(pose, spot.Bounds(), func(p Part) bool {
		if !own || p.Index != spot.part.Index {
			normal, covered = spot.coveredBy(&p.Shape, &p.Pose)
		}
		return !covered
	})
	return normal, covered
}

// coveredBy works in the frame of the neighbour, c.
func (s *Spot) coveredBy(c *Shape, pose *geom3.Pose) (normal vec, covered bool) {
	frame := geom3.Pose{Position: pose.Position.Sub(s.part.Pose.Position), Rotation: pose.Rotation}
	at, along := frame.Unapply(s.at), frame.Rotation.Unapply(s.normal)
	out, distance := c.surface(at)
	if distance > s.nearby() {
		return vec{}, false
	}
	if out, covered = s.rises(c, at.AddScaled(out, -max(distance, 0)), along); !covered {
		return vec{}, false
	}
	if s.flat && c.isThin() {
		// Only a steep shell hides a face, from the visitor on its far side. A shallow one is a valley.
		const steep = 0.7
		out, offset := c.flat(0)
		out = out.Scale(math.Copysign(1, out.Dot(frame.Unapply(s.visitor))-offset))
		normal = frame.Rotation.Apply(out)
		return normal, math.Abs(out.Dot(along)) < steep && !s.standsProud(c, &frame, normal)
	}
	normal = frame.Rotation.Apply(out)
	return normal, !s.flat && !s.curved || !s.standsProud(c, &frame, normal)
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

// standsProud reports whether the spot's own surface goes on beyond that of c, whose normal is out. So a floor does
// at the foot of a wall, but not the side of a tile at its flush neighbour.
func (s *Spot) standsProud(c *Shape, frame *geom3.Pose, out vec) bool {
	beyond := s.at
	if away := out.AddScaled(s.normal, -out.Dot(s.normal)); !isSameDirection(away, vec{}) {
		beyond = beyond.AddScaled(away.Unit(), 2*s.reach())
	}
	own := s.part.Pose.Rotation
	back, distance := s.part.Shape.surface(own.Unapply(beyond))
	_, height := c.surface(frame.Unapply(beyond.AddScaled(own.Apply(back), -max(distance, 0))))
	return height > s.flush()
}

func isSameDirection(a, b vec) bool { return a.Sub(b).LenSq() <= tuning.SeamSlope*tuning.SeamSlope }

func (s *Shape) anyFlatToward(dir vec) (normal vec, offset float64, ok bool) {
	for face := range s.flatCount() {
		if normal, offset = s.flat(face); isSameDirection(dir, normal) {
			return normal, offset, true
		}
	}
	return vec{}, 0, false
}
