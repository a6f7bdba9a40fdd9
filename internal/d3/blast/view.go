package blast

import (
	"math"
	"math/bits"
	"slices"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/simd"
)

const (
	allDirections = 4 * math.Pi // sr
	// flush is the share by which two depths in float32 may differ and still be the same.
	flush = 1e-5

	// A target gets fewestBeams at first, and more while fewer than enoughHits meet it.
	fewestBeams, mostBeams, enoughHits = 192, 16384, 144
)

// An outline is a part's bounding box along its own axes, in units of the blast's radius. It is found when first needed.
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
	o.known = true
	if p.form.IsPlane() {
		o.axes[0], o.low, o.high = p.toward, [3]float64{p.near / s.radius, -1, -1}, [3]float64{pastReach, 1, 1}
	} else {
		o.axes[0], o.axes[1], o.axes[2] = p.pose.Rotation.Axes()
		box, origin := p.form.Bounds(geom3.Pose{}), p.pose.Rotation.Unapply(p.pose.Position)
		low, high := box.Min.Add(origin).Scale(1/s.radius), box.Max.Add(origin).Scale(1/s.radius)
		o.low, o.high = [3]float64{low.X, low.Y, low.Z}, [3]float64{high.X, high.Y, high.Z}
	}
	for i, axis := range o.axes {
		o.crate.Slabs[i] = slabValue{narrow(axis), float32(o.low[i]), float32(o.high[i])}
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
	count := fewestBeams
	if kind := target.form.Kind; kind != collide.Box && kind != collide.Sphere {
		count *= 2 // it does not fill its box
	}
	for {
		v.spread(s, target, count)
		v.trace(s, target)
		hitTarget(s.kernels, v.beams, v.opens, v.lanes())
		hits := 0
		for _, marks := range v.opens {
			hits += bits.OnesCount16(marks)
		}
		if hits >= enoughHits || count >= mostBeams {
			return hits > 0
		}
		count = min(count*(1+fewestBeams/max(hits, fewestBeams/8)), mostBeams)
	}
}

// trace finds where each beam enters and leaves a part. It reports false if none can meet it before it ends.
func (v *view) trace(s *Scene, p *part) bool {
	scale, lanes := 1/s.radius, v.lanes()
	block, _ := p.form.Block()
	center, radius := p.pose.Position.Scale(scale), float64((block.Radius+block.Disc)*scale)
	if p.form.Kind == collide.Sphere {
		traceBall(s.kernels, v.beams, &orbValue{narrow(center), float32(radius * radius)}, lanes)
		return true
	}
	o := s.outlined(p)
	if p.form.Kind == collide.Capsule || p.form.Kind == collide.Cylinder {
		axis, along, half := o.axes[1], o.axes[1].Dot(center), float64(block.Half.Y*scale)
		rod := rodValue{
			Length: slabValue{narrow(axis), float32(along - half), float32(along + half)},
			Girth:  orbValue{narrow(center.AddScaled(axis, -along)), float32(radius * radius)},
			Caps:   [2]vecValue{narrow(center.AddScaled(axis, -half)), narrow(center.AddScaled(axis, half))},
		}
		if p.form.Kind == collide.Capsule {
			traceCapsule(s.kernels, v.beams, &rod, lanes)
		} else {
			traceCylinder(s.kernels, v.beams, &rod, lanes)
		}
		return true
	}

	traceBox(s.kernels, v.beams, v.sooner, &o.crate, lanes)
	if !anyMarked(v.sooner) {
		return false
	}
	for i := range p.form.Sides() {
		side, _ := p.form.Side(i)
		normal := p.pose.Rotation.Apply(side.Normal)
		clipBySide(s.kernels, v.beams, &slabValue{narrow(normal), -pastReach, float32(float64(side.Offset*scale) + normal.Dot(center))}, lanes)
	}
	if p.form.Kind == collide.Triangle { // in float64, which leaves no cracks in a mesh
		for i := range simd.Marked(v.sooner, lanes) {
			beam, lane := &v.beams[i/simd.Lanes], i%simd.Lanes
			beam.Entry[lane], beam.Exit[lane] = float32(s.depth(p, beam.Direction.at(lane))), pastReach
		}
	}
	return true
}

func anyMarked(batches []uint16) bool {
	return slices.ContainsFunc(batches, func(marks uint16) bool { return marks != 0 })
}

// cover drops the beams that a part hides from the target, and reports whether any is left.
func (v *view) cover(s *Scene, target, p *part) bool {
	if v.trace(s, p) {
		shadeRays(s.kernels, v.beams, v.opens, &biasValue{float32(bias(p, target))}, v.lanes())
	}
	return anyMarked(v.opens)
}

// open returns the share of all directions that is in view.
func (v *view) open(s *Scene) float64 { return v.sum(s, nil).Open }

// sum adds up the beams that reach the target.
func (v *view) sum(s *Scene, _ *part) (share Share) {
	var tally [1]tallyLanes
	for batch, marks := range v.opens {
		if marks != 0 {
			tallyRays(s.kernels, v.beams[batch:], tally[:], simd.Lanes)
		}
	}
	for lane, weight := range tally[0].Weight {
		share.Open += float64(weight)
		share.Push, share.Places = share.Push.Add(tally[0].Directions.at(lane)), share.Places.Add(tally[0].Places.at(lane))
	}
	share.Push, share.Places = share.Push.AddScaled(share.Places, -s.fade), share.Places.Scale(s.radius)
	return share
}
