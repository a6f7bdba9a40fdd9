//carom:derive

package character

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/space"
	"github.com/carom-physics/carom/internal/tuning"
)

// A gait says what a character does at the surfaces that it meets.
type gait uint8

const (
	sliding gait = iota // glances off them all
	walking             // follows walkable ones at the same level speed, and takes the others for upright walls
	rising              // stops at a ceiling
	falling             // stops on ground
)

// A path is the outcome of a slide.
type path struct {
	end    geom3.Vec
	walls  [tuning.MaxSlides]wall
	count  int
	stop   Touch
	wedged bool // its walls leave no way on
}

type wall struct {
	Touch
	side geom3.Vec // the unit normal that the character slides along
}

func (b *build) walkable(normal geom3.Vec) bool { return normal.Dot(b.up) >= b.leastCos }

// slide finds where feet get to when they try to move by delta.
func (m *walker) slide(feet, delta geom3.Vec, how gait) path {
	const overhead = -0.7 // the cosine past which a ceiling stops a jump instead of turning it
	p := path{end: feet}
	var slope geom3.Vec
	if how == walking && m.Ground.Made() {
		slope = m.Ground.Normal
	}
	for range tuning.MaxSlides {
		way := p.allow(delta)
		if how == falling && p.count > 1 && way.LenSq() <= delta.LenSq()*(1-float64(m.leastCos*m.leastCos)) {
			p.stop = p.walls[0].Touch
			p.stop.Normal = m.up // steep sides with a gentle crease are ground enough
			break
		}
		if way.LenSq() <= delta.LenSq()*negligible*negligible {
			p.wedged = p.count > 1
			break
		}
		if slope != (geom3.Vec{}) {
			way = way.AddScaled(m.up, -way.Dot(slope)/slope.Dot(m.up))
		}
		share, t := m.sweep(p.end, way)
		p.end, delta = p.end.AddScaled(way, share), delta.Scale(1-share)
		if !t.Made() {
			break
		}
		side := t.Normal
		switch {
		case how == falling && m.walkable(side), how == rising && side.Dot(m.up) < overhead:
			p.stop = t
			return p
		case how == walking && m.walkable(side):
			slope = side
			continue
		case how == walking:
			side = space.Without(side, m.up).Unit()
			if side.Dot(way) >= 0 { // a slope has run it into a ceiling
				side = space.Without(way, m.up).Unit().Neg()
			}
		}
		p.walls[p.count] = wall{t, side}
		p.count++
	}
	return p
}

// negligible is the share of a move that is put down to rounding.
const negligible = 1e-7

// allow returns the move nearest to delta that heads into none of the path's walls.
func (p *path) allow(delta geom3.Vec) geom3.Vec {
	walls, rounding := p.walls[:p.count], delta.Len()*(negligible/4)
	clears := func(way geom3.Vec) bool {
		for i := range walls {
			if way.Dot(walls[i].side) < -rounding {
				return false
			}
		}
		return true
	}
	if clears(delta) {
		return delta
	}
	for i := range walls {
		if side := walls[i].side; delta.Dot(side) < 0 && clears(space.Without(delta, side)) {
			return space.Without(delta, side)
		}
	}
	for i := range walls {
		for k := range i {
			side := walls[i].side
			if crease := space.Without(space.Without(delta, side), space.Without(walls[k].side, side).Unit()); clears(crease) {
				return crease
			}
		}
	}
	return geom3.Vec{}
}
