package decompose

import (
	"cmp"
	"math"
	"slices"
)

// A union is two parts that might become one.
type union struct {
	a, b  *part
	added float64 // the volume that their hull has beyond theirs
	least float64 // what its gap is known to reach
}

// isSnug reports whether u adds little volume. A hull may also grow through other parts without any gap, but it would then
// double their contacts, and displace their water a second time.
func (u union) isSnug() bool { return u.added < (u.a.shell.volume+u.b.shell.volume)/4 }

// merge joins parts while their gaps stay within the tolerance, those that add least volume first. That undoes the cuts
// that proved needless. While there are too many parts, it allows larger and larger gaps.
func (d *decomposer) merge(parts []*part) []*part {
	const growth = 1.25
	d.flatWeight = joinWeight
	var unions []union
	reach := -1.0 // parts whose boxes are no farther apart have their union in the list
	propose := func(a *part, others []*part, from, to float64) {
		for _, b := range others {
			if apart := math.Sqrt(a.shell.box.distSq(b.shell.box)); apart > from && apart <= to {
				added := d.volumeOf(slices.Concat(a.shell.points, b.shell.points)) - a.shell.volume - b.shell.volume
				unions = append(unions, union{a: a, b: b, added: added})
			}
		}
		slices.SortStableFunc(unions, func(a, b union) int { return cmp.Compare(a.added, b.added) })
	}
	for limit := d.tolerance; ; {
		for i, a := range parts {
			propose(a, parts[:i], reach, 2*limit)
		}
		reach = 2 * limit
		for d.flatWeight == joinWeight || len(parts) > d.maxParts {
			i := slices.IndexFunc(unions, func(u union) bool { return u.least <= limit && (d.flatWeight != joinWeight || u.isSnug()) })
			if i < 0 {
				break
			}
			a, b := unions[i].a, unions[i].b
			joined, least := d.join(a, b, limit)
			if joined == nil {
				unions[i].least = least
				continue
			}
			unions = slices.DeleteFunc(unions, func(u union) bool { return u.a == a || u.a == b || u.b == a || u.b == b })
			parts = slices.DeleteFunc(parts, func(p *part) bool { return p == a || p == b })
			propose(joined, parts, -1, reach)
			parts = append(parts, joined)
		}
		if len(parts) <= d.maxParts {
			return parts
		}
		if d.flatWeight == joinWeight { // a slight ramp is better than a larger gap
			d.flatWeight = cutWeight
			for i := range unions {
				unions[i].least *= float64(cutWeight) / joinWeight
			}
		} else {
			limit *= growth
		}
	}
}

// join returns the part that holds a and b. If its gap is past limit, it returns only how large that is at least.
func (d *decomposer) join(a, b *part, limit float64) (joined *part, least float64) {
	s := d.shellOf(slices.Concat(a.shell.points, b.shell.points))
	if s == nil { // both are so thin that the coarser lattice loses them
		s = a.shell
	}
	// A face with all its corners from one part was measured with that part.
	first := int32(len(a.shell.points))
	g := d.measure(s.triangles(func(p, q, r int32) bool { return max(p, q, r) < first || min(p, q, r) >= first }), limit, limit)
	if g.bound > limit {
		return nil, min(g.bound, max(g.found, math.Nextafter(limit, g.bound)))
	}
	g.bound = max(g.bound, a.gap.bound, b.gap.bound)
	return &part{shell: s, gap: g, exact: slices.Concat(a.exact, b.exact), loss: max(a.loss, b.loss), sheets: a.sheets + b.sheets}, 0
}
