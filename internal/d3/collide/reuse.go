package collide

import "math"

// reuse reports the contact on the cached feature, if that is still nearly the best.
func (c *contact) reuse() bool {
	first, second := c.cache.indices()
	switch c.cache.kind() {
	case cachedFaceA:
		return first < c.a.faceCount() && c.onFace(first, math.Inf(-1), true)
	case cachedFaceB:
		return first < c.b.faceCount() && c.onFaceOfB(first, math.Inf(-1), true)
	case cachedEdges:
		return c.b.poly != nil && int(first) < len(c.a.poly.Edges) && int(second) < len(c.b.poly.Edges) &&
			c.reuseEdges(first, second)
	}
	return false
}

// isShallowest reports whether it is sure that no axis has a gap above ceiling, given the points on a face of a.
func (c *contact) isShallowest(points *patch, normal vec, ceiling float64) bool {
	if ceiling >= 0 {
		return true
	}
	// A point of b that is this deep inside a needs at least as long a move to get out, in any direction.
	deepest := points.deepest.OnA.AddScaled(normal, points.deepest.Gap)
	if c.a.heightOf(deepest) <= ceiling {
		return true
	}
	var sum vec
	for i := range points.count {
		sum = sum.Add(points.points[i].OnA.AddScaled(normal, points.points[i].Gap))
	}
	middle := sum.Add(deepest).Scale(1 / float64(points.count+1))
	if c.a.poly == nil || c.b.poly == nil {
		return c.a.heightOf(middle) <= ceiling
	}
	return c.bestAxis(points.deepest.OnA, middle, ceiling).kind == 0
}

func (c *contact) reuseEdges(edgeA, edgeB int32) bool {
	w, ok := c.crossing(edgeA, edgeB)
	if !ok {
		return false
	}
	if w.gap > c.coreMargin() {
		c.reportApart(w.normal, w.gap)
		return true
	}
	ceiling := w.gap + c.favor() + c.favor()
	if ceiling < 0 && !c.crossesSquarely(edgeA, edgeB, -ceiling) && c.bestAxis(w.onA, w.onB(), ceiling).kind != 0 {
		return false
	}
	c.spreadOverEdges(&w, edgeA, edgeB)
	return true
}

// crossesSquarely reports whether two overlapping edges cross so far from their ends that no move shorter than depth
// slips one off the other. The difference b - a contains a pyramid, whose base is the difference of the edges and whose
// tip is that of the centres; it is enough for the origin to be that deep behind its four sides.
func (p *pair) crossesSquarely(edgeA, edgeB int32, depth float64) bool {
	ea, eb := &p.a.poly.Edges[edgeA], &p.b.poly.Edges[edgeB]
	a0, b0 := p.a.vertex(ea.From), p.b.vertex(eb.From)
	u, v := a0.Sub(p.a.vertex(ea.To)), p.rotate(p.b.vertex(eb.To).Sub(b0))
	tip := p.rotate(p.b.center()).Add(p.origin).Sub(p.a.center())
	near := p.rotate(b0).Add(p.origin).Sub(a0).Sub(tip)
	far := near.Add(u).Add(v)
	inward := tip.Scale(near.Cross(u).Dot(v))
	depthSq := depth * depth
	behind := func(side vec) bool {
		reach := side.Dot(tip)
		return side.Dot(inward) < 0 && reach*reach >= depthSq*side.LenSq()
	}
	return behind(near.Cross(u)) && behind(v.Cross(near)) && behind(u.Cross(far)) && behind(far.Cross(v))
}

func (c *contact) spreadOverEdges(w *witness, edgeA, edgeB int32) {
	c.spreadOver(w, c.a.featureAtEdge(edgeA, w.normal), c.b.featureAtEdge(edgeB, c.unrotate(w.normal.Neg())))
}

// crossing returns where an edge of a passes an edge of b, if they do pass and each is outermost toward the other.
func (p *pair) crossing(edgeA, edgeB int32) (w witness, ok bool) {
	ea, eb := &p.a.poly.Edges[edgeA], &p.b.poly.Edges[edgeB]
	a0, b0 := p.a.vertex(ea.From), p.b.vertex(eb.From)
	alongA, alongB := p.a.vertex(ea.To).Sub(a0), p.rotate(p.b.vertex(eb.To).Sub(b0))
	w, ok = passing(a0, alongA, p.apply(b0), alongB)
	if !ok {
		return w, false
	}
	// A direction is outermost at an edge if neither face rises toward it.
	left, right := vec(ea.Outward).Dot(w.normal), vec(p.a.poly.Edges[ea.Twin].Outward).Dot(w.normal)
	if left+right < 0 {
		w.normal, w.gap, left, right = w.normal.Neg(), -w.gap, -left, -right
	}
	up := p.unrotate(w.normal)
	return w, left >= 0 && right >= 0 && vec(eb.Outward).Dot(up) <= 0 && vec(p.b.poly.Edges[eb.Twin].Outward).Dot(up) <= 0
}

// passing returns where two segments pass each other, with the normal either way round.
// It reports false if they are parallel, or if their lines pass beyond an end.
func passing(a0, alongA, b0, alongB vec) (w witness, ok bool) {
	normal, offset := alongA.Cross(alongB), b0.Sub(a0)
	square := normal.LenSq()
	if !(square > parallelSq*alongA.LenSq()*alongB.LenSq()) {
		return w, false
	}
	lever := normal.Cross(offset)
	s, t := lever.Dot(alongB), lever.Dot(alongA)
	if s < 0 || s > square || t < 0 || t > square {
		return w, false
	}
	normal = normal.Scale(1 / math.Sqrt(square))
	return witness{normal: normal, onA: a0.AddScaled(alongA, s/square), gap: offset.Dot(normal)}, true
}

// parallelSq is the squared sine below which the cross product of two directions is mostly rounding.
const parallelSq = 1e-14
