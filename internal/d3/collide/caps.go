package collide

import "math"

// compass holds the directions of the rim points that stand in for a cap's corners. They turn with the cylinder, so
// they stay put while it rests.
var compass = func() [8]vec {
	const d = math.Sqrt2 / 2
	return [8]vec{{X: 1}, {Z: 1}, {X: -1}, {Z: -1}, {X: d, Z: d}, {X: -d, Z: d}, {X: -d, Z: -d}, {X: d, Z: -d}}
}()

// rim returns the point on the border of a cap in a unit radial direction.
func (s *Shape) rim(lid int32, dir vec) vec {
	return vec{X: float64(dir.X * s.half.X), Y: float64(float64(1-2*lid) * s.half.Y), Z: float64(dir.Z * s.half.X)}
}

// addRim adds four points of a's rim, or up to eight if the cap overhangs, and proposes the deepest point too.
func (c *contact) addRim(points *patch, lid int32, u *underside) {
	overhangs := false
	for i, dir := range &compass {
		if i == MaxPoints && !overhangs {
			break
		}
		at := c.a.rim(lid, dir)
		gap, ok := c.gapUnder(u, at)
		if ok {
			points.add(at, gap, pointID(idCorner, int32(i), 0))
		}
		overhangs = overhangs || !ok && gap <= points.margin
	}
	c.offerRim(points, lid, u)
}

func (c *contact) offerRim(points *patch, lid int32, u *underside) {
	at := c.a.rim(lid, radial(u.normal.Neg()))
	if gap, ok := c.gapUnder(u, at); ok {
		points.offer(at, gap)
	}
}

// clipCaps adds four points, in a cross over the overlap of two caps, and proposes the deepest point of either rim.
func (c *contact) clipCaps(points *patch, lid, over int32, onA *shadow) {
	var u underside
	if !c.setUnderside(&u, over, onA.along, 0) {
		return
	}
	centerB, _ := onA.of(c.apply(c.b.rim(over, vec{})))
	toB := radial(centerB)
	ra, rb, apart := c.a.half.X, c.b.half.X, centerB.Dot(toB)
	near, far := max(-ra, apart-rb), min(ra, apart+rb)
	middle := toB.Scale((near + far) / 2)
	middle.Y = centerB.Y

	// The line of centres is only noise while the caps are nearly concentric, but a narrow overlap must follow it.
	arm := compass[0]
	if far-near < 1.75*min(ra, rb) {
		arm = toB
	}
	for i := range int32(2) {
		from, to := middle.AddScaled(arm, -2*ra), middle.AddScaled(arm, 2*ra)
		fromB, fromGap := u.of(from)
		toB, toGap := u.of(to)
		inA, inB := c.a.trim(lid, from, to, 0), c.b.trim(over, c.unapply(fromB), c.unapply(toB), 0)
		if enter, exit := max(inA.enter, inB.enter), min(inA.exit, inB.exit); enter <= exit {
			points.add(from.Lerp(to, enter), lerp(fromGap, toGap, enter), pointID(idCorner, i, 0))
			points.add(from.Lerp(to, exit), lerp(fromGap, toGap, exit), pointID(idCorner, i+2, 0))
		}
		arm = vec{X: -arm.Z, Z: arm.X}
	}
	c.offerRim(points, lid, &u)
	if foot, gap := onA.of(c.lowestOfB(onA.normal)); c.a.covers(lid, foot, 0) {
		points.offer(foot, gap)
	}
}
