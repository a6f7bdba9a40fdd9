//carom:derive

package ccd

// Collided visits the pairs of shapes that collided in the last pass. A pair may come more than once.
func (p *Pass) Collided(yield func(a, b int32) bool) {
	for _, pair := range p.collided {
		if !yield(pair.a, pair.b) {
			return
		}
	}
}
