package water

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/fmath"
)

// solids is a stack of convex polygons, which are cut by lines.
type solids struct{ faces []face }

// A solid is a range of faces, in any order.
type solid struct{ from, to int }

// A face runs anticlockwise from a to b.
type face struct {
	a, b  geom2.Vec
	inner bool // a cut made it, so no water touches it
}

func (s solid) empty() bool { return s.from == s.to }

// mark returns the height of the stack.
func (ss *solids) mark() int { return len(ss.faces) }

func (ss *solids) release(mark int) { ss.faces = ss.faces[:mark] }

// reset leaves only a convex shape on the stack.
func (ss *solids) reset(form *collide.Shape, up geom2.Vec) solid {
	ss.release(0)
	var room [4]corner
	corners, radius := form.Core(&room)
	if isBall(form) && up != (geom2.Vec{}) { // so that its facets give it no side to roll to
		for i := range corners {
			corners[i].Normal, up = up, up.Perp()
		}
	}
	for i, c := range corners {
		next := corners[(i+1)%len(corners)]
		ss.faces = append(ss.faces, face{a: c.At.AddScaled(c.Normal, radius), b: next.At.AddScaled(c.Normal, radius)})
		if radius > 0 {
			ss.addArc(next.At, c.Normal, next.Normal, radius)
		}
	}
	return solid{0, len(ss.faces)}
}

// addArc rounds a corner from one normal to the next, by faces that enclose the area of the arc.
func (ss *solids) addArc(center, from, to geom2.Vec, radius float64) {
	const widest = math.Pi / 15 // rad for each face
	angle := fmath.Atan2(math.Abs(from.Cross(to)), from.Dot(to))
	count := math.Ceil(angle/widest) + 1
	// The ends are on the arc, and the corners between them stand out from it by the root of a quadratic.
	each := angle / count
	sin, _ := fmath.Sincos(each)
	out := radius
	if sin > 0 {
		out *= angle / sin / (1 + math.Sqrt(1+float64((count-2)*angle/sin)))
	}
	turn, a, direction := geom2.Turn(each), center.AddScaled(from, radius), from
	for range int(count) - 1 {
		direction = turn.Apply(direction)
		b := center.AddScaled(direction, out)
		ss.faces, a = append(ss.faces, face{a: a, b: b}), b
	}
	ss.faces = append(ss.faces, face{a: a, b: center.AddScaled(to, radius)})
}

// cut returns the part of a solid that is behind a plane.
func (ss *solids) cut(whole solid, p plane) solid {
	first, crossed := len(ss.faces), false
	var hub geom2.Vec // the first crossing, to which the others are joined
	for _, f := range ss.faces[whole.from:whole.to] {
		a, b := p.height(f.a), p.height(f.b)
		var closing face
		switch {
		case a >= 0 && b >= 0:
			continue
		case a < 0 && b < 0:
			ss.faces = append(ss.faces, f)
			continue
		case a < 0:
			f.b = f.a.AddScaled(f.b.Sub(f.a), a/(a-b))
			closing = face{f.b, hub, true}
		default:
			f.a = f.b.AddScaled(f.a.Sub(f.b), b/(b-a))
			closing = face{hub, f.a, true}
		}
		ss.faces = append(ss.faces, f)
		if crossed {
			ss.faces = append(ss.faces, closing)
		} else {
			hub, crossed = closing.a.Add(closing.b), true // the other end is still zero
		}
	}
	return solid{first, len(ss.faces)}
}

// addTo sums the triangles from a point of a solid to its faces, and the faces that are wetted.
func (ss *solids) addTo(s *wetPart, part solid) {
	for _, f := range ss.faces[part.from:part.to] {
		apex, side := ss.faces[part.from].a, f.b.Sub(f.a)
		triangle := float64(f.a.Sub(apex).Cross(side) / 2)
		s.volume, s.moment = s.volume+triangle, s.moment.AddScaled(apex.Add(f.a).Add(f.b), triangle/3)
		if length := side.Len(); !f.inner && length > 0 {
			bare := s.addFace(side.Perp().Scale(-1/length), f.a.AddScaled(side, 0.5), length)
			s.pushMoment += float64(s.spin * bare * length * length / 12)
		}
	}
}

// sample visits points that are spread over the faces of a solid, with the length that each stands for.
func (ss *solids) sample(whole solid, visit func(point, normal geom2.Vec, area float64)) {
	const count = 8
	for _, f := range ss.faces[whole.from:whole.to] {
		side := f.b.Sub(f.a)
		for n := 0.5; n < count; n++ {
			visit(f.a.AddScaled(side, n/count), side.Perp().Unit().Neg(), float64(side.Len()/count))
		}
	}
}
