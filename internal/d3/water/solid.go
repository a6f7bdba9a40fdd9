package water

import (
	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/space"
)

// solids is a stack of convex solids, which are cut by planes.
type solids struct {
	faces []face
	edges []edge
	rim   []edge // of the running cut
}

// A solid is a range of faces.
type solid struct{ from, to int }

// A face is a range of edges, in any order. Each runs anticlockwise as seen from outside.
type face struct {
	normal   geom3.Vec
	from, to int
	inner    bool // a cut made it, so no water touches it
}

type edge struct{ a, b geom3.Vec }

// A mark is the height of the stack.
type mark struct{ faces, edges int }

func (s solid) empty() bool { return s.from == s.to }

func (ss *solids) mark() mark { return mark{len(ss.faces), len(ss.edges)} }

func (ss *solids) release(m mark) { ss.faces, ss.edges = ss.faces[:m.faces], ss.edges[:m.edges] }

// endFace makes a face of the edges from one on, if there are any.
func (ss *solids) endFace(normal geom3.Vec, from int, inner bool) {
	if len(ss.edges) > from {
		ss.faces = append(ss.faces, face{normal, from, len(ss.edges), inner})
	}
}

// reset leaves only a convex shape on the stack.
func (ss *solids) reset(form *collide.Shape, up geom3.Vec) solid {
	ss.release(mark{})
	poly, half, radius := form.Core()
	if poly == nil {
		ss.addRound(half, radius, up)
		return solid{0, len(ss.faces)}
	}
	for _, f := range poly.Faces {
		from := len(ss.edges)
		for _, e := range poly.Edges[f.First:f.End] {
			ss.edges = append(ss.edges, edge{geom3.Vec(poly.Vertices[e.From]).Mul(half), geom3.Vec(poly.Vertices[e.To]).Mul(half)})
		}
		ss.endFace(geom3.Vec(f.Normal), from, false)
	}
	return solid{0, len(ss.faces)}
}

// cut returns the part of a solid that is behind a plane.
func (ss *solids) cut(whole solid, p plane) solid {
	first := len(ss.faces)
	ss.rim = ss.rim[:0]
	for _, f := range ss.faces[whole.from:whole.to] {
		from, crossed := len(ss.edges), false
		var hub geom3.Vec // the face's first crossing, to which the others are joined
		for _, e := range ss.edges[f.from:f.to] {
			a, b := p.height(e.a), p.height(e.b)
			var closing edge
			switch {
			case a >= 0 && b >= 0:
				continue
			case a < 0 && b < 0:
				ss.edges = append(ss.edges, e)
				continue
			case a < 0:
				e.b = e.a.AddScaled(e.b.Sub(e.a), a/(a-b))
				closing = edge{e.b, hub}
			default:
				e.a = e.b.AddScaled(e.a.Sub(e.b), b/(b-a))
				closing = edge{hub, e.a}
			}
			ss.edges = append(ss.edges, e)
			if crossed {
				ss.edges, ss.rim = append(ss.edges, closing), append(ss.rim, edge{closing.b, closing.a})
			} else {
				hub, crossed = closing.a.Add(closing.b), true // the other end is still zero
			}
		}
		ss.endFace(f.normal, from, f.inner)
	}
	from := len(ss.edges)
	ss.edges = append(ss.edges, ss.rim...)
	ss.endFace(p.normal, from, true)
	return solid{first, len(ss.faces)}
}

// addTo sums the cones from a point of a solid to its faces, and the faces that are wetted.
func (ss *solids) addTo(s *wetPart, part solid) {
	if part.empty() {
		return
	}
	apex := ss.edges[ss.faces[part.from].from].a
	for i := part.from; i < part.to; i++ {
		f := &ss.faces[i]
		edges := ss.edges[f.from:f.to]
		corner, area := edges[0].a, 0.0
		var moment geom3.Vec
		for k := 1; k < len(edges); k++ {
			a, b := edges[k].a.Sub(corner), edges[k].b.Sub(corner)
			twice := a.Cross(b).Dot(f.normal)
			area, moment = area+twice, moment.AddScaled(a.Add(b), twice)
		}
		if !(area > 0) {
			continue
		}
		center := corner.AddScaled(moment, 1/(3*area))
		area = float64(area / 2)
		cone := float64(area * f.normal.Dot(corner.Sub(apex)) * (1.0 / 3))
		s.volume, s.moment = s.volume+cone, s.moment.AddScaled(apex.AddScaled(center, 3), cone/4)
		if f.inner {
			continue
		}
		area = s.addFace(f.normal, center, area)
		// A parallelogram's variance is a third of that of its corners, and other faces are near enough.
		tilt := space.Swing(s.spin, f.normal)
		var rock geom3.Vec
		for k := range edges {
			arm := edges[k].a.Sub(center)
			rock = rock.AddScaled(arm, arm.Dot(tilt))
		}
		s.pushMoment = s.pushMoment.AddScaled(f.normal.Cross(rock), area/float64(3*len(edges)))
	}
}

// sample visits points that are spread over the faces of a solid, with the area that each stands for.
func (ss *solids) sample(whole solid, visit func(point, normal geom3.Vec, area float64)) {
	for _, f := range ss.faces[whole.from:whole.to] {
		var center geom3.Vec
		for _, e := range ss.edges[f.from:f.to] {
			center = center.AddScaled(e.a, 1/float64(f.to-f.from))
		}
		for _, e := range ss.edges[f.from:f.to] {
			area, middle := e.a.Sub(center).Cross(e.b.Sub(center)).Len()/6, center.Add(e.a).Add(e.b).Scale(1.0/6)
			for _, corner := range [...]geom3.Vec{center, e.a, e.b} {
				visit(middle.AddScaled(corner, 0.5), f.normal, area)
			}
		}
	}
}
