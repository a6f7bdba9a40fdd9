//carom:derive

package replica

import (
	"slices"

	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// A Subscription knows what one replica has been told, and what it has acknowledged.
type Subscription struct {
	Interest Interest

	publisher *Publisher
	session   packet.Session
	number    uint64                 // of the packet that is being made, or else of the last
	links     [packet.Classes][]link // by slot
	gone      [packet.Classes][]link // of things that the replica may still have, and must not
	log       [logged]sent
	due       []due
}

// logged packets can be acknowledged: four seconds' worth at 60 Hz.
const logged = 256

// A link is a thing that the replica has, or is to get.
type link struct {
	id             uint64
	defined, moved uint64 // the looks of its last changes
	has            uint64 // the look as of which the replica surely has its piece, or zero

	// These are numbers of packets.
	began         uint64 // the first that can have told of it
	piece, motion uint64 // the first that can tell the present ones, or zero once those have been acknowledged
	sent          uint64 // the last that told anything of it
}

// A sent is a packet that has yet to be acknowledged.
type sent struct {
	number uint64
	items  []sentItem
}

type sentItem struct {
	class   packet.Class
	kind    packet.Kind
	id      uint64
	defined uint64 // the look that its piece was of
}

// follow brings every link up to date with the thing in its slot.
func (s *Subscription) follow() {
	for class := range packet.Classes {
		things := s.publisher.seen[class]
		s.links[class] = slot.Grow(s.links[class], int32(len(things))-1)
		for i := range int32(len(things)) {
			l, thing := &s.links[class][i], &things[i]
			if !s.wants(class, i) {
				thing = &seen{}
			}
			if thing.id != l.id {
				s.relink(class, l, thing.id)
			}
			if thing.defined != l.defined {
				l.defined, l.piece = thing.defined, s.number
			}
			if thing.moved != l.moved {
				l.moved, l.motion = thing.moved, s.number
			}
		}
	}
}

// relink gives a link to another thing, or to none for an ID of zero.
func (s *Subscription) relink(class packet.Class, l *link, id uint64) {
	s.gone[class] = slices.DeleteFunc(s.gone[class], func(gone link) bool { return gone.id == id })
	if l.id != 0 {
		s.gone[class] = append(s.gone[class], link{id: l.id, began: s.number})
	}
	*l = link{id: id, began: s.number}
}

// wants reports whether the replica is to have the thing in a slot. The links of bodies come first, as all else follows from them.
func (s *Subscription) wants(class packet.Class, i int32) bool {
	w, things := s.publisher.World, s.publisher.seen[class]
	if int(i) >= len(things) || !slotsOf(w, class).Holds(slot.FromID(things[i].id)) {
		return false
	}
	if class == packet.Body {
		return s.Interest.holds(&w.Store, i, s.links[class][i].id == things[i].id)
	}
	return s.allNeeds(class, i, func(class packet.Class, i int32) bool {
		if class == packet.Body {
			return int(i) < len(s.links[class]) && s.links[class][i].id != 0
		}
		return s.wants(class, i)
	})
}

// allNeeds reports whether something holds for each thing that a joint or an emitter cannot be without.
func (s *Subscription) allNeeds(class packet.Class, i int32, holds func(packet.Class, int32) bool) bool {
	switch w := s.publisher.World; class {
	case packet.Joint:
		ends := w.Joints.Mounts[i].Bodies
		lacks := func(geared int32) bool { return !holds(packet.Joint, geared) }
		return holds(packet.Body, ends[0]) && holds(packet.Body, ends[1]) && !slices.ContainsFunc(w.Joints.Geared(i), lacks)
	case packet.Emitter:
		e := &w.Particles.Emitters[i]
		return !w.Particles.Orphaned(i) && holds(packet.System, e.System) && (e.Def.Body == slot.Handle{} || holds(packet.Body, e.Def.Body.Index))
	default:
		return true
	}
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
	for _, item := range log.items {
		told := func(l link) bool { return l.id == item.id && l.began <= log.number }
		if item.kind == packet.Gone {
			s.gone[item.class] = slices.DeleteFunc(s.gone[item.class], told)
			continue
		}
		l := &s.links[item.class][slot.FromID(item.id).Index]
		if !told(*l) {
			continue
		}
		if log.number >= l.motion {
			l.motion = 0
		}
		if item.kind == packet.Piece {
			l.has = max(l.has, item.defined)
			if log.number >= l.piece {
				l.piece = 0
			}
		}
	}
	log.items = log.items[:0]
}
