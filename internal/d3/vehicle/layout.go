//carom:derive

package vehicle

import (
	"cmp"
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/fmath"
	"github.com/carom-physics/carom/internal/tuning"
)

// measure finds the sizes of the vehicle and its wheels. It leaves their places measured from the centre of mass.
func (v *Vehicle) measure() {
	d, s := v.Def, &v.setup
	least, most := Planar{math.Inf(1), math.Inf(1)}, Planar{math.Inf(-1), math.Inf(-1)}
	for i := range d.Wheels {
		arm := d.Wheels[i].Position.Sub(s.center)
		at := Planar{arm.Dot(s.forward), arm.Dot(s.right)}
		v.mounts[i] = mount{place: at}
		least, most = Planar{min(least.Along, at.Along), min(least.Across, at.Across)}, Planar{max(most.Along, at.Along), max(most.Across, at.Across)}
	}
	const narrow = 0.05 // a track below this share of the wheelbase is none
	wheelbase, track := most.Along-least.Along, most.Across-least.Across
	radius := wheelbase * radiusPerWheelbase
	if track > wheelbase*narrow {
		radius = clamp(radius, track*radiusPerTrack*0.75, track*radiusPerTrack)
	} else {
		s.inLine = s.right != geom3.Vec{}
	}
	for i := range d.Wheels {
		w, m := &d.Wheels[i], &v.mounts[i]
		m.radius = cmp.Or(w.Radius, max(radius, leastRadius))
		m.width = cmp.Or(w.Width, m.radius*widthPerRadius)
		s.height += (m.radius + s.center.Sub(w.Position).Dot(s.up)) / float64(len(d.Wheels))
		wheelbase = max(wheelbase, 2*m.radius)
	}
	s.base, s.stance = max(min(most.Along, -least.Along), 0), max(min(most.Across, -least.Across), 0)
	s.pace = math.Sqrt(s.gravity * wheelbase)
	s.beat = wheelbase / s.pace
}

// leastRadius is that of any wheel, in m.
const leastRadius = 1e-6

// shareWeight finds the loads that balance the chassis and differ least from each other.
func (v *Vehicle) shareWeight() {
	n := float64(len(v.mounts))
	var mean Planar
	for i := range v.mounts {
		mean = Planar{mean.Along + v.mounts[i].place.Along/n, mean.Across + v.mounts[i].place.Across/n}
	}
	// A little spread is added each way, so that wheels in one row or on one axle need no case of their own.
	slight := float64(v.mounts[0].radius * v.mounts[0].radius * 1e-6)
	xx, zz, xz := slight, slight, 0.0
	for i := range v.mounts {
		x, z := v.mounts[i].place.Along-mean.Along, v.mounts[i].place.Across-mean.Across
		xx, zz, xz = xx+float64(x*x), zz+float64(z*z), xz+float64(x*z)
	}
	v.setup.spread = Planar{xx / n, zz / n}
	determinant, sum := fmath.Max(float64(xx*zz)-float64(xz*xz), slight*slight), 0.0
	slope := Planar{(float64(xz*mean.Across) - float64(zz*mean.Along)) / determinant, (float64(xz*mean.Along) - float64(xx*mean.Across)) / determinant}
	for i := range v.mounts {
		m := &v.mounts[i]
		m.mass = clamp(1/n+float64(slope.Along*(m.place.Along-mean.Along))+float64(slope.Across*(m.place.Across-mean.Across)), tuning.LeastWeightShare/n, 1)
		sum += m.mass
	}
	for i := range v.mounts {
		v.mounts[i].mass *= v.setup.mass / sum
	}
}

// assignRoles says which wheels steer, drive and take the handbrake, and measures their places from the pivot.
func (v *Vehicle) assignRoles() {
	d, s := v.Def, &v.setup
	var steers, holds bool
	var drive float64
	first, last := math.Inf(-1), math.Inf(1)
	for i := range d.Wheels {
		w, at := &d.Wheels[i], v.mounts[i].place.Along
		steers, holds, drive, first, last = steers || w.Steered, holds || w.Handbrake, drive+w.Drive, max(first, at), min(last, at)
	}
	var pivot, middle Planar
	fixed, n := 0.0, float64(len(d.Wheels))
	for i := range d.Wheels {
		w, m := &d.Wheels[i], &v.mounts[i]
		front := 3*(first-m.place.Along) < first-last // in the first third
		m.steered, m.handbrake = !d.Tracks && (w.Steered || !steers && front), w.Handbrake || !holds && (!front || d.Tracks)
		m.drive = 1 / n
		if drive > 0 {
			m.drive = w.Drive / drive
		}
		middle = Planar{middle.Along + m.place.Along/n, middle.Across + m.place.Across/n}
		if !m.steered {
			pivot.Along, fixed = pivot.Along+m.place.Along, fixed+1
		}
	}
	if fixed > 0 {
		middle.Along = pivot.Along / fixed
	}
	for i := range v.mounts {
		m := &v.mounts[i]
		m.place = Planar{m.place.Along - middle.Along, m.place.Across - middle.Across}
		if m.steered && (math.Abs(m.place.Along) > math.Abs(s.lever) || m.place.Along == -s.lever && s.lever < 0) {
			s.lever = m.place.Along
		}
	}
}
