//carom:derive

package collide

// Share makes sure that a copy of s stays as it is, even if s is a grid or a height field that is changed later.
func (s *Shape) Share() {
	if s.IsLevel() {
		s.level.Share()
	}
}
