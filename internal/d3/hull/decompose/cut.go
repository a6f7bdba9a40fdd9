package decompose

import (
	"cmp"
	"math"
	"slices"
)

// A cutter chooses cuts. The solid's own volume is fixed, so the best leaves the least volume in the hulls.
type cutter struct {
	knife
	wrapper

	halves  [2]region
	quarter region
	cloud   []Vec
}

type trial struct {
	cut    plane
	volume float64
}

func byVolume(a, b trial) int { return cmp.Compare(a.volume, b.volume) }

// split cuts p in two, and reports whether it could.
func (c *cutter) split(p *part) (halves [2]*region, ok bool) {
	for _, t := range append(c.rank(p), trial{cut: p.acrossLength()}) {
		halves = [2]*region{{}, {}}
		c.keepBehind(p.region, t.cut, false, halves[0])
		c.keepBehind(p.region, t.cut.flipped(), true, halves[1])
		if !halves[0].isEmpty() && !halves[1].isEmpty() {
			halves[0].addExits(p.shell)
			halves[1].addExits(p.shell)
			return halves, true
		}
	}
	return halves, false
}

// acrossLength returns the plane that halves the longest extent of p. It is the last resort, as it always has two sides.
func (p *part) acrossLength() plane {
	points := p.shell.points
	a := points[farthest(points, points[0].distSq)]
	b := points[farthest(points, a.distSq)]
	return planeAt(a.midway(b), b.sub(a).unit())
}

// rank returns a few good cuts, the best first. No single cut makes the hulls of a ring or a cup any smaller, so each
// is judged together with the best halving of its two sides.
func (c *cutter) rank(p *part) []trial {
	const finalists, firstCutWeight = 4, 0.25
	sketch := p.region.sketch()
	var trials []trial
	for _, cut := range candidates(p, sketch) {
		trials = append(trials, trial{cut, c.try(sketch, cut)})
	}
	slices.SortStableFunc(trials, byVolume)
	trials = trials[:min(finalists, len(trials))]
	for _, cut := range sketch.halvings() {
		trials = append(trials, trial{cut: cut})
	}
	for i := range trials {
		t := &trials[i]
		t.volume = float64(firstCutWeight * c.try(sketch, t.cut))
		for side := range c.halves {
			t.volume += c.halved(&c.halves[side])
		}
	}
	slices.SortStableFunc(trials, byVolume)
	return trials
}

// try leaves the two sides of a cut in c.halves, and returns the volume of their hulls. That is infinite if one is empty.
func (c *cutter) try(r *region, cut plane) float64 {
	c.keepBehind(r, cut, false, &c.halves[0])
	c.keepBehind(r, cut.flipped(), true, &c.halves[1])
	if c.halves[0].isEmpty() || c.halves[1].isEmpty() {
		return math.Inf(1)
	}
	return c.hullVolume(&c.halves[0]) + c.hullVolume(&c.halves[1])
}

// halved returns the least volume that one of r's halvings leaves.
func (c *cutter) halved(r *region) float64 {
	least := math.Inf(1)
	for _, cut := range r.halvings() {
		c.keepBehind(r, cut, false, &c.quarter)
		volume := c.hullVolume(&c.quarter)
		c.keepBehind(r, cut.flipped(), true, &c.quarter)
		least = min(least, volume+c.hullVolume(&c.quarter))
	}
	return least
}

func (c *cutter) hullVolume(r *region) float64 {
	c.cloud = r.cloud(c.cloud[:0], 0)
	return c.volumeOf(c.cloud)
}

// candidates returns the cuts that are worth trying on p.
func candidates(p *part, sketch *region) (cuts []plane) {
	add := func(cut plane) {
		same := func(o plane) bool {
			return o.normal.dot(cut.normal) > 0.9999 && math.Abs(o.offset-cut.offset) < onPlane
		}
		if cut.normal != (Vec{}) && !slices.ContainsFunc(cuts, same) {
			cuts = append(cuts, cut)
		}
	}
	for _, cut := range p.hollowFaces() {
		add(cut)
	}
	// Through the worst gap, and the surface that is nearest to it.
	at, f := p.gap.at, p.gap.facet
	for _, side := range [3][2]Vec{{f.a, f.b}, {f.b, f.c}, {f.c, f.a}} {
		add(planeAt(at, side[0].sub(at).cross(side[1].sub(at)).unit()))
	}
	towards := f.nearest(at).sub(at).unit()
	u, v := towards.tangents()
	for _, normal := range []Vec{towards, u, v, u.add(v).unit(), u.sub(v).unit(), axes[0], axes[1], axes[2]} {
		add(planeAt(at, normal))
	}
	for _, cut := range sketch.halvings() {
		add(planeAt(at, cut.normal))
		low, high := span(p.shell.points, cut.normal)
		for _, share := range []float64{0.2, 0.35, 0.65, 0.8} {
			add(plane{cut.normal, low + float64(share*(high-low))})
		}
	}
	return cuts
}

// hollowFaces returns the planes of the largest faces that are not on the hull. A cut along one keeps it flat and in place.
func (p *part) hollowFaces() (cuts []plane) {
	const most = 12
	flats := make([]flat, 0, len(p.region.fragments))
	for _, f := range p.region.fragments {
		t := p.region.triangle(f)
		face := flat{f.of.plane(), t.area().length()}
		switch f.of.role {
		case boundary:
			flats = append(flats, face)
		case sheet:
			flats = append(flats, face, flat{face.flipped(), face.area})
		case buried:
		}
	}
	for _, f := range joinFlats(flats) {
		// The flip sends a sheet to the side that is not yet known to have anything else.
		if _, high := span(p.shell.points, f.normal); high > f.offset+onPlane+p.lining {
			cuts = append(cuts, f.flipped())
		}
		if len(cuts) == most {
			break
		}
	}
	return cuts
}
