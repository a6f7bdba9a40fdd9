package collide

import "math"

// boxes reports the contact of two boxes, from their fifteen possible separating axes. It fails when they are apart and
// closest at a corner, where none of those is the normal.
func (c *contact) boxes() bool {
	ha, hb := c.a.half, c.b.half
	ax, ay, az := c.x.Abs(), c.y.Abs(), c.z.Abs()
	gapsA := c.origin.Abs().Sub(ha).Sub(ax.Scale(hb.X).AddScaled(ay, hb.Y).AddScaled(az, hb.Z))
	gapsB := c.unrotate(c.origin).Abs().Sub(hb).Sub(vec{X: ax.Dot(ha), Y: ay.Dot(ha), Z: az.Dot(ha)})
	gap, index := largest(gapsA)
	gapB, indexB := largest(gapsB)
	best := max(gap, gapB)
	ofB := gapB > gap+c.favor() || gapB > gap && gapB > c.margin
	if ofB {
		gap, index = gapB, indexB
	}
	if gap > c.margin {
		return c.reportIfApart(&witness{normal: c.boxFaceNormal(ofB, index), gap: gap})
	}

	ceiling := gap + c.favor()
	if kind := c.cache.kind(); kind == cachedFaceA || kind == cachedFaceB {
		last, _ := c.cache.indices()
		gaps := gapsA
		if kind == cachedFaceB {
			gaps = gapsB
		}
		if lastGap := cycled(gaps, int(last%3)).X; lastGap+c.favor()+c.favor() >= best {
			ofB, index, gap, ceiling = kind == cachedFaceB, int(last%3), lastGap, lastGap+c.favor()+c.favor()
		}
	}

	edges := boxEdges{gapSq: ceiling * math.Abs(ceiling), ofA: -1}
	edges.try(0, c.x, c.origin, ha, az.Scale(hb.Y).AddScaled(ay, hb.Z))
	edges.try(1, c.y, c.origin, ha, ax.Scale(hb.Z).AddScaled(az, hb.X))
	edges.try(2, c.z, c.origin, ha, ay.Scale(hb.X).AddScaled(ax, hb.Y))
	switch {
	case edges.ofA >= 0:
		return c.onBoxEdges(edges.ofA, edges.ofB)
	case ofB:
		c.exchange()
		done := c.onBoxFace(index, gap)
		c.exchange()
		return done
	}
	return c.onBoxFace(index, gap)
}

var unitAxes = [3]vec{{X: 1}, {Y: 1}, {Z: 1}}

func (c *contact) boxFaceNormal(ofB bool, index int) vec {
	normal := unitAxes[index]
	if ofB {
		normal = c.rotate(normal)
	}
	return normal.Scale(math.Copysign(1, normal.Dot(c.origin)))
}

// boxEdges is the best pair of edge directions so far. Its gap is squared, with the sign kept, to save roots.
type boxEdges struct {
	gapSq    float64
	ofA, ofB int
}

// try crosses one axis of b with all three of a. The extents of b along those cross products are in reachB.
func (e *boxEdges) try(index int, dir, offset, halfA, reachB vec) {
	abs, square := dir.Abs(), dir.Mul(dir)
	reachA := cycled(halfA, 1).Mul(cycled(abs, 2)).Add(cycled(halfA, 2).Mul(cycled(abs, 1)))
	gaps := dir.Cross(offset).Abs().Sub(reachA).Sub(reachB)
	gaps = gaps.Mul(gaps.Abs())
	e.take(gaps.X, square.Y+square.Z, 0, index)
	e.take(gaps.Y, square.Z+square.X, 1, index)
	e.take(gaps.Z, square.X+square.Y, 2, index)
}

func (e *boxEdges) take(scaledGapSq, lengthSq float64, ofA, ofB int) {
	if scaledGapSq > e.gapSq*lengthSq && lengthSq > parallelSq {
		e.gapSq, e.ofA, e.ofB = scaledGapSq/lengthSq, ofA, ofB
	}
}

func (c *contact) onBoxEdges(indexA, indexB int) bool {
	dirA, localB := unitAxes[indexA], unitAxes[indexB]
	dirB := c.rotate(localB)
	normal := dirA.Cross(dirB)
	sineSq := normal.LenSq()
	normal = normal.Scale(math.Copysign(1/math.Sqrt(sineSq), normal.Dot(c.origin)))
	down := c.unrotate(normal.Neg())
	a0, b0 := withSigns(c.a.half, normal), withSigns(c.b.half, down)
	alongA, alongB := a0.Mul(dirA).Scale(-2), dirB.Scale(-2*b0.Dot(localB))
	b0 = c.apply(b0)
	w := witness{normal: normal, gap: b0.Sub(a0).Dot(normal)}
	if c.reportIfApart(&w) {
		return true
	}
	crossing, ok := passing(a0, alongA, b0, alongB)
	if !ok {
		return false
	}
	w.onA = crossing.onA
	const clearlyCrossed = 0.02
	if facing, _ := largest(normal.Abs().Max(down.Abs())); !c.lendsPoints(facing, w.gap) && sineSq > clearlyCrossed {
		*c.cache = Cache{}
		c.reportPoint(&w)
	} else {
		c.spread(&w)
	}
	return true
}

// onBoxFace reports the contact on the face of a that looks toward b along an axis, given the gap along that axis.
// It renames the axes so that this one is x, and the face a rectangle in y and z.
func (c *contact) onBoxFace(index int, gap float64) bool {
	half, center := cycled(c.a.half, index), cycled(c.origin, index)
	n, u, v := cycled(c.x, index), cycled(c.y, index), cycled(c.z, index)
	_, over := largest(vec{X: n.X, Y: u.X, Z: v.X}.Abs())
	switch over {
	case 1:
		n, u, v = u, v, n
	case 2:
		n, u, v = v, n, u
	}
	halfB, side := cycled(c.b.half, over), math.Copysign(1, center.X)
	depth := math.Copysign(halfB.X, -n.X*side)
	var q quad
	q.center, q.u, q.v, q.face = center.AddScaled(n, depth), u.Scale(halfB.Y), v.Scale(halfB.Z), int32(over)*2+signBit(depth)
	q.center.X, q.u.X, q.v.X = float64(q.center.X*side)-half.X, float64(q.u.X*side), float64(q.v.X*side)
	half.X = float64(half.X * side)

	var points patch
	c.startPatch(&points)
	q.clip(&points, half, float64(c.slop*padShare))
	if points.count == 0 || points.deepest.Gap > gap+c.favor()+c.favor() {
		return false
	}
	var world frame
	switch x, y, z := c.poseA.Rotation.Axes(); index {
	case 0:
		world.x, world.y, world.z = x, y, z
	case 1:
		world.x, world.y, world.z = y, z, x
	default:
		world.x, world.y, world.z = z, x, y
	}
	c.rememberFace(int32(index))
	c.reportIn(&world, &points, vec{X: side})
	return true
}
