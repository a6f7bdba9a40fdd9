package collide

import "math"

// shadow projects points along a direction onto a plane.
type shadow struct {
	normal, along vec
	offset, slant float64
}

func (s *shadow) set(normal vec, offset float64, along vec) {
	s.normal, s.along, s.offset, s.slant = normal, along, offset, 1/normal.Dot(along)
}

// of returns the projection of a point, and the point's distance from it.
func (s *shadow) of(point vec) (foot vec, gap float64) {
	gap = float64((s.normal.Dot(point) - s.offset) * s.slant)
	return point.AddScaled(s.along, -gap), gap
}

// clip adds the outline of where a feature of b lies over a face of a, seen along normal.
// It clips edge by edge, which needs no buffer and so sets no limit on the size of a face.
func (c *contact) clip(points *patch, face int32, over feature, normal vec, pad float64) {
	if c.b.Kind == Cylinder && over.face != noFace && c.a.Kind != Cylinder {
		c.clipUnderCap(points, face, over.face, normal, pad)
		return
	}
	var onA shadow
	faceNormal, offset := c.a.facePlane(face)
	onA.set(faceNormal, offset, normal)
	switch {
	case over.face == noFace:
		c.clipSegment(points, face, over, &onA, pad)
	case c.b.Kind == Cylinder:
		c.clipCaps(points, face, over.face, &onA)
	default:
		if crossed := c.clipBorder(points, face, over.face, &onA, pad); crossed != 0 {
			c.addCorners(points, face, over.face, crossed, normal, pad)
		}
	}
}

// clipUnderCap exchanges the shapes, since it is easier to clip a polygon against a circle than the reverse.
func (c *contact) clipUnderCap(points *patch, face, lid int32, normal vec, pad float64) {
	reverse := c.unrotate(normal.Neg())
	c.exchange()
	c.clip(points, lid, feature{face: face}, reverse, pad)
	c.exchange()
	bringBack := func(p *Point) { p.OnA = c.apply(p.OnA).AddScaled(normal, -p.Gap) }
	for i := range points.count {
		bringBack(&points.points[i])
	}
	if points.deepest.Gap <= math.MaxFloat64 {
		bringBack(&points.deepest)
	}
}

func (c *contact) clipSegment(points *patch, face int32, over feature, onA *shadow, pad float64) {
	from, to := c.b.segment(over, c.unrotate(onA.along.Neg()))
	from, fromGap := onA.of(c.apply(from))
	to, toGap := onA.of(c.apply(to))
	kept := c.a.trim(face, from, to, pad)
	if kept.isEmpty() {
		return
	}
	// An end keeps its ID when it slides off the face, so that its impulse passes to the point that replaces it.
	points.add(from.Lerp(to, kept.enter), lerp(fromGap, toGap, kept.enter), pointID(idVertex, 0, 0))
	points.add(from.Lerp(to, kept.exit), lerp(fromGap, toGap, kept.exit), pointID(idVertex, 1, 0))
}

// clipBorder adds the vertices and crossings of a polygon of b. It returns the sides of the face that it reaches beyond.
func (c *contact) clipBorder(points *patch, face, over int32, onA *shadow, pad float64) (crossed sides) {
	border, fence := c.b.border(over), c.a.border(face)
	if len(border) == 0 {
		return unknownSides
	}
	first := c.b.poly.Faces[over].First
	start, startGap := onA.of(c.rotate(c.b.vertex(border[0].From)).Add(c.origin))
	startOut := c.a.beyond(fence, start, pad)
	from, fromGap, fromOut := start, startGap, startOut
	for i := range border {
		e := &border[i]
		to, toGap, toOut := start, startGap, startOut
		if i < len(border)-1 {
			to, toGap = onA.of(c.rotate(c.b.vertex(e.To)).Add(c.origin))
			toOut = c.a.beyond(fence, to, pad)
		}
		switch {
		case fromGap > points.margin && toGap > points.margin:
		case fromOut|toOut == 0:
			points.add(from, fromGap, pointID(idVertex, e.From, 0))
		case fromOut&toOut == 0 || fromOut == unknownSides:
			points.addStretch(c.a.trim(face, from, to, pad), from, to, fromGap, toGap, e.From, min(first+int32(i), e.Twin))
		}
		crossed |= fromOut
		from, fromGap, fromOut = to, toGap, toOut
	}
	return crossed
}

// addStretch adds the ends of a clipped edge. An uncut far end is left to the next edge.
func (p *patch) addStretch(kept stretch, from, to vec, fromGap, toGap float64, vertex, edge int32) {
	if kept.isEmpty() {
		return
	}
	if kept.enterSide == uncut {
		p.add(from, fromGap, pointID(idVertex, vertex, 0))
	} else {
		p.add(from.Lerp(to, kept.enter), lerp(fromGap, toGap, kept.enter), pointID(idCrossing, edge, kept.enterSide))
	}
	if kept.exitSide != uncut {
		p.add(from.Lerp(to, kept.exit), lerp(fromGap, toGap, kept.exit), pointID(idCrossing, edge, kept.exitSide))
	}
}

// underside is a face of b, as seen from a along the normal.
type underside struct {
	shadow
	face int32
	pad  float64
}

// setUnderside reports false if the face is edge on.
func (c *contact) setUnderside(u *underside, face int32, normal vec, pad float64) bool {
	faceNormal, offset := c.b.facePlane(face)
	faceNormal = c.rotate(faceNormal)
	u.set(faceNormal, offset+faceNormal.Dot(c.origin), normal.Neg())
	u.face, u.pad = face, pad
	return u.slant > 0 && u.slant < 1e3
}

// gapUnder returns the gap from a point of a to the underside, and whether it is beneath it and within the margin.
func (c *contact) gapUnder(u *underside, point vec) (gap float64, ok bool) {
	onB, gap := u.of(point)
	return gap, gap <= c.coreMargin() && c.b.covers(u.face, c.unapply(onB), u.pad)
}

// addCorners adds the corners of a face of a that lie under a face of b, which must reach beyond both their sides.
func (c *contact) addCorners(points *patch, face, over int32, crossed sides, normal vec, pad float64) {
	border := c.a.border(face)
	if crossed != unknownSides {
		crossed &= crossed<<1 | crossed>>(len(border)-1)
		if crossed == 0 {
			return
		}
	}
	// A corner close to b's border has already been found as a crossing.
	var u underside
	if !c.setUnderside(&u, over, normal, -float64(pad/2)) {
		return
	}
	if c.a.Kind == Cylinder {
		c.addRim(points, face, &u)
	}
	for i := range border {
		if crossed>>(i&63)&1 == 0 {
			continue
		}
		corner := c.a.vertex(border[i].From)
		if gap, ok := c.gapUnder(&u, corner); ok {
			points.add(corner, gap, pointID(idCorner, border[i].From, 0))
		}
	}
}

func lerp(from, to, t float64) float64 { return from + float64((to-from)*t) }
