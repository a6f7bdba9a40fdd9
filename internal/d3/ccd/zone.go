//carom:derive

package ccd

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/d3/store"
	"github.com/carom-physics/carom/internal/tuning"
)

// The fallback of the pass is the rigid impact zone of Provot's cloth. Bodies that it cannot afford to collide one pair at
// a time go on as one for the rest of the step, and keep their velocities for the solver to share out in the next.
// The lighter of two zones joins the heavier, so a body changes its zone only a few times, and the work has an end.

// A zone is some bodies that go along with a leader. Zone 0 is none.
type zone struct {
	leader int32
	mass   float64 // kg of its members. A leader that is not dynamic outweighs any
	first  int32   // member, plus one
}

// A member is a dynamic body's place in a zone.
type member struct {
	zone int32
	next int32 // member, plus one
}

// A static leader outweighs a kinematic one, so that a press pushes nothing through a floor.
const staticMass, kinematicMass = math.MaxFloat64, math.MaxFloat64 / 2

// constrainedWeight multiplies the mass of a body that has locks, or is anchored by joints. It could not follow a free one, so it leads.
const constrainedWeight = tuning.MaxMass / tuning.MinMass

// leaderOf returns the body whose motion a body has, and the mass of their zone. All that keep still have Ground's.
func (p *replay) leaderOf(body int32) (leader int32, mass float64) {
	switch b, n := &p.st.Bodies[body], p.members[body].zone; {
	case n != 0:
		return p.zones[n].leader, p.zones[n].mass
	case p.joints.IsLimb(body) && p.joints.IsDriven(body):
		return body, kinematicMass
	case b.Type == store.Dynamic && (b.Locks != 0 || p.joints.IsAnchored(body)):
		return body, float64(b.Mass * constrainedWeight)
	case b.Type == store.Dynamic:
		return body, b.Mass
	case b.Awake():
		return body, kinematicMass
	}
	return store.Ground, staticMass
}

// zoned reports whether either of two bodies is in a zone.
func (p *replay) zoned(a, b int32) bool { return p.members[a].zone|p.members[b].zone != 0 }

// ridesWith reports whether zones already say how two bodies move against each other.
func (p *replay) ridesWith(a, b int32) bool { return p.zoned(a, b) && !p.canJoin(a, b) }

// canJoin reports whether an event of two bodies would change how either moves.
func (p *replay) canJoin(a, b int32) bool {
	leaderA, massA := p.leaderOf(a)
	leaderB, massB := p.leaderOf(b)
	return leaderA != leaderB && (massB < massA && (p.follows(b) || !p.st.IsDynamic(a)) || massB >= massA && p.follows(a))
}

// follows reports whether a body may go along with another. A strong motor does not stop for what it crushes.
func (p *replay) follows(body int32) bool { return p.st.IsDynamic(body) && !p.joints.IsDriven(body) }

// zonedBefore reports whether a body was in a zone in the last step.
func (p *replay) zonedBefore(body int32) bool {
	return p.st.Motions[body].ZonedIn == p.st.Steps-1 && p.st.Steps > 1
}

// brake stops the approach of an event's bodies if B was in a zone in the last step too. The solver has then failed to
// share their momentum out, and they would keep a speed at which they never travel.
func (p *replay) brake(e *impact.Event, normal geom3.Vec) {
	c, a, b := p.collision, p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	alongA, alongB := c.A.Locks.Linear(normal).Scale(c.A.InverseMass), c.B.Locks.Linear(normal).Scale(c.B.InverseMass)
	closing, response := c.A.Velocity.Linear.Sub(c.B.Velocity.Linear).Dot(normal), alongA.Add(alongB).Dot(normal)
	if !p.zonedBefore(b) || !(closing > 0 && response > 0) || p.joints.IsLimb(a) || p.joints.IsLimb(b) {
		return
	}
	if p.st.IsDynamic(a) {
		c.A.Velocity.Linear = c.A.Velocity.Linear.AddScaled(alongA, -closing/response)
		p.beginSegment(a, c.A)
	}
	c.B.Velocity.Linear = c.B.Velocity.Linear.AddScaled(alongB, closing/response)
	p.beginSegment(b, c.B)
}

// join puts the bodies of an event in one zone. The event has begun the segments from first on.
func (p *replay) join(e *impact.Event, first int32) {
	heavy, light := p.st.Shapes[e.A].Body, p.st.Shapes[e.B].Body
	if !p.contacts.LeftToSolver(e.A, e.B, e.Part) {
		// They do not bounce for a while, so that the solver takes them over. The pass would only stop them again.
		for _, body := range [...]int32{heavy, light} {
			if p.st.IsDynamic(body) {
				p.saveBody(body)
				p.st.Motions[body].JammedIn = p.st.Steps
			}
		}
	}
	_, heavyMass := p.leaderOf(heavy)
	_, lightMass := p.leaderOf(light)
	if heavyMass < lightMass || heavyMass == lightMass && !p.follows(light) {
		heavy, light = light, heavy
	}
	p.merge(heavy, light, e.Time)
	p.settleJoints(first, e.Time)
	p.predictChanged(e, first)
}

// merge has a body, with all of its zone, go along with another from some time on.
func (p *replay) merge(heavy, light int32, time float64) {
	_, heavyMass := p.leaderOf(heavy)
	_, lightMass := p.leaderOf(light)
	into := p.members[heavy].zone
	old := p.zones[into].first
	if into == 0 {
		leader, _ := p.leaderOf(heavy)
		into, p.zones = int32(len(p.zones)), append(p.zones, zone{leader: leader, mass: heavyMass})
		if p.follows(heavy) {
			p.enrol(heavy, into)
		}
	}
	if heavyMass < kinematicMass {
		p.zones[into].mass += lightMass
	}
	next := light + 1
	if from := p.members[light].zone; from != 0 {
		next = p.zones[from].first
	}
	for next != 0 {
		body := next - 1
		next = p.members[body].next
		p.enrol(body, into)
	}
	p.follow(into, old, time)
}

func (p *replay) enrol(body, into int32) {
	if p.members[body].zone == 0 {
		p.enrolled = append(p.enrolled, body)
	}
	p.members[body], p.zones[into].first = member{into, p.zones[into].first}, body+1
}

// leadingSweep returns the sweep that the members of a zone follow from some time on. They go along parabolas, so a zone
// that whirled would not be rigid: a free leader stops turning, and an anchored one is slowed.
func (p *replay) leadingSweep(z *zone, time float64) (lead impact.Sweep) {
	lead = *p.sweep(z.leader, p.segmentOf[z.leader], &lead)
	lead.Advance(time)
	switch turn := float64(space.Len(lead.Path.Angular) * (p.st.DT - time)); {
	case !p.st.IsDynamic(z.leader):
	case !p.joints.IsAnchored(z.leader):
		lead.Path.Angular = space.Still()
		if p.joints.IsLimb(z.leader) && !lead.Rides {
			lead.Path.Linear = lead.Velocity.Linear // the rest of its path was to close its joints, and only for a moment
		}
	case turn > tuning.MaxZoneTurn && z.mass < kinematicMass:
		share := tuning.MaxZoneTurn / turn
		lead.Path = impact.Motion{Linear: lead.Path.Linear.Scale(share), Angular: space.Scale(lead.Path.Angular, share)}
		p.beginSegment(z.leader, &lead)
	}
	return lead
}

// follow has the members of a zone go along with its leader from some time on: the newest, up to the one given as last.
func (p *replay) follow(n, last int32, time float64) {
	z := &p.zones[n]
	var s impact.Sweep
	lead := p.leadingSweep(z, time)
	for next := z.first; next != last; next = p.members[next-1].next {
		body := next - 1
		if body == z.leader && p.joints.IsAnchored(body) {
			continue // its joints steer it. A free leader follows itself, so that it stops turning too
		}
		s = *p.sweep(body, p.segmentOf[body], &s)
		s.Advance(time)
		// A body that the ground holds for a whole step, and not for the first time, loses its velocity. Otherwise gravity
		// would add to that in every step, and the body would be zoned for ever.
		if z.mass == kinematicMass || z.mass == staticMass && time == 0 && p.zonedBefore(body) {
			s.Cling(&lead, p.st.DT)
		} else {
			s.Ride(&lead, p.st.DT)
		}
		p.beginSegment(body, &s)
	}
}

// followLeaders keeps zones together whose leaders' joints have given them the segments from first on.
func (p *replay) followLeaders(first int32, time float64) {
	for n, end := first, int32(len(p.segments)); n < end; n++ {
		body := p.segments[n].body
		if z := p.members[body].zone; z != 0 && p.zones[z].leader == body && p.joints.IsAnchored(body) {
			p.follow(z, 0, time)
		}
	}
}

// zoneWhirling puts the bodies of an articulation that turn too fast for its projections in one zone, from some time on.
// They go on with what they are anchored to, or else with the heaviest zone that they have a limb in.
func (p *replay) zoneWhirling(bodies []int32, time float64) {
	heavy, most := int32(store.Ground), 0.0
	for _, body := range bodies {
		if _, mass := p.leaderOf(body); mass > most {
			heavy, most = body, mass
		}
	}
	if leader, _ := p.leaderOf(heavy); p.joints.IsAnchored(leader) && most < kinematicMass {
		heavy = p.joints.Anchor(leader) // its joints cannot steer a zone that whirls
	}
	for _, body := range bodies {
		if p.st.IsDynamic(body) && !p.together(heavy, body) {
			p.merge(heavy, body, time)
		}
	}
}

func (p *replay) together(a, b int32) bool {
	leaderA, _ := p.leaderOf(a)
	leaderB, _ := p.leaderOf(b)
	return leaderA == leaderB
}
