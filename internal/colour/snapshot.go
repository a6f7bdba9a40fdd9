package colour

import "github.com/carom-physics/carom/internal/slot"

// Claim is Take for a constraint that has its colour already. It reports false if a body is in that colour.
func (p *Palette) Claim(a, b int32, colour int) bool {
	p.used = slot.Grow(p.used, max(a, b))
	if colour == Overflow {
		return true
	}
	if p.used[b]>>colour&1 == 1 || a != Fixed && p.used[a]>>colour&1 == 1 {
		return false
	}
	p.flip(a, b, colour)
	return true
}
