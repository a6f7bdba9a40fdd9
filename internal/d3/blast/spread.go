package blast

import (
	"math"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/d3/scatter"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/simd"
)

// spread aims about count beams in directions that cover a target, with few that miss it.
func (v *view) spread(s *Scene, target *part, count int) {
	v.beams = v.beams[:0]
	if target.form.Kind == collide.Sphere {
		sin := min(target.form.Reach(geom3.Vec{})/target.pose.Position.Len(), 1)
		v.spreadOverCap(s, target.toward, sin*sin/(1+math.Sqrt((1-sin)*(1+sin))), count)
	} else if o := s.outlined(target); 4*distanceOf(o.low, o.high)*s.radius < target.near {
		v.spreadOverCap(s, target.toward, 1, count) // the blast is in the box, or nearly, but outside the part
	} else {
		v.spreadOverBox(s, o, count)
	}
	v.opens, v.sooner = slices.Grow(v.opens[:0], len(v.beams))[:len(v.beams)], slices.Grow(v.sooner[:0], len(v.beams))[:len(v.beams)]
}

// moreBeams adds batches of beams, and enough lattice points (spots) for them.
//
// The spots come in pairs that mirror each other through the middle, so that a blast straight in front of a ball or a
// face gives it no sideways push.
func (v *view) moreBeams(batches int) []beamLanes {
	for len(v.spots) < batches {
		var spots spotLanes
		for lane := 0; lane < simd.Lanes; lane += 2 {
			rank := float64((len(v.spots)*simd.Lanes+lane)/2) + 0.5
			turns := float64(rank * (math.Phi - 1))
			across := 2 * (turns - math.Round(turns))
			sin, cos := fmath.Sincos(float64(rank * (scatter.GoldenAngle / 2))) // half, as each pair has two
			for side, sign := range [...]float64{1, -1} {
				spots.Rank[lane+side], spots.Across[lane+side] = float32(sign*rank), float32(sign*across)
				spots.Cos[lane+side], spots.Sin[lane+side] = float32(sign*cos), float32(sign*sin)
			}
		}
		v.spots = append(v.spots, spots)
	}
	used := len(v.beams)
	v.beams = slices.Grow(v.beams, batches)[:used+batches]
	return v.beams[used:]
}

// spreadOverCap covers the directions whose cosine with an axis is within drop of 1.
func (v *view) spreadOverCap(s *Scene, axis geom3.Vec, drop float64, count int) {
	right := axis.Cross(geom3.Vec{Y: 1})
	if right.LenSq() < 0.5 {
		right = axis.Cross(geom3.Vec{X: 1})
	}
	right = right.Unit()
	each := drop / float64(count)
	dome := domeValue{narrow(axis), narrow(right), narrow(axis.Cross(right)), float32(2 * each), float32(each / 2)}
	aimAtCap(s.kernels, v.moreBeams(count/simd.Lanes), v.spots, &dome, count)
}

// A pane is a piece of a face of an outline, small enough for its distance that beams may be spread evenly over it.
type pane struct {
	low, high           [3]float64
	face, along, across int     // axes; along is its longer side
	angle               float64 // its solid angle, roughly
}

// distanceOf returns the distance of a box along the axes of an outline.
func distanceOf(low, high [3]float64) float64 {
	return geom3.V(max(low[0], -high[0], 0), max(low[1], -high[1], 0), max(low[2], -high[2], 0)).Len()
}

func (v *view) spreadOverBox(s *Scene, o *outline, count int) {
	v.panes = v.panes[:0]
	for face := range o.axes {
		p := pane{low: o.low, high: o.high, face: face, along: (face + 1) % 3, across: (face + 2) % 3}
		if o.low[face] > 0 {
			p.high[face] = o.low[face]
			v.divide(p, 0)
		} else if o.high[face] < 0 {
			p.low[face] = o.high[face]
			v.divide(p, 0)
		}
	}
	total := 0.0
	for i := range v.panes {
		total += v.panes[i].angle
	}
	for i := range v.panes {
		p := &v.panes[i]
		batches := 1 + int(float64(count)/simd.Lanes*p.angle/total)
		lanes, middle := float64(batches*simd.Lanes), p.middle()
		aimAtFace(s.kernels, v.moreBeams(batches), v.spots, &paneValue{
			Center: narrow(o.axes[0].Scale(middle.X).AddScaled(o.axes[1], middle.Y).AddScaled(o.axes[2], middle.Z)),
			Along:  narrow(o.axes[p.along].Scale(p.side(p.along) / lanes)),
			Across: narrow(o.axes[p.across].Scale(p.side(p.across) / 2)),
			Weight: float32(p.flux() / (lanes * allDirections)),
		}, batches*simd.Lanes)
	}
}

func (p *pane) side(axis int) float64 { return p.high[axis] - p.low[axis] }

func (p *pane) middle() geom3.Vec {
	return geom3.V(p.low[0]+p.high[0], p.low[1]+p.high[1], p.low[2]+p.high[2]).Scale(0.5)
}

// flux is its area times the distance of its plane.
func (p *pane) flux() float64 {
	return float64(math.Abs(p.low[p.face]) * p.side(p.along) * p.side(p.across))
}

// divide lists the pieces of a pane that are within reach.
func (v *view) divide(p pane, depth int) {
	const deepest = 96
	distance := distanceOf(p.low, p.high)
	if p.side(p.across) > p.side(p.along) {
		p.along, p.across = p.across, p.along
	}
	switch {
	case distance >= 1:
	case p.side(p.along) > distance && depth < deepest:
		first, second, cut := p, p, float64((p.low[p.along]+p.high[p.along])/2)
		first.high[p.along], second.low[p.along] = cut, cut
		v.divide(first, depth+1)
		v.divide(second, depth+1)
	default:
		middle := p.middle().Len()
		p.angle = p.flux() / (middle * middle * middle)
		if p.angle > 0 {
			v.panes = append(v.panes, p)
		}
	}
}
