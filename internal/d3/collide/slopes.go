//carom:derive

package collide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/level"
	"github.com/carom-physics/carom/internal/tuning"
)

// On fine terrain a flat-sided shape is near many facets, but can touch only where the gap has a local minimum. A facet
// whose nearest point has a neighbour that comes nearer still is on a slope towards such a place, and needs no manifold.
//
// The gap is measured by the shape's walls: a point's is the greatest of its heights over them. That is convex and
// piecewise linear, so its minimum along an edge takes a few steps, and has the normal of the separating-axis test.

// A low is the point of a facet's border that has the least gap.
type low struct {
	from, to int // the corners that it lies between; the same if it is at one
	gap      float64
	away     vec // the gradient of the gap; at most of unit length
}

// heights are those of a facet's corners over each wall.
type heights [mostWalls][3]float64

// dropSlopes drops the facets that lie on slopes, both for b as it is and for all that it slides through in the step.
func (g *Gatherer) dropSlopes(pose *geom3.Pose, b *Part, approach *Approach) {
	var now, swept [mostWalls]level.Wall
	local := seenFrom(pose, &b.Pose)
	walls := b.Shape.walls(&local, vec{}, now[:0])
	if len(walls) == 0 || b.Shape.IsRound() || b.Shape.isThin() {
		return
	}
	g.indexCorners()
	sweep, tilt := pose.Rotation.Unapply(approach.Sweep), approach.tilt(b)
	g.left = slices.DeleteFunc(g.left, func(i int32) bool {
		p := &g.parts[i]
		lowest := lowestOf(walls, &p.corners)
		p.gap = lowest.gap
		if !g.isSlope(i, &lowest, tilt) {
			return false
		}
		up := facetNormal(p.corners[1].Sub(p.corners[0]), p.corners[2].Sub(p.corners[0]))
		slide := sweep.AddScaled(up, -sweep.Dot(up))
		if slide.LenSq() <= approach.Slop*approach.Slop {
			return true
		}
		for n, w := range walls {
			swept[n] = level.Wall{Normal: w.Normal, Offset: w.Offset + max(vecOf(w.Normal).Dot(slide), 0)}
		}
		lowest = lowestOf(swept[:len(walls)], &p.corners)
		return g.isSlope(i, &lowest, tilt)
	})
}

// tilt returns how far a shape can tilt in a step, in rad.
func (p *Approach) tilt(b *Part) float64 {
	if _, reach := b.Shape.Ball(); reach > 0 {
		return max(p.Margin-float64(p.Slop*tuning.SparePerSlop), p.Slop) / reach
	}
	return 0
}

// isSlope reports whether the gap falls from a facet's low into a neighbour, more steeply than tilt, but not into the facet itself.
func (g *Gatherer) isSlope(i int32, l *low, tilt float64) bool {
	own := &g.parts[i].corners
	at, other := own[l.from], own[l.to]
	for corner := range facetCorners {
		if corner != l.from && corner != l.to && own[corner].Sub(at).Dot(l.away) < 0 {
			return false
		}
	}
	for link := g.firstAt[g.bucket(at)]; link != 0; link = g.nextAt[link-1] {
		corners := &g.parts[(link-1)/facetCorners].corners
		if corners[(link-1)%facetCorners] != at || !slices.Contains(corners[:], other) {
			continue
		}
		for _, corner := range corners {
			offset := corner.Sub(at)
			if fall := offset.Dot(l.away); fall < 0 && fall*fall > tilt*tilt*offset.LenSq() {
				return true
			}
		}
	}
	return false
}

// indexCorners chains the corners of the gathered facets by a hash of their place. Links count from 1.
func (g *Gatherer) indexCorners() {
	buckets := 2 << bits.Len(uint(len(g.parts)))
	g.firstAt, g.nextAt = append(g.firstAt[:0], make([]int32, buckets)...), g.nextAt[:0]
	for i := range g.parts {
		for _, corner := range g.parts[i].corners[:facetCorners] {
			first := &g.firstAt[g.bucket(corner)]
			g.nextAt = append(g.nextAt, *first)
			*first = int32(len(g.nextAt))
		}
	}
}

func (g *Gatherer) bucket(corner vec) uint64 {
	const golden = 0x9e3779b97f4a7c15
	at := pointOf(corner)
	hash := math.Float64bits(at[0]) ^ bits.RotateLeft64(math.Float64bits(at[1]), 21) ^ bits.RotateLeft64(math.Float64bits(at[2]), 42)
	return hash * golden >> bits.LeadingZeros64(uint64(len(g.firstAt)-1))
}

// lowestOf returns the low of a facet.
func lowestOf(walls []level.Wall, corners *[3]vec) low {
	var room heights
	h, top := room[:len(walls)], [3]int{}
	for n := range walls {
		normal, offset := vecOf(walls[n].Normal), walls[n].Offset
		for k := range corners {
			h[n][k] = normal.Dot(corners[k]) - offset
			if h[n][k] > h[top[k]][k] {
				top[k] = n
			}
		}
	}
	best := low{gap: math.Inf(1)}
	for k, wall := range top {
		if h[wall][k] < best.gap {
			best = low{k, k, h[wall][k], vecOf(walls[wall].Normal)}
		}
	}
	for from := range facetCorners {
		to := (from + 1) % facetCorners
		falling, rising := top[from], top[to]
		// The gap falls from both ends. Where the two walls cross, a third may be higher, and then takes the place of one.
		for range len(walls) {
			down, up := h[falling][to]-h[falling][from], h[rising][to]-h[rising][from]
			if !(down < 0 && up > 0) {
				break
			}
			t := (h[falling][from] - h[rising][from]) / (up - down)
			gap, highest := h[falling][from]+float64(down*t), falling
			if gap >= best.gap {
				break
			}
			most := gap
			for n := range h {
				if there := h[n][from] + float64((h[n][to]-h[n][from])*t); there > most && n != rising {
					most, highest = there, n
				}
			}
			switch {
			case highest == falling:
				best = low{from, to, gap, vecOf(walls[falling].Normal).Lerp(vecOf(walls[rising].Normal), down/(down-up))}
			case h[highest][to] < h[highest][from]:
				falling = highest
			default:
				rising = highest
			}
		}
	}
	return best
}
