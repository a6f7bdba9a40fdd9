package decompose

import "math"

// halvings returns the planes through the middle of r, across each principal axis of its surface.
func (r *region) halvings() (cuts [3]plane) {
	var mean Vec
	var spread [3]Vec // the rows of the covariance
	total := 0.0
	for _, f := range r.fragments {
		t := r.triangle(f)
		area := t.area().length()
		// The middles of the sides integrate a quadratic exactly.
		for _, p := range [3]Vec{t.a.midway(t.b), t.b.midway(t.c), t.c.midway(t.a)} {
			weighted := p.scale(area)
			total, mean = total+area, mean.add(weighted)
			spread = [3]Vec{spread[0].add(weighted.scale(p.X)), spread[1].add(weighted.scale(p.Y)), spread[2].add(weighted.scale(p.Z))}
		}
	}
	if total == 0 {
		return [3]plane{{axes[0], 2}, {axes[1], 2}, {axes[2], 2}} // these miss everything
	}
	for i, axis := range axes {
		spread[i] = spread[i].sub(mean.scale(mean.dot(axis) / total))
	}
	for i, axis := range principalAxes(spread) {
		low, high := span(r.points, axis)
		cuts[i] = plane{axis, float64((low + high) / 2)}
	}
	return cuts
}

// principalAxes returns the eigenvectors of a symmetric matrix, by Jacobi's rotations. Where there is little to choose,
// as round a ring, it keeps the axes that the mesh was drawn in.
func principalAxes(rows [3]Vec) [3]Vec {
	const sweeps, negligible = 4, 0.01
	form := func(u, v Vec) float64 { return u.dot(Vec{rows[0].dot(v), rows[1].dot(v), rows[2].dot(v)}) }
	frame := axes
	for i := range 3 * sweeps {
		u, v := &frame[i%3], &frame[(i+1)%3]
		uu, uv, vv := form(*u, *u), form(*u, *v), form(*v, *v)
		if math.Abs(uv) <= negligible*math.Abs(uu+vv) {
			continue
		}
		cotangent := (vv - uu) / (2 * uv) // of twice the angle
		tangent := math.Copysign(1, cotangent) / (math.Abs(cotangent) + math.Sqrt(float64(cotangent*cotangent)+1))
		*u, *v = u.sub(v.scale(tangent)).unit(), v.add(u.scale(tangent)).unit()
	}
	return frame
}
