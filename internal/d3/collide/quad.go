package collide

import (
	"math"
	"math/bits"
)

// quad is a face of a box, center ± u ± v, over a rectangle. Its x coordinates are gaps.
type quad struct {
	center, u, v vec
	face         int32
}

// clip adds the outline of where q lies over the rectangle whose corners are (half.X, ±half.Y, ±half.Z).
// The sides of that are numbered round it: +y, +z, -y, -z.
func (q *quad) clip(points *patch, half vec, pad float64) {
	y, z := half.Y+pad, half.Z+pad
	beyond := func(p vec) sides {
		return sides(signBit(y-p.Y) | signBit(z-p.Z)<<1 | signBit(y+p.Y)<<2 | signBit(z+p.Z)<<3)
	}
	high, low := q.center.Add(q.u), q.center.Sub(q.u)
	var corners [4]vec
	corners[0], corners[1], corners[2], corners[3] = high.Add(q.v), low.Add(q.v), low.Sub(q.v), high.Sub(q.v)
	var out [4]sides
	for i := range corners {
		out[i] = beyond(corners[i])
	}
	for i := range int32(4) {
		next := (i + 1) & 3
		fromGap, toGap := corners[i].X, corners[next].X
		if out[i]&out[next] != 0 || fromGap > points.margin && toGap > points.margin {
			continue
		}
		from, to := vec{X: half.X, Y: corners[i].Y, Z: corners[i].Z}, vec{X: half.X, Y: corners[next].Y, Z: corners[next].Z}
		id := q.face*4 + i
		if out[i]|out[next] == 0 {
			points.add(from, fromGap, pointID(idVertex, id, 0))
			continue
		}
		kept := wholeStretch()
		for rest := out[i] | out[next]; rest != 0; rest &= rest - 1 {
			side := bits.TrailingZeros64(uint64(rest)) & 3
			dir := compassYZ[side]
			limit := math.Abs(float64(dir.Y*y) + float64(dir.Z*z))
			kept = kept.cut(float64(dir.Y*from.Y)+float64(dir.Z*from.Z)-limit, float64(dir.Y*to.Y)+float64(dir.Z*to.Z)-limit, int32(side))
		}
		points.addStretch(kept, from, to, fromGap, toGap, id, id)
	}
	crossed := out[0] | out[1] | out[2] | out[3]
	crossed &= crossed<<1 | crossed>>3
	if crossed != 0 {
		q.addCorners(points, half, crossed, float64(pad/2))
	}
}

// Outward directions of the rectangle's sides, and of the corner that comes before each.
var (
	compassYZ = [4]vec{{Y: 1}, {Z: 1}, {Y: -1}, {Z: -1}}
	cornersYZ = [4]vec{{X: 1, Y: 1, Z: -1}, {X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: 1, Y: -1, Z: -1}}
)

// addCorners adds those of some corners of the rectangle that are under q by more than inset.
func (q *quad) addCorners(points *patch, half vec, candidates sides, inset float64) {
	u, v := q.u, q.v
	area := float64(u.Y*v.Z) - float64(u.Z*v.Y)
	limitU := math.Abs(area) - float64(inset*math.Sqrt(float64(v.Y*v.Y)+float64(v.Z*v.Z)))
	limitV := math.Abs(area) - float64(inset*math.Sqrt(float64(u.Y*u.Y)+float64(u.Z*u.Z)))
	for ; candidates != 0; candidates &= candidates - 1 {
		i := bits.TrailingZeros64(uint64(candidates)) & 3
		corner := half.Mul(cornersYZ[i])
		y, z := corner.Y-q.center.Y, corner.Z-q.center.Z
		s, t := float64(y*v.Z)-float64(z*v.Y), float64(z*u.Y)-float64(y*u.Z)
		if math.Abs(s) <= limitU && math.Abs(t) <= limitV {
			points.add(corner, q.center.X+(float64(s*u.X)+float64(t*v.X))/area, pointID(idCorner, int32(i), 0))
		}
	}
}
