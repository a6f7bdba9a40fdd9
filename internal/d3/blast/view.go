package blast

import (
	"math"
	"math/bits"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
)

const (
	allDirections = 4 * math.Pi // sr
	// flush is the share by which two depths in float32 may differ and still be the same.
	flush = 1e-5

	// A target gets fewestBeams at first, and four times as many while fewer than enoughHits meet it.
	fewestBeams, mostBeams, enoughHits = 256, 16384, 160
)

// An outline is the box round a part, along its own axes, in shares of the blast's radius. It is found when it is first needed.
type outline struct {
	known     bool
	axes      [3]geom3.Vec
	low, high [3]float64
	crate     crateValue
}

func (s *Scene) outlined(p *part) *outline {
	o := &p.outline
	if o.known {
		return o
	}
	if o.known = true; p.form.IsPlane() {
		const beyond = 3
		o.axes[0], o.low, o.high = p.toward, [3]float64{p.near / s.radius, -1, -1}, [3]float64{beyond, 1, 1}
	} else {
		o.axes[0], o.axes[1], o.axes[2] = p.pose.Rotation.Axes()
		box, origin := p.form.Bounds(geom3.Pose{}), p.pose.Rotation.Unapply(p.pose.Position)
		low, high := box.Min.Add(origin).Scale(1/s.radius), box.Max.Add(origin).Scale(1/s.radius)
		o.low, o.high = [3]float64{low.X, low.Y, low.Z}, [3]float64{high.X, high.Y, high.Z}
	}
	for i, axis := range o.axes {
		o.crate.Sides[i] = sideValue{narrow(axis), float32(o.low[i]), float32(o.high[i])}
	}
	return o
}

// A view is the beams that are aimed at one target.
type view struct {
	beams         []beamLanes
	opens, sooner []uint16 // marks of the beams that reach the target, and of those that may meet another part first
	spots         []spotLanes
	panes         []pane
}

func (v *view) lanes() int { return len(v.beams) * simd.Lanes }

// aim spreads beams over a target, and reports whether any meets it within reach.
func (v *view) aim(s *Scene, target *part) bool {
	for count := fewestBeams; ; count *= 4 {
		v.spread(s, target, count)
		v.trace(s, target, target)
		strikeRays(s.kernels, v.beams, v.opens, v.lanes())
		hits := 0
		for _, marks := range v.opens {
			hits += bits.OnesCount16(marks)
		}
		if hits >= enoughHits || count >= mostBeams {
			return hits > 0
		}
	}
}

// trace finds where each beam that is not lost enters a part.
func (v *view) trace(s *Scene, target, p *part) {
	bias := bias(p, target)
	if p.form.Kind == collide.Sphere {
		center, radius, near := p.pose.Position.Scale(1/s.radius), p.form.Reach(geom3.Vec{})/s.radius, p.near/s.radius
		ball := orbValue{narrow(center), float32(radius * radius), float32(near * (near + radius + radius) * bias)}
		traceBall(s.kernels, v.beams, v.sooner, &ball, v.lanes())
		return
	}
	crate := &s.outlined(p).crate
	crate.Bias = float32(bias)
	traceBox(s.kernels, v.beams, v.sooner, crate, v.lanes())
	if p.form.Kind == collide.Box || p.form.IsPlane() {
		return
	}
	for i := range simd.Marked(v.sooner, v.lanes()) {
		beam, lane := &v.beams[i/simd.Lanes], i%simd.Lanes
		beam.Entry[lane] = float32(s.depth(p, beam.Direction.at(lane)) * bias)
	}
}

// cover loses the beams that a part hides from the target, and reports whether any is left.
func (v *view) cover(s *Scene, target, p *part) bool {
	v.trace(s, target, p)
	shadeRays(s.kernels, v.beams, v.opens, v.lanes())
	for _, marks := range v.opens {
		if marks != 0 {
			return true
		}
	}
	return false
}

// open returns the share of all directions that is in view.
func (v *view) open() (share float64) {
	for i := range simd.Marked(v.opens, v.lanes()) {
		share += float64(v.beams[i/simd.Lanes].Weight[i%simd.Lanes])
	}
	return share
}

// sum adds up the beams that reach the target.
func (v *view) sum(s *Scene, _ *part) (share Share) {
	for i := range simd.Marked(v.opens, v.lanes()) {
		beam, lane := &v.beams[i/simd.Lanes], i%simd.Lanes
		share.add(s, beam.Direction.at(lane), float64(beam.Weight[lane]), float64(beam.Depth[lane]))
	}
	return share
}
