//carom:derive

package vehicle

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// A wheel climbs what is low, and is stopped by what reaches its crown: a box round the part of it that is above its hub.
// That gives a speculative contact without friction or bounce, which is solved with the bump stops.

// A wallHit is where a crown meets a shape, now or later in the step.
type wallHit struct {
	shape         int32
	point, normal geom3.Vec // the point is on the shape, where that is now
	travel        geom3.Vec // m that the crown goes against the shape before it gets there
	gap           float64   // m along the normal, now
	rank          float64   // the lowest is the nearest, or the first
	found         bool
}

func (h *wallHit) offer(other wallHit) {
	if !h.found || other.rank < h.rank || other.rank == h.rank && other.shape < h.shape {
		*h, h.found = other, true
	}
}

// skin is how much smaller a crown's box is than the wheel, in m. A crown that slides along a wall so passes the seams in it.
func (m *mount) skin() float64 { return float64(fmath.Min(m.radius, m.width) * tuning.CrownSkin) }

// crownHeight returns how far the middle of a crown is above the hub, in m.
func (m *mount) crownHeight() float64 { return float64(m.radius * ((1 + tuning.GroundCosine) / 2)) }

// fitCrowns gives each wheel its crown, and the vehicle a box that holds them all, however they steer and rise.
func (v *Vehicle) fitCrowns() {
	s := &v.setup
	var all geom3.Bounds
	s.upright = uprightFrame(s.forward, s.up)
	for i := range v.mounts {
		m := &v.mounts[i]
		size := space.Uniform(m.width)
		size.X, size.Y = m.radius+m.radius, float64(m.radius*(1-tuning.GroundCosine))
		m.crown = collide.NewShape(geom3.Box{Size: size.Sub(space.Uniform(m.skin() + m.skin()))})

		middle, half := s.upright.Unapply(v.Def.Wheels[i].Position.AddScaled(s.up, m.crownHeight())), space.Uniform(m.radius+float64(m.width/2))
		half.Y = float64(size.Y / 2)
		box := geom3.Bounds{Min: middle.Sub(half), Max: middle.Add(half).Add(geom3.Vec{Y: m.travel})}
		if i == 0 {
			all = box
		}
		all = all.Union(box)
	}
	s.crowns, s.crownsAt = collide.NewShape(geom3.Box{Size: all.Size()}), s.upright.Apply(all.Center())
	s.crownsReach = s.crowns.Reach(geom3.Vec{})
}

// findWalls sets up the contacts of the crowns. One search tells whether any is near a wall.
func (r *run) findWalls(host Host) {
	if r.isCovered() {
		return
	}
	b, s := r.chassis, &r.setup
	at := b.Pose.Mul(geom3.Pose{Position: s.crownsAt, Rotation: s.upright})
	sweep, swing := b.VelocityAt(at.Position).Scale(r.st.DT), float64(space.Len(b.Spin)*r.st.DT*s.crownsReach)
	p, near := probe{run: *r, host: host}, false
	p.eachWall(space.Stretched(s.crowns.Bounds(at), sweep).Grow(swing), func(shape *store.Shape, _ int32, pose geom3.Pose) {
		switch normal, isPlane := shape.Form.PlaneNormal(); {
		case near:
		case isPlane:
			near = p.isSteep(pose.Rotation.Apply(normal))
		case shape.Form.IsLevel():
			shape.Form.VisitSwept(&pose, &s.crowns, &at, sweep, swing, swing, func(index int64, _ float64) bool {
				var part collide.Part
				shape.Form.SetPart(&part, &pose, index)
				near = p.mayBeWall(&part)
				return !near
			})
		default:
			near = true
		}
	})
	for i := 0; near && i < len(r.Wheels); i++ {
		p.wheel = i
		p.meetWalls()
	}
}

// isCovered reports whether the chassis's first shape would meet any wall for all the wheels, which saves the search.
func (r *run) isCovered() bool {
	first := r.st.ShapesOf.First(r.Body)
	if first < 0 {
		return false
	}
	own, s := &r.st.Shapes[first], &r.setup
	covered := own.InPlay && !own.Def.Sensor && r.Def.Filter == store.Filter{}
	for i := 0; covered && i < len(r.mounts); i++ {
		m := &r.mounts[i]
		low, half := r.Def.Wheels[i].Position.AddScaled(s.up, m.radius*tuning.GroundCosine), s.forward.Scale(m.radius-float64(m.width/2))
		covered = own.Form.Contains(&own.Def.Pose, low.Add(half)) && own.Form.Contains(&own.Def.Pose, low.Sub(half))
	}
	return covered
}

// isSteep reports whether a surface is a wall, and neither ground nor a ceiling.
func (p *probe) isSteep(normal geom3.Vec) bool {
	return math.Abs(normal.Dot(p.up)) < tuning.GroundCosine
}

// mayBeWall leaves out the facets of the ground, whose internal edges would look like walls.
func (p *probe) mayBeWall(part *collide.Part) bool {
	normal, isFacet := part.FacetNormal()
	return !isFacet || p.isSteep(normal)
}

// eachWall visits the shapes in a box that can stop a crown. It passes through those that may give way or let it by.
func (p *probe) eachWall(box geom3.Bounds, visit func(s *store.Shape, index int32, pose geom3.Pose)) {
	p.st.Broad.Visit(box, func(i int32) bool {
		if s := &p.st.Shapes[i]; !s.Def.Sensor && !s.OneWay && !s.Fragile && p.sees(i) {
			visit(s, i, p.st.PoseOf(s))
		}
		return true
	})
}

// meetWalls finds what the wheel's crown rests against, and what it will hit first as it slides along that.
func (p *probe) meetWalls() {
	w, m, b := &p.Wheels[p.wheel], &p.mounts[p.wheel], p.chassis
	local := p.Def.Wheels[p.wheel].Position.AddScaled(p.setup.up, fmath.Max(w.Compression, 0)+m.crownHeight())
	crown := b.Pose.Mul(geom3.Pose{Position: local, Rotation: p.setup.steered(w.Steering).Mul(p.setup.upright)})
	velocity, skin := b.VelocityAt(crown.Position), m.skin()
	bounds := m.crown.Bounds(crown).Grow(skin + skin)

	var resting, ahead wallHit
	p.eachWall(bounds, func(s *store.Shape, i int32, pose geom3.Pose) {
		s.VisitParts(&pose, bounds, func(part collide.Part) bool {
			if !p.mayBeWall(&part) {
				return true
			}
			apart := collide.Distance(&part.Shape, &part.Pose, &m.crown, &crown)
			if gap := apart.Distance - skin; gap < skin/2 {
				resting.offer(wallHit{shape: i, point: part.Pose.Position.Add(apart.OnA), normal: apart.Normal, gap: gap, rank: gap})
			}
			return true
		})
	})
	if p.addWall(&resting) {
		closing := p.st.BodyOf(resting.shape).VelocityAt(resting.point).Sub(velocity).Dot(resting.normal)
		velocity = velocity.AddScaled(resting.normal, fmath.Max(closing, 0))
	}
	p.eachWall(space.Stretched(bounds, velocity.Scale(p.st.DT)), func(s *store.Shape, i int32, pose geom3.Pose) {
		move := velocity.Sub(p.st.Bodies[s.Body].VelocityAt(crown.Position)).Scale(p.st.DT)
		if hit, ok := s.CastShape(&pose, &m.crown, &crown, move); ok {
			travel := move.Scale(hit.Fraction)
			ahead.offer(wallHit{shape: i, point: hit.Point, normal: hit.Normal, travel: travel, gap: -travel.Dot(hit.Normal) - skin, rank: hit.Fraction})
		}
	})
	p.addWall(&ahead)
}

// addWall makes a contact of a hit, unless it is with ground or a ceiling, or is left to the chassis. It reports whether it did.
func (p *probe) addWall(h *wallHit) bool {
	if h.normal == (geom3.Vec{}) || !p.isSteep(h.normal) || p.wallCount == len(p.patches) || p.chassisMeets(h) {
		return false
	}
	body := p.st.Shapes[h.shape].Body
	b, slop := &p.st.Bodies[body], float64(p.mounts[p.wheel].skin()/2)
	// Two vehicles that are parked wheel to door would otherwise wake each other in turn.
	if b.Type == store.Dynamic && !b.Awake() && h.travel == (geom3.Vec{}) && h.gap > -slop {
		return false
	}
	wall := &p.walls[p.wallCount]
	p.wallCount++
	// Pushing out the last of an overlap would strain against the brakes for ever.
	depth := fmath.Max(-h.gap-slop, fmath.Min(-h.gap, 0))
	*wall = patch{start: depth, support: support{body: body, found: true, dynamic: b.Type == store.Dynamic, share: 1}}
	wall.offset, wall.arm, wall.moves = h.point.Sub(h.travel).Sub(p.chassis.Center), h.point.Sub(b.Center), wall.dynamic || !b.Still()
	wall.normal = rowAt(wall.offset, h.normal)
	p.onDynamic = p.onDynamic || wall.dynamic
	return true
}

// chassisMeets reports whether the chassis would meet a wall before that has passed half way through the wheel. A crash is
// then the chassis's, and so has its friction, its bounce and its events.
func (p *probe) chassisMeets(h *wallHit) bool {
	wall := &p.st.Shapes[h.shape]
	pose, move := p.st.PoseOf(wall), h.normal.Scale(-fmath.Max(float64(p.mounts[p.wheel].width/2)+fmath.Min(h.gap, 0), 0)-p.mounts[p.wheel].skin())
	for i := range p.st.ShapesOf.All(p.Body) {
		own := &p.st.Shapes[i]
		if !own.InPlay || own.Def.Sensor || !own.Def.Filter.Meets(&wall.Def.Filter) {
			continue
		}
		from := p.st.PoseOf(own)
		from.Position = from.Position.Add(h.travel)
		if _, meets := wall.CastShape(&pose, &own.Form, &from, move); meets {
			return true
		}
	}
	return false
}
