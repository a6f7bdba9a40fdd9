//carom:derive

package replica

import (
	"cmp"
	"slices"

	"github.com/carom-physics/carom/internal/packet"
	"github.com/carom-physics/carom/internal/slot"
)

// A due is an item that has not been acknowledged.
type due struct {
	class packet.Class
	kind  packet.Kind
	link  *link
}

// listDue lists the items that are due, with those first that have waited longest.
func (s *Subscription) listDue() {
	s.due = s.due[:0]
	for class := range packet.Classes {
		for n := range s.gone[class] {
			s.due = append(s.due, due{class, packet.Gone, &s.gone[class][n]})
		}
		for i := range s.links[class] {
			if l := &s.links[class][i]; l.piece != 0 {
				s.due = append(s.due, due{class, packet.Piece, l})
			} else if l.motion != 0 {
				s.due = append(s.due, due{class, packet.Motion, l})
			}
		}
	}
	slices.SortStableFunc(s.due, func(a, b due) int { return cmp.Compare(a.link.sent, b.link.sent) })
}

// canSend reports whether an item is not yet in the packet, and the replica surely has all that it needs once it has applied what is.
func (s *Subscription) canSend(d due) bool {
	has := func(class packet.Class, i int32) bool {
		l := &s.links[class][i]
		return l.piece == 0 || l.sent == s.number
	}
	return d.link.sent != s.number && (d.kind != packet.Piece || s.allNeeds(d.class, slot.FromID(d.link.id).Index, has))
}

// Append appends the next packet. What has waited longest goes first, so that an item of any length gets its turn. The focus is next.
func (s *Subscription) Append(to []byte) []byte {
	s.number++
	s.follow()
	s.listDue()
	p, start, log := s.publisher, len(to), &s.log[s.number%logged]
	head := p.head
	head.Number, log.number, log.items = s.number, s.number, log.items[:0]
	to = head.Append(to)
	end := start + p.MaxBytes - packet.SealSize
	add := func(d due) (fits bool) {
		item, defined := s.item(d)
		longer := item.Append(to)
		if len(longer) > end {
			if len(log.items) > 0 {
				return false
			}
			end += len(longer) - len(to) // it fits no packet, and must not hold up the rest
		}
		to, log.items, d.link.sent = longer, append(log.items, sentItem{d.class, d.kind, item.ID, defined}), s.number
		return true
	}
	focus := slices.IndexFunc(s.due, func(d due) bool { return d.class == packet.Body && d.link.id == s.Interest.Focus.ID() })
	for _, d := range s.due {
		if !s.canSend(d) {
			continue
		}
		if !add(d) {
			break
		}
		if len(log.items) == 1 && focus >= 0 && s.canSend(s.due[focus]) {
			add(s.due[focus])
		}
	}
	return s.session.Seal(to, start)
}

// item returns one that is due, and the look that its piece is of.
func (s *Subscription) item(d due) (item packet.Item, defined uint64) {
	item = packet.Item{Class: d.class, Kind: d.kind, ID: d.link.id}
	if d.kind == packet.Gone {
		return item, 0
	}
	p, i := s.publisher, slot.FromID(item.ID).Index
	if d.kind == packet.Piece {
		item.Piece = p.piece(d.class, i, d.link.has)
	}
	item.Words = p.seen[d.class][i].words
	return item, p.seen[d.class][i].defined
}
