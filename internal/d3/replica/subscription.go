//carom:derive

package replica

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// A Subscription knows what one replica has been told, and what it has acknowledged.
type Subscription struct {
	Interest Interest

	publisher      *Publisher
	session        packet.Session
	number         uint64 // of the packet that is being made, or else of the last
	bodies, joints []link // by slot
	gone           []news // of things that the replica may still have
	log            [logged]sent
	due            []news
}

// logged packets can be acknowledged: four seconds' worth at 60 Hz.
const logged = 256

// A link is a body or a joint that the replica has, or is to get. It holds for the packets from a number on.
// Zero says that one of those has been acknowledged.
type link struct {
	id             uint64
	defined, moved uint64 // as the publisher had them
	piece, motion  uint64 // the first packet that may tell the present ones
	sent           uint64 // the last packet that told anything of it
}

// News is an item that is due, or has been sent.
type news struct {
	kind  packet.Kind
	id    uint64
	order uint64 // among those that are due. Of one that is gone, the first packet that may say so
}

type sent struct {
	number uint64
	items  []news
}

// follow brings a link up to date with the thing in its slot, which is not seen if the replica is not to have it.
func (s *Subscription) follow(l *link, thing *seen, gone packet.Kind) {
	if thing.id != l.id {
		if l.id != 0 {
			s.gone = append(s.gone, news{gone, l.id, s.number})
		}
		s.gone = slices.DeleteFunc(s.gone, func(n news) bool { return n.kind == gone && n.id == thing.id })
		*l = link{id: thing.id}
	}
	if thing.defined != l.defined {
		l.defined, l.piece = thing.defined, s.number
	}
	if thing.moved != l.moved {
		l.moved, l.motion = thing.moved, s.number
	}
}

// listDue lists what has not been acknowledged: first the focus, and then what has waited longest.
func (s *Subscription) listDue() {
	p, unseen := s.publisher, new(seen)
	s.bodies, s.joints, s.due = slot.Grow(s.bodies, int32(len(p.bodies))-1), slot.Grow(s.joints, int32(len(p.joints))-1), s.due[:0]
	for i := range int32(len(p.bodies)) {
		l, thing := &s.bodies[i], &p.bodies[i].seen
		if !p.World.BodySlots.Holds(slot.FromID(thing.id)) || !s.Interest.holds(&p.World.Store, i, l.id == thing.id) {
			thing = unseen
		}
		s.follow(l, thing, packet.BodyGone)
		switch order := (l.sent + 1) * uint64(oneIf(l.id != s.Interest.Focus.ID())); {
		case l.piece != 0:
			s.due = append(s.due, news{packet.Body, l.id, order})
		case l.motion != 0:
			s.due = append(s.due, news{packet.Motion, l.id, order})
		}
	}
	for i := range int32(len(p.joints)) {
		l, thing := &s.joints[i], &p.joints[i].seen
		if !p.World.Joints.Slots.Holds(slot.FromID(thing.id)) || !s.hasEnds(i, func(l *link) bool { return l.id != 0 }) {
			thing = unseen
		}
		s.follow(l, thing, packet.JointGone)
		if l.piece != 0 {
			s.due = append(s.due, news{packet.Joint, l.id, l.sent + 1})
		}
	}
	slices.SortStableFunc(s.due, func(a, b news) int { return cmp.Compare(a.order, b.order) })
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}

// hasEnds reports whether something holds for the links of a joint's bodies, and of those of the joints that it gears.
func (s *Subscription) hasEnds(joint int32, holds func(*link) bool) bool {
	js := &s.publisher.World.Joints
	for _, body := range js.Mounts[joint].Bodies {
		if int(body) >= len(s.bodies) || !holds(&s.bodies[body]) {
			return false
		}
	}
	return !slices.ContainsFunc(js.Geared(joint), func(geared int32) bool { return !s.hasEnds(geared, holds) })
}

// canTake reports whether the replica surely has all that a joint needs, once it has applied the packet so far.
func (s *Subscription) canTake(joint int32) bool {
	has := func(l *link) bool { return l.piece == 0 || l.sent == s.number }
	return s.hasEnds(joint, has) && !slices.ContainsFunc(s.publisher.World.Joints.Geared(joint), func(geared int32) bool { return !has(&s.joints[geared]) })
}

// Append appends the next packet.
func (s *Subscription) Append(to []byte) []byte {
	s.number++
	s.listDue()
	p, start, log := s.publisher, len(to), &s.log[s.number%logged]
	head := p.head
	head.Number, log.number, log.items = s.number, s.number, log.items[:0]
	to = head.Append(to)
	// One item always fits, or a large one would never go.
	add := func(n news, item packet.Item) (fits bool) {
		longer := item.Append(to)
		fits = len(longer)-start+packet.SealSize <= p.MaxBytes || len(log.items) == 0
		if fits {
			to, log.items = longer, append(log.items, n)
		}
		return fits
	}
	// Half of the packet stays for the rest, as a removal is told again until it is acknowledged.
	for _, n := range s.gone {
		if len(to)-start > p.MaxBytes/2 || !add(n, packet.Item{Kind: n.kind, ID: n.id}) {
			break
		}
	}
	for _, n := range s.due {
		i, item := slot.FromID(n.id).Index, packet.Item{Kind: n.kind, ID: n.id}
		if n.kind == packet.Joint && !s.canTake(i) {
			continue
		}
		switch n.kind {
		case packet.Joint:
			item.Piece = p.jointPiece(i)
		case packet.Body:
			item.Piece = p.bodyPiece(i)
			fallthrough
		default:
			item.Words = p.bodies[i].words
		}
		if !add(n, item) {
			break
		}
		s.linkOf(n).sent = s.number
	}
	return s.session.Seal(to, start)
}

func (s *Subscription) linkOf(n news) *link {
	if n.kind == packet.Joint {
		return &s.joints[slot.FromID(n.id).Index]
	}
	return &s.bodies[slot.FromID(n.id).Index]
}

// Acknowledge takes in what a replica says that it has applied.
func (s *Subscription) Acknowledge(data []byte) error {
	window, err := s.session.ReadAck(data)
	if err != nil {
		return err
	}
	for n := range min(window.Latest, packet.WindowSize) {
		if log := &s.log[(window.Latest-n)%logged]; window.Before>>n&1 != 0 && log.number == window.Latest-n {
			s.confirm(log)
		}
	}
	return nil
}

func (s *Subscription) confirm(log *sent) {
	for _, n := range log.items {
		if n.kind >= packet.BodyGone {
			s.gone = slices.DeleteFunc(s.gone, func(gone news) bool { return gone == n })
			continue
		}
		l := s.linkOf(n)
		if l.id == n.id && log.number >= l.motion {
			l.motion = 0
		}
		if l.id == n.id && log.number >= l.piece && n.kind != packet.Motion {
			l.piece = 0
		}
	}
	log.items = log.items[:0]
}
