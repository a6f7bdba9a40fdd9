//carom:derive

package phys3

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/chain"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/solver"
	"github.com/carom-physics/carom/internal/tuning"
)

// A shape may lean on a level in several planes at once, with a contact for each, while it flies at yet another.
// So a pair with a level stays a pair for as long as the boxes overlap, and renews its contacts all together.

// A hold is a manifold with a level that the solver is to hold.
type hold struct {
	patch   solver.Patch
	part    int64
	contact int32 // the one that it carries on, or noContact
}

// A levelRoom is the memory that one worker needs for levels.
type levelRoom struct {
	gatherer collide.Gatherer
	holds    []hold
	unheld   []int32 // the pair's contacts that no hold carries on
}

// judgeLevel is judge for a pair with a level. It fills the room's holds and unheld.
func (w *World) judgeLevel(p *pair, room *levelRoom) {
	a, b := &w.shapes[p.a], &w.shapes[p.b]
	poseA, poseB := w.shapePose(a), w.shapePose(b)
	approach, fall := w.approachOf(a, b, b.size)
	room.holds, room.unheld = room.holds[:0], room.unheld[:0]
	for end := w.contactsOf.First(p.b); end != chain.End; end = w.contactsOf.Next(end) {
		if w.contacts[end/2].a == p.a {
			room.unheld = append(room.unheld, end/2)
		}
	}

	spare, watched := float64(approach.Slop*tuning.SparePerSlop), false
	facings := w.facings(&room.gatherer, side{shape: p.a, visitor: p.b, pose: &poseA}, side{shape: p.b, visitor: p.a, pose: &poseB}, &approach)
	for i := range facings {
		h := hold{patch: solver.Patch{Manifold: facings[i].Manifold}, part: facings[i].Part, contact: noContact}
		w.describe(&h.patch, a, b, &poseA, &poseB, b.size)
		heir := w.likest(room.unheld, &h.patch)
		if heir >= 0 {
			h.contact = room.unheld[heir]
		}
		if passes(a, b, &poseA, &poseB, &h.patch.Manifold, b.size, heir >= 0) {
			continue
		}
		if w.isLively(p, h.contact, &h.patch, b.size, fall) {
			watched = true
			continue
		}
		if heir >= 0 {
			room.unheld = slices.Delete(room.unheld, heir, heir+1)
		}
		room.holds, spare = append(room.holds, h), least(spare, h.patch.Spare)
	}
	p.clearance, p.margin, p.watched = placeOf(&w.tracks[p.trackA], &w.tracks[p.trackB]), float32(spare), watched
	if watched {
		p.clearance = unknown
	}
}

// likest returns the place of the contact whose impulses suit a patch best, or -1 if none does.
func (w *World) likest(contacts []int32, patch *solver.Patch) int {
	const sameContact = 0.9 // the cosine past which the solver forgets them anyway
	best, nearest := -1, unlimited
	for n, i := range contacts {
		if old := w.solver.Read(i); old.Normal.Dot(patch.Normal) > sameContact {
			apart := old.Normal.Dist(patch.Normal)
			if len(contacts) > 1 {
				apart += old.Arm.Dist(patch.FromB.Add(patch.Points[0].OnA)) / (w.shapes[w.contacts[i].b].extent * 10)
			}
			if apart < nearest {
				best, nearest = n, apart
			}
		}
	}
	return best
}

// renewLevel judges a pair with a level, in the range of pairs that starts at from.
func (w *World) renewLevel(p *pair, from int) {
	room := &w.scratch.rooms[from/pairGrain]
	w.judgeLevel(p, room)
	for i := range room.holds {
		switch h := &room.holds[i]; {
		case h.contact == noContact:
			w.scratch.promotions.Add(from, promotion{*p, h.patch, h.part})
		case w.scratch.judgeFrom > 0:
			w.solver.Write(h.contact, &h.patch) // it has just woken, or its blow is noted already
		default:
			w.contacts[h.contact].part = h.part
			w.writeContact(h.contact, &h.patch, w.scratch.struck.List(from))
		}
	}
	for _, i := range room.unheld {
		w.scratch.parted.Add(from, parting{i, *p})
	}
}

// holdsLike reports whether a contact of a pair has about this normal.
func (w *World) holdsLike(a, b int32, normal geom3.Vec) bool {
	for end := w.contactsOf.First(b); end != chain.End; end = w.contactsOf.Next(end) {
		if w.contacts[end/2].a == a && w.solver.Read(end/2).Normal.Dot(normal) > tuning.HeldCosine {
			return true
		}
	}
	return false
}

// touchesLevel reports whether any contact between a level and a shape touches.
func (w *World) touchesLevel(a, b int32) bool {
	for end := w.contactsOf.First(b); end != chain.End; end = w.contactsOf.Next(end) {
		if c := &w.contacts[end/2]; c.a == a && c.touching {
			return true
		}
	}
	return false
}

// metLevel returns the contact by which a shape still touches a level that it met in the impact pass, or noContact.
func (w *World) metLevel(a, b int32) int32 {
	p, room := w.newPair(a, b), &w.pass.room
	w.judgeLevel(&p, room)
	if len(room.holds) == 0 || room.holds[0].patch.Gap >= room.holds[0].patch.Slop {
		return noContact
	}
	h := &room.holds[0]
	if h.contact == noContact {
		h.contact = w.beginContact(&p, &h.patch, h.part)
		w.broad.Renew(b) // so that its pair is judged afresh
	}
	return h.contact
}

// joinTouches takes out the end and the new beginning of a touch that only passed from one plane of a level to another.
func (w *World) joinTouches() {
	items, order := w.events.touches.items, w.scratch.indices[:0]
	for n := range items {
		if w.shapes[items[n].A.index].form.IsLevel() {
			order = append(order, int32(n))
		}
	}
	w.scratch.indices = order
	if len(order) < 2 {
		return
	}
	slices.SortFunc(order, func(m, n int32) int {
		return cmp.Or(cmp.Compare(items[m].B.index, items[n].B.index), cmp.Compare(items[m].A.index, items[n].A.index), cmp.Compare(m, n))
	})
	for k := range order[1:] {
		if end, next := &items[order[k]], &items[order[k+1]]; !end.Began && *next == (Touch{end.A, end.B, true}) {
			*end, *next = Touch{}, Touch{}
		}
	}
	w.events.touches.items = slices.DeleteFunc(items, func(t Touch) bool { return t == Touch{} })
}
