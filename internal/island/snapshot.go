package island

// Sound reports whether a set that was read from a snapshot holds these bodies, each once, and no others.
func (s *Set) Sound(count int, isMember func(body int32) bool) bool {
	if !s.slots.Sound(len(s.states)) {
		return false
	}
	members, sound := s.members.Count(func(island, body int32) bool {
		return int(body) < len(s.of) && s.of[body] == island && int(island) < len(s.states) && s.slots.Used(island) && isMember(body)
	})
	return sound && members == count
}
