//carom:derive

package collide

// Share sees to it that a copy of s stays as it is, though s is a grid whose cells are flipped.
func (s *Shape) Share() {
	if s.IsLevel() {
		s.level.Share()
	}
}
