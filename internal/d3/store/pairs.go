//carom:derive

package store

import (
	"iter"
	"slices"

	"github.com/carom-physics/carom/internal/digest"
	"github.com/carom-physics/carom/internal/slot"
)

// BodyPairs is a set of unordered pairs of bodies. Its zero value is empty.
type BodyPairs struct {
	partners [][]int32 // by body, up to the last that has had any; each list is sorted
}

// Has reports whether two bodies are a pair. Many workers may call it at once.
func (p *BodyPairs) Has(a, b int32) bool { return len(p.partners) > 0 && p.search(a, b) }

// search is apart so that Has is inlined.
func (p *BodyPairs) search(a, b int32) bool {
	if int(a) >= len(p.partners) {
		return false
	}
	_, found := slices.BinarySearch(p.partners[a], b)
	return found
}

// Set adds or removes a pair of different bodies.
func (p *BodyPairs) Set(a, b int32, paired bool) {
	p.reserve(max(a, b))
	p.partners[a] = slot.Include(p.partners[a], b, paired)
	p.partners[b] = slot.Include(p.partners[b], a, paired)
}

// reserve appends its lists anew, as spare room may hold those from before a rollback.
func (p *BodyPairs) reserve(body int32) {
	for int(body) >= len(p.partners) {
		p.partners = append(p.partners, nil)
	}
}

// Partners visits a body's partners in rising order. The loop may change the set.
func (p *BodyPairs) Partners(body int32) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for next := int32(0); int(body) < len(p.partners); next++ {
			at, _ := slices.BinarySearch(p.partners[body], next)
			if at == len(p.partners[body]) {
				return
			}
			next = p.partners[body][at]
			if !yield(next) {
				return
			}
		}
	}
}

// RemoveBody removes every pair of a body.
func (p *BodyPairs) RemoveBody(body int32) {
	for int(body) < len(p.partners) && len(p.partners[body]) > 0 {
		p.Set(body, p.partners[body][len(p.partners[body])-1], false)
	}
}

func (p *BodyPairs) hash(h *digest.Hash) {
	for body, partners := range p.partners {
		for _, other := range partners {
			h.Ints(int32(body), other)
		}
	}
}
