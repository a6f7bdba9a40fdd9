package decompose

import (
	"math"
	"slices"
)

// volumes returns how much of the solid each part stands for. What several hold, they share evenly.
func (d *decomposer) volumes(parts []*part) []float64 {
	const raysInAll, leastRays, facesTimesRays = 8192, 128, 1 << 24
	shells := make([]*shell, len(parts))
	for i, p := range parts {
		shells[i] = d.shellOf(p.exact)
		if shells[i] == nil {
			shells[i] = p.shell
		}
	}
	volumes := make([]float64, len(parts))
	for i, s := range shells {
		others := slices.DeleteFunc(slices.Clone(shells), func(o *shell) bool { return o == s || o.box.distSq(s.box) > 0 })
		rays := max(leastRays, min(raysInAll/len(parts), facesTimesRays/len(s.flats))) // many faces make a smooth hull, which needs few
		volumes[i] = float64(s.volume*d.fill(s, others, rays)) + parts[i].sheets
	}
	return volumes
}

// fill returns the share of s that is solid, from the lengths of parallel rays through it. So it is exactly 1 where all is.
func (d *decomposer) fill(s *shell, others []*shell, rays int) float64 {
	// Rays across the broadest face are short and alike, which makes a few of them a fair sample.
	direction := joinFlats(s.flats)[0].normal
	u, v := direction.tangents()
	lowU, highU := span(s.points, u)
	lowV, highV := span(s.points, v)
	solid, whole := 0.0, 0.0
	var stops []float64
	var shared []ray
	for i, hits := 0, 0; hits < rays && i < 16*rays; i++ {
		// Roberts's sequence covers a square evenly, however early it stops.
		_, x := math.Modf(float64(float64(i)*0.7548776662466927) + 0.5)
		_, y := math.Modf(float64(float64(i)*0.5698402909980532) + 0.5)
		origin := u.scale(lowU + float64(x*(highU-lowU))).add(v.scale(lowV + float64(y*(highV-lowV))))
		r := s.clip(ray{origin, direction, -2, 2})
		if r.from >= r.to {
			continue
		}
		hits++
		stops, shared = append(stops[:0], r.from, r.to), shared[:0]
		d.solid.cast(r, func(along float64) bool {
			stops = append(stops, along)
			return true
		})
		for _, o := range others {
			if in := o.clip(r); in.from < in.to {
				stops, shared = append(stops, in.from, in.to), append(shared, in)
			}
		}
		slices.Sort(stops)
		for k, to := range stops[1:] {
			length, middle := to-stops[k], float64((to+stops[k])/2)
			if length < weldCell/4 { // between a face and the hull that lies on it
				continue
			}
			whole += length
			if d.solid.contains(r.at(middle), solidWinding) {
				solid += length / holders(shared, middle)
			}
		}
	}
	if whole == 0 {
		return 1
	}
	return solid / whole
}

// holders counts a part and those others whose stretch of a ray holds a place on it.
func holders(others []ray, along float64) float64 {
	count := 1.0
	for _, r := range others {
		if r.from < along && along < r.to {
			count++
		}
	}
	return count
}
