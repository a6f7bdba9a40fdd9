//carom:derive

package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/fmath"
)

// walk moves a character along its ground, and reports whether it still has any.
func (m *walker) walk() bool {
	level := m.level(m.Stride).Scale(m.dt)
	best := m.slide(m.At, level, walking)
	if lost := space.Without(m.At.Add(level).Sub(best.end), m.up).Len(); lost <= fmath.Min(m.slack, level.Len()/2) {
		best.count = 0 // it has only just reached the wall, which may yet prove to be a step
	}
	ground := Touch{}
	if best.count > 0 && m.stepHeight > 0 {
		// No higher than need be at first, as there may be a lintel over the step.
		low := m.heightOf(&best.walls[0]) + m.slack
		if low < m.stepHeight {
			ground = m.stepUp(&best, level, low)
		}
		if !ground.Made() {
			ground = m.stepUp(&best, level, m.stepHeight+m.slack)
		}
	}
	if !ground.Made() {
		best.end, ground = m.stepDown(best.end, m.stepHeight+float64(level.Len()*m.maxTan))
	}
	m.take(best)
	m.Ground = ground
	return ground.Made()
}

// heightOf returns how high above the feet a wall ends, or at least the step height if it is not seen to.
func (m *walker) heightOf(w *wall) float64 {
	height := w.Point.Sub(m.At).Dot(m.up)
	if m.skin == 0 && height < m.size-m.slack {
		return height // a round foot meets its edge
	}
	above := w.Point.AddScaled(w.side, -4*m.slack).AddScaled(m.up, m.stepHeight-height)
	if top := m.probe(above, m.stepHeight); top.Made() {
		return top.Point.Sub(m.At).Dot(m.up)
	}
	return m.stepHeight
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
	if m.kicks(&ground, level) {
		return Touch{}
	}
	*best = p
	return ground
}

// kicks reports whether the character would rather push a shape than step on it: a round one, until that has failed to give way.
func (m *walker) kicks(t *Touch, level geom3.Vec) bool {
	s := &m.st.Shapes[t.Shape.Index]
	if !m.isLoose(s) || !m.set.rolls(m.Character, s) {
		return false
	}
	return !m.before.has(t.Shape) || m.st.Bodies[s.Body].Velocity.Sub(m.set.carried(m.Character)).Dot(level)*m.dt > level.LenSq()/2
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
	if gap := end.Dist(feet); gap < m.tremor() || gap < m.sag() && feet == m.At && m.st.IsDynamic(m.st.Shapes[t.Shape.Index].Body) {
		return feet, t
	}
	return end, t
}

// tread returns the step whose edge a round foot rests on too steeply, if the character may stand so.
// It may on its way up, and on its way down as long as there is a floor to come to.
func (m *walker) tread(feet geom3.Vec, edge *Touch) Touch {
	if feet.Sub(m.At).Dot(m.up) < -m.tremor() {
		if floor := m.probe(feet.AddScaled(m.up, m.size), m.size+m.stepHeight+m.slack); !floor.Made() {
			return Touch{}
		}
	}
	inwards := space.Without(edge.Normal, m.up).Unit().Neg()
	room := m.stepHeight - m.above(edge.Point) + float64(2*m.slack)
	// The edge may be bevelled, so look farther in too.
	for _, depth := range [...]float64{4 * m.slack, m.size / 4, m.size / 2, m.size} {
		if t := m.probe(edge.Point.AddScaled(inwards, depth).AddScaled(m.up, room), room+float64(8*m.slack)); room > 0 && t.Made() {
			return t
		}
	}
	return Touch{}
}
