//carom:derive

package phys3

import "github.com/carom-physics/carom/geom3"

// walk moves a character along its ground, and reports whether it still has any.
func (m *walker) walk() bool {
	level := without(m.velocity, m.up).Scale(m.dt)
	best := m.slide(m.at, level, walking)
	ground := touch{}
	if best.count > 0 && m.stepHeight > 0 {
		// No higher than need be at first, as there may be a lintel over the step.
		low := best.walls[0].point.Sub(m.at).Dot(m.up) + m.slack
		if low < least(m.stepHeight, m.radius) {
			ground = m.stepUp(&best, level, low)
		}
		if !ground.made() {
			ground = m.stepUp(&best, level, m.stepHeight+m.slack)
		}
	}
	if !ground.made() {
		best.end, ground = m.stepDown(best.end, m.stepHeight+float64(level.Len()*m.maxTan))
	}
	m.follow(best)
	m.ground = ground
	return ground.made()
}

// stepUp tries the move again from higher up. If that gets farther than best and ends on ground, it replaces best.
func (m *walker) stepUp(best *path, level geom3.Vec, lift float64) (ground touch) {
	share, _ := m.sweep(m.at, m.up.Scale(lift))
	p := m.slide(m.at.AddScaled(m.up, float64(lift*share)), level, walking)
	if p.end.Sub(best.end).Dot(level) <= float64(m.slack*level.Len()) {
		return touch{}
	}
	p.end, ground = m.stepDown(p.end, p.end.Sub(m.at).Dot(m.up))
	if !ground.made() || m.above(ground.point) > m.stepHeight+m.slack {
		return touch{}
	}
	*best = p
	return ground
}

// above returns how high a point is over the character's ground: over the place where it stands, or if less, over its slope.
func (m *walker) above(point geom3.Vec) float64 {
	offset := point.Sub(m.ground.point)
	return least(offset.Dot(m.up), offset.Dot(m.ground.normal)/m.ground.normal.Dot(m.up))
}

// stepDown lowers feet onto ground within reach. If there is none it returns them as they are.
func (m *walker) stepDown(feet geom3.Vec, reach float64) (geom3.Vec, touch) {
	down := m.up.Scale(-(reach + float64(4*m.slack)))
	share, t := m.sweep(feet, down)
	end := feet.AddScaled(down, share)
	if t.made() && !m.walkable(t.normal) {
		t = m.tread(end, &t)
	}
	if !t.made() {
		return feet, t
	}
	if end.Dist(feet) < m.tremor() {
		return feet, t
	}
	return end, t
}

// tread returns the step whose edge a round foot rests on too steeply, if the character may stand so.
// It may on its way up, and on its way down as long as there is a floor to come to.
func (m *walker) tread(feet geom3.Vec, edge *touch) touch {
	if feet.Sub(m.at).Dot(m.up) < -m.tremor() {
		if floor := m.sound(feet.AddScaled(m.up, m.radius), m.radius+m.stepHeight+m.slack); !floor.made() {
			return touch{}
		}
	}
	inwards := without(edge.normal, m.up).Unit().Neg()
	room := m.stepHeight - m.above(edge.point) + float64(2*m.slack)
	// The edge may be bevelled, so look farther in too.
	for _, depth := range [...]float64{4 * m.slack, m.radius / 2, m.radius} {
		if t := m.sound(edge.point.AddScaled(inwards, depth).AddScaled(m.up, room), room+float64(8*m.slack)); room > 0 && t.made() {
			return t
		}
	}
	return touch{}
}
