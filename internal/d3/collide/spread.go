package collide

import "math"

// nearlyLevel is the slope within which two straight features may touch along a line.
const nearlyLevel = 0.05

// lendsPoints reports whether a face is worth clipping against, given the cosine between its normal and the contact's:
// whether it can have more points within the margin that are far enough from the closest one to matter.
func (c *contact) lendsPoints(facing, gap float64) bool {
	const leastFacing, leastSpan = 0.95, 50 // the span is in slops, so about a quarter of the thinner shape
	span, room := c.slop*leastSpan, c.coreMargin()-gap+c.slop
	return facing >= leastFacing && (1-float64(facing*facing))*span*span <= room*room
}

// spread turns the closest points into a manifold.
func (c *contact) spread(w *witness) {
	c.spreadOver(w, c.a.featureToward(w.normal), c.b.featureToward(c.unrotate(w.normal.Neg())))
}

// spreadOver is spread for features that are already known.
func (c *contact) spreadOver(w *witness, ofA, ofB feature) {
	byA, byB := c.lendsPoints(ofA.facing, w.gap), c.lendsPoints(ofB.facing, w.gap)
	if !byA && !byB {
		c.remember(w, ofA, ofB)
		c.alongEdges(w, ofA, ofB)
		return
	}
	floor := w.gap - c.favor()
	if byA && c.onFace(ofA.face, floor, false) || byB && c.onFaceOfB(ofB.face, floor, false) {
		return
	}
	c.remember(w, ofA, ofB)
	if !byA {
		w.normal, w.onA = c.unrotate(w.normal.Neg()), c.unapply(w.onB())
		ofA, ofB = ofB, ofA
		c.exchange()
	}
	c.clipAskew(w, ofA, ofB)
}

// remember caches the two edges that a witness lies on, or failing that its normal.
func (c *contact) remember(w *witness, ofA, ofB feature) {
	const level = 1e-9
	if c.b.poly != nil && c.a.Kind == Hull &&
		math.Abs(vec(c.a.poly.Edges[ofA.edge].Along).Dot(w.normal)) < level &&
		math.Abs(c.rotate(vec(c.b.poly.Edges[ofB.edge].Along)).Dot(w.normal)) < level {
		*c.cache = cacheIndices(cachedEdges, ofA.edge, ofB.edge)
	} else {
		*c.cache = cacheAxis(c.poseA.Rotation.Apply(w.normal))
	}
}

// onFace reports the contact on a face of a, or that the face separates the shapes. It declines if the gap along the
// face's normal is below floor, or if the part of b that makes that gap is not over the face.
// If inDoubt is set, it also declines if some other axis has less penetration.
func (c *contact) onFace(face int32, floor float64, inDoubt bool) bool {
	normal, offset := c.a.facePlane(face)
	down := c.unrotate(normal.Neg())
	var lowest vec
	var vertex int32
	if c.b.poly != nil {
		vertex = c.b.supportVertex(down)
		lowest = c.b.vertex(vertex)
	} else {
		lowest = c.b.coreSupport(down)
	}
	gap := c.origin.Dot(normal) - lowest.Dot(down) - offset
	if !(gap >= floor) {
		return false
	}
	if gap > c.coreMargin() {
		c.reportApart(normal, gap)
		return true
	}
	var over feature
	if c.b.poly != nil {
		over = c.b.featureAtVertex(vertex, down)
	} else {
		over = c.b.featureToward(down)
	}
	var points patch
	c.startPatch(&points)
	c.clip(&points, face, over, normal, float64(c.slop*padShare))
	ceiling := gap + c.favor() + c.favor()
	if points.deepest.Gap > ceiling || points.deepest.Gap > math.MaxFloat64 || inDoubt && !c.isShallowest(&points, normal, ceiling) {
		return false
	}
	c.rememberFace(face)
	c.report(&points, normal)
	return true
}

func (c *contact) onFaceOfB(face int32, floor float64, inDoubt bool) bool {
	c.exchange()
	done := c.onFace(face, floor, inDoubt)
	c.exchange()
	return done
}

func (c *contact) rememberFace(face int32) {
	if c.flipped {
		*c.cache = cacheIndices(cachedFaceB, face, 0)
	} else {
		*c.cache = cacheIndices(cachedFaceA, face, 0)
	}
}

// clipAskew keeps the true normal, and adds the points that will touch if the shapes settle onto a face of a.
func (c *contact) clipAskew(w *witness, ofA, ofB feature) {
	var points patch
	c.startPatch(&points)
	c.clip(&points, ofA.face, ofB, w.normal, 0)
	points.offer(w.onA, w.gap)
	c.report(&points, w.normal)
}

// alongEdges reports two points where straight features lie along each other, and otherwise the witness alone.
func (c *contact) alongEdges(w *witness, ofA, ofB feature) {
	const nearlyParallel = 0.99 // a cosine
	if math.Abs(c.a.heading(ofA).Dot(c.rotate(c.b.heading(ofB)))) < nearlyParallel {
		c.reportPoint(w)
		return
	}
	a0, a1 := c.a.segment(ofA, w.normal)
	b0, b1 := c.b.segment(ofB, c.unrotate(w.normal.Neg()))
	alongA, alongB := a1.Sub(a0), c.rotate(b1.Sub(b0))
	if !c.isLevel(c.a, alongA, w.normal) || !c.isLevel(c.b, alongB, w.normal) || !c.alongLine(w, a0, alongA, c.apply(b0), alongB) {
		c.reportPoint(w)
	}
}

// isLevel reports whether a straight feature is nearly perpendicular to the normal. It is stricter with a fat capsule,
// whose surface a tilt moves further.
func (c *contact) isLevel(s *Shape, along, normal vec) bool {
	rise, lengthSq := along.Dot(normal), along.LenSq()
	return rise*rise < nearlyLevel*nearlyLevel*lengthSq && rise*rise*s.radius <= 2*c.favor()*lengthSq
}

// alongLine reports the ends of the stretch that two segments share, unless they pass beside each other there.
func (c *contact) alongLine(w *witness, a0, alongA, b0, alongB vec) bool {
	ruler := alongA.AddScaled(w.normal, -alongA.Dot(w.normal))
	ruler = ruler.Scale(1 / ruler.LenSq())
	from, to := b0.Sub(a0).Dot(ruler), b0.Add(alongB).Sub(a0).Dot(ruler)
	kept := wholeStretch().cut(-from, -to, 0).cut(from-1, to-1, 1)
	if kept.isEmpty() {
		return false
	}
	// A round surface drops only with the square of a sideways offset, so it is allowed a larger one.
	round := c.a.sideRadius() + c.b.sideRadius()
	asideSq := c.favor() * (c.favor() + round + round)
	var points patch
	c.startPatch(&points)
	for i, t := range [...]float64{kept.enter, kept.exit} {
		onA := a0.AddScaled(alongA, lerp(from, to, t))
		offset := b0.AddScaled(alongB, t).Sub(onA)
		gap := offset.Dot(w.normal)
		aside := offset.AddScaled(w.normal, -gap)
		if aside.LenSq() > asideSq {
			return false
		}
		if round > 0 {
			onA = onA.AddScaled(aside, c.a.sideRadius()/round)
		}
		points.add(onA, gap, pointID(idVertex, int32(i), 0))
	}
	points.offer(w.onA, w.gap)
	c.report(&points, w.normal)
	return true
}

// sideRadius returns the radius of curvature across the straight features of s.
func (s *Shape) sideRadius() float64 {
	if s.Kind == Cylinder {
		return s.half.X
	}
	return s.radius
}
