//carom:derive

package phys3

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/impact"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/slot"
	"github.com/carom-physics/carom/internal/tuning"
	"github.com/carom-physics/carom/internal/work"
)

// A pass is the working state of the impact pass. Nothing in it outlasts a step, but its counts.
type pass struct {
	queue    impact.Queue
	clash    *impact.Collision
	flights  [2]impact.Sweep // of the clash
	legs     []leg
	legOf    []int32 // by body: its latest leg
	struck   []int32 // the bodies that have one
	suspects []int32 // contacts that the solver may not have kept apart
	met      []shapePair

	foreseen work.Results[impact.Event]
	next     []impact.Event
	room     levelRoom
	sweeps   []sweep
	near     []int32

	blows, jammed int
}

type shapePair struct{ a, b int32 }

type sweep struct {
	shape int32
	box   geom3.Bounds
}

// resolveImpacts replays the step in order of time. Wherever two shapes would meet it stops them there,
// gives them the blow, and sends them on with the time that is left.
func (w *World) resolveImpacts() {
	p := &w.pass
	for _, i := range p.struck {
		p.legOf[i] = 0
	}
	p.legOf, p.legs = slot.Grow(p.legOf, int32(len(w.bodies))), append(p.legs[:0], leg{})
	p.struck, p.met, p.blows, p.jammed = p.struck[:0], p.met[:0], 0, 0

	w.foreseeAll()
	w.queueTorn()
	for m, ok := p.queue.Pop(); ok; m, ok = p.queue.Pop() {
		if m.A == tugShape {
			w.tug(&m)
		} else if m.SegmentA == p.legOf[w.shapes[m.A].body] && m.SegmentB == p.legOf[w.shapes[m.B].body] {
			w.strike(&m)
		}
	}
	w.landStruck()
	w.removeBroken()
	w.reportMet()
	w.sortImpacts()
}

// strike resolves one meeting.
func (w *World) strike(m *impact.Event) {
	p, a, b := &w.pass, &w.shapes[m.A], &w.shapes[m.B]
	if p.clash == nil {
		p.clash = &impact.Collision{A: &p.flights[0], B: &p.flights[1]}
	}
	c := p.clash
	*c.A, *c.B = *w.flight(a.body, m.SegmentA, c.A), *w.flight(b.body, m.SegmentB, c.B)
	c.A.Advance(m.Time)
	c.B.Advance(m.Time)
	c.Reset()
	c.Size, c.Friction, c.Restitution = w.pairSize(a, b), float64(a.grip*b.grip), w.restitution(m.A, m.B)
	if c.Restitution == 0 && w.spreads(m) {
		w.joinCrowd(m)
		return
	}

	before := *c.A
	var blow impact.Result
	var manifold collide.Manifold
	poseA, poseB, mended := w.meet(m.A, m.B, m.Part, c.A, c.B, &manifold)
	if w.isGhost(m, &manifold, mended, poseA.Position) {
		if !m.Lenient { // it may yet dig into an open face of the same part
			w.foreseeNext(m.A, m.B, sight{from: m.Time, care: lenient, part: m.Part, only: true})
		}
		return
	}
	if manifold.Count > 0 {
		if passes(a, b, &poseA, &poseB, &manifold, c.Size, false) {
			return
		}
		c.Normal, c.Conveyor = manifold.Normal, conveyance(a, b, &poseA, &poseB)
		c.Veers = !a.round && w.bodies[a.body].kind == Kinematic
		if !a.form.IsLevel() || !w.addLevelPoints(m.A, m.B, c.A) {
			addPoints(c, &manifold, &poseA)
		}
		if c.Restitution > 0 || w.hasSeams(a) && !a.form.IsPlane() {
			w.addFlushPoints(m)
		}
		blow = w.resolve(m)
		w.reportStrike(m, &blow)
	}

	first := int32(len(p.legs))
	if c.A.InverseMass > 0 && !w.shrugsOff(m, &before) {
		w.beginLeg(a.body, c.A)
	}
	w.beginLeg(b.body, c.B)
	w.charge(m, p.legs[first:], blow.Bounced)
	w.settleJoints(first, m.Time)
	w.foreseeChanged(m, first)
}

// meet finds the points at which a part of shape a touches shape b at the start of b's flight. It returns their
// poses, and whether the first feature that they met was covered.
func (w *World) meet(indexA, indexB int32, part int64, flightA, flightB *impact.Sweep, m *collide.Manifold) (poseA, poseB geom3.Pose, mended bool) {
	a, b := &w.shapes[indexA], &w.shapes[indexB]
	moverA, moverB := w.mover(a, flightA), w.mover(b, flightB)
	whole, poseB := moverA.Pose(flightB.Start), moverB.Pose(flightB.Start)
	partA := collide.Part{Shape: a.form, Pose: whole}
	if a.form.IsLevel() {
		a.form.SetPart(&partA, &whole, part)
	}
	approach := clashApproach(w.pairSize(a, b))
	collide.Collide(&partA.Shape, &partA.Pose, &b.form, &poseB, approach.Margin, float64(approach.Margin/2), &collide.Cache{}, m)
	if m.Count > 0 && (w.hasSeams(a) || w.hasSeams(b)) {
		mended = w.mend(w.sideAt(indexA, indexB, &whole), w.sideAt(indexB, indexA, &poseB), &partA, &approach, m)
	}
	return partA.Pose, poseB, mended
}

func addPoints(c *impact.Collision, m *collide.Manifold, poseA *geom3.Pose) {
	for i := range m.Count {
		c.AddPoint(poseA.Position.Sub(c.B.Center).Add(m.Points[i].OnA), m.Points[i].Gap)
	}
}

// addFlushPoints adds to a clash the other shapes of both bodies that touch along the same normal, taking all
// static bodies as one. So a table bounces flat on its legs, and a crate on two tiles.
func (w *World) addFlushPoints(m *impact.Event) {
	p, c := &w.pass, w.pass.clash
	bodyA, bodyB := w.shapes[m.A].body, w.shapes[m.B].body
	if w.bodies[bodyB].coreReach == 0 && w.bodies[bodyB].measured {
		return // a ball touches a plane at one point
	}
	var room impact.Sweep
	var manifold collide.Manifold
	for own := range w.shapesOf.All(bodyB) {
		s := &w.shapes[own]
		if !s.inPlay {
			continue
		}
		mover := w.mover(s, c.B)
		p.near = w.broad.Within(s.bounds(mover.Pose(m.Time)).Grow(c.Size*tuning.CreepPerSize), p.near)
		slices.Sort(p.near)
		for _, other := range p.near {
			o, flight := &w.shapes[other], c.A
			if _, _, ok := w.solidPair(own, other); !ok || w.row(o.body) != w.row(bodyA) || own == m.B && other == m.A {
				continue
			}
			if o.body != bodyA {
				flight = w.flight(o.body, 0, &room)
			}
			if o.form.IsLevel() {
				w.addLevelPoints(other, own, flight)
				continue
			}
			poseA, poseB, _ := w.meet(other, own, 0, flight, c.B, &manifold)
			if manifold.Normal.Dot(c.Normal) > tuning.FlushCosine && !passes(o, s, &poseA, &poseB, &manifold, c.Size, false) {
				addPoints(c, &manifold, &poseA)
			}
		}
	}
}

func (w *World) reportStrike(m *impact.Event, blow *impact.Result) {
	if !(blow.Impulse > 0) {
		return
	}
	w.pass.met = append(w.pass.met, shapePair{m.A, m.B})
	if blow.Speed > 0 && blow.Speed >= w.minImpactSpeed() {
		part, cell := w.shapes[m.A].form.Name(m.Part)
		w.events.impacts = append(w.events.impacts, Impact{
			A: w.shapeHandle(m.A), B: w.shapeHandle(m.B), Point: blow.Point, Normal: w.pass.clash.Normal,
			Speed: blow.Speed, Impulse: blow.Impulse, Time: m.Time, Part: part, Cell: cell,
		})
	}
}

// reportMet reports a touch for each pair that met. One that still touches becomes a contact; for the
// others the touch ends at once.
func (w *World) reportMet() {
	slices.SortFunc(w.pass.met, func(p, q shapePair) int { return cmp.Or(cmp.Compare(p.a, q.a), cmp.Compare(p.b, q.b)) })
	var patch solver.Patch
	for _, met := range slices.Compact(w.pass.met) {
		i := w.contactBetween(met.a, met.b)
		if w.shapes[met.a].form.IsLevel() {
			if w.touchesLevel(met.a, met.b) {
				continue
			}
			i = w.metLevel(met.a, met.b)
		} else if i == noContact {
			if p := w.newPair(met.a, met.b); w.judge(&p, noContact, &patch) && patch.Gap < patch.Slop {
				i = w.beginContact(&p, &patch, 0)
				w.solver.Expire(i)
				w.broad.Renew(met.b) // which drops the pair
			}
		}
		if i == noContact {
			a, b := w.shapeHandle(met.a), w.shapeHandle(met.b)
			w.events.touches.items = append(w.events.touches.items, Touch{a, b, true}, Touch{a, b, false})
		} else if c := &w.contacts[i]; !c.touching {
			w.solver.Touch(i)
			w.reportFlip(c)
		}
	}
}
