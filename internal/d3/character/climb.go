//carom:derive

package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// walk moves a character along its ground, and reports whether it still has any.
func (m *walker) walk() bool {
	level := space.Without(m.Velocity, m.up).Scale(m.dt)
	best := m.slide(m.At, level, walking)
	ground := Touch{}
	if best.count > 0 && m.stepHeight > 0 {
		// No higher than need be at first, as there may be a lintel over the step.
		low := best.walls[0].Point.Sub(m.At).Dot(m.up) + m.slack
		if low < fmath.Min(m.stepHeight, m.radius) {
			ground = m.stepUp(&best, level, low)
		}
		if !ground.Made() {
			ground = m.stepUp(&best, level, m.stepHeight+m.slack)
		}
	}
	if !ground.Made() {
		best.end, ground = m.stepDown(best.end, m.stepHeight+float64(level.Len()*m.maxTan))
	}
	m.follow(best)
	m.Ground = ground
	return ground.Made()
}

// stepUp tries the move again from higher up. If that gets farther than best and ends on ground, it replaces best.
func (m *walker) stepUp(best *path, level geom3.Vec, lift float64) (ground Touch) {
	share, _ := m.sweep(m.At, m.up.Scale(lift))
	p := m.slide(m.At.AddScaled(m.up, float64(lift*share)), level, walking)
	if p.end.Sub(best.end).Dot(level) <= float64(m.slack*level.Len()) {
		return Touch{}
	}
	p.end, ground = m.stepDown(p.end, p.end.Sub(m.At).Dot(m.up))
	if !ground.Made() || m.above(ground.Point) > m.stepHeight+m.slack {
		return Touch{}
	}
	*best = p
	return ground
}

// above returns how high a point is over the character's ground: over the place where it stands, or if less, over its slope.
func (m *walker) above(point geom3.Vec) float64 {
	offset := point.Sub(m.Ground.Point)
	return fmath.Min(offset.Dot(m.up), offset.Dot(m.Ground.Normal)/m.Ground.Normal.Dot(m.up))
}

// stepDown lowers feet onto ground within reach. If there is none it returns them as they are.
func (m *walker) stepDown(feet geom3.Vec, reach float64) (geom3.Vec, Touch) {
	down := m.up.Scale(-(reach + float64(4*m.slack)))
	share, t := m.sweep(feet, down)
	end := feet.AddScaled(down, share)
	if t.Made() && !m.walkable(t.Normal) {
		t = m.tread(end, &t)
	}
	if !t.Made() {
		return feet, t
	}
	if end.Dist(feet) < m.tremor() {
		return feet, t
	}
	return end, t
}

// tread returns the step whose edge a round foot rests on too steeply, if the character may stand so.
// It may on its way up, and on its way down as long as there is a floor to come to.
func (m *walker) tread(feet geom3.Vec, edge *Touch) Touch {
	if feet.Sub(m.At).Dot(m.up) < -m.tremor() {
		if floor := m.probe(feet.AddScaled(m.up, m.radius), m.radius+m.stepHeight+m.slack); !floor.Made() {
			return Touch{}
		}
	}
	inwards := space.Without(edge.Normal, m.up).Unit().Neg()
	room := m.stepHeight - m.above(edge.Point) + float64(2*m.slack)
	// The edge may be bevelled, so look farther in too.
	for _, depth := range [...]float64{4 * m.slack, m.radius / 2, m.radius} {
		if t := m.probe(edge.Point.AddScaled(inwards, depth).AddScaled(m.up, room), room+float64(8*m.slack)); room > 0 && t.Made() {
			return t
		}
	}
	return Touch{}
}
