//carom:derive

package impact

// kickAt returns the speed that a bumper adds to a collision with this speed of approach, in m/s.
// Bodies that are already parting get none, so one touch gives one kick.
func (c *Collision) kickAt(speed float64) float64 {
	if c.Kick > 0 && c.Restitution > 0 && speed > 0 {
		return c.Kick
	}
	return 0
}

// kick adds to a load the impulses that make each point part faster by some speed. They have no friction.
func (k *contact) kick(before Motion, l *load, speed float64) {
	var parting, impulses [maxPoints]float64
	after := before.add(k.effect(l.impulse()))
	for i := range k.count {
		parting[i] = k.points[i].jacobian.dot(after) + speed
	}
	l.normal = l.normal.add(k.separate(after, &parting, &impulses))
	for i := range k.count {
		l.impulses[i] += impulses[i]
	}
}
