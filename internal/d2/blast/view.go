package blast

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/fmath"
)

const (
	allDirections = 2 * math.Pi // rad
	// flush is the share by which two depths may differ and still be the same.
	flush = 1e-9
	// bisections narrow an angle down to a millionth of where the search began.
	bisections = 20
)

// An arc is a range of angles, in rad.
type arc struct{ from, to float64 }

// An outline is the directions in which a part lies. It is found when it is first needed.
type outline struct {
	known   bool
	bearing float64 // of its nearest point
	arc             // from that bearing
}

func (p *part) outlined() *outline {
	o := &p.outline
	if !o.known {
		*o = outline{true, fmath.Atan2(p.toward.Y, p.toward.X), arc{-p.tangent(-1), p.tangent(1)}}
	}
	return o
}

// tangent returns the angle from a part's nearest point to the edge of its silhouette, turning one way or the other.
// Each round turns the ray to the point that is farthest beyond it.
func (p *part) tangent(turn float64) float64 {
	if p.form.IsPlane() {
		return math.Pi / 2
	}
	const mostRounds = 64
	ray := p.toward
	for range mostRounds {
		beyond := ray.Perp().Scale(turn)
		point := p.pose.Apply(p.form.Support(p.pose.Rotation.Unapply(beyond))).Unit()
		gain := point.Dot(beyond)
		if gain > 0 {
			ray = point
		}
		if !(gain > 1e-12) {
			break
		}
	}
	return math.Abs(fmath.Atan2(p.toward.Cross(ray), p.toward.Dot(ray)))
}

// A view is the arcs of one target that nothing has covered yet, as angles from the direction of its nearest point.
type view struct {
	arcs, spare []arc
	sliver      float64 // rad: narrower arcs are rounding errors
}

func (p *part) direction(angle float64) geom2.Vec {
	sin, cos := fmath.Sincos(angle)
	return p.toward.Scale(cos).AddScaled(p.toward.Perp(), sin)
}

// aim begins with all of a target that is within reach, and reports whether there is any.
func (v *view) aim(s *Scene, target *part) bool {
	whole := target.outlined().arc
	if target.far > s.radius {
		reached := func(angle float64) bool { return s.depth(target, target.direction(angle)) <= 1 }
		for _, end := range [...]*float64{&whole.from, &whole.to} {
			if inset := *end * (1 - 1e-6); *end != 0 && !reached(inset) {
				*end = boundary(0, inset, reached)
			}
		}
	}
	const rounding = 1e-6 // of the shape's view. Far from the origin, rounding opens a join by nearly that much
	v.arcs, v.sliver = append(v.arcs[:0], whole), max((whole.to-whole.from)*rounding, 1e-13)
	return whole.to-whole.from > v.sliver
}

// boundary returns an angle at which a test ceases to hold, between one where it does and one where it does not.
func boundary(holds, fails float64, test func(angle float64) bool) float64 {
	for range bisections {
		if middle := float64((holds + fails) / 2); test(middle) {
			holds = middle
		} else {
			fails = middle
		}
	}
	return holds
}

// cover takes away what a part hides of the target, and reports whether any is left.
func (v *view) cover(s *Scene, target, p *part) bool {
	o := p.outlined()
	shift := o.bearing - target.outline.bearing
	if math.Abs(shift) > math.Pi {
		shift -= math.Copysign(allDirections, shift)
	}
	shared := arc{max(o.from+shift, v.arcs[0].from), min(o.to+shift, v.arcs[len(v.arcs)-1].to)}
	if !(shared.from < shared.to) {
		return true
	}
	hides := func(angle float64) bool {
		direction := target.direction(angle)
		return s.depth(p, direction)*bias(p, target) < s.depth(target, direction)
	}
	switch {
	case p.far <= target.near:
		v.remove(shared)
	case collide.Distance(&p.form, &p.pose, &target.form, &target.pose).Distance <= 0:
		v.removeWhere(shared, hides)
	case hides(float64((shared.from + shared.to) / 2)): // of two convex forms that are apart, one is in front all along
		v.remove(shared)
	}
	return len(v.arcs) > 0
}

// removeWhere takes away the pieces of an arc in which a part that overlaps the target is in front of it.
func (v *view) removeWhere(a arc, hides func(angle float64) bool) {
	const pieces, inset = 48, 1e-6
	at := func(n int) float64 {
		return a.from + float64((a.to-a.from)*min(max(float64(n)/pieces, inset), 1-inset))
	}
	start, hidden := a.from, hides(at(0))
	for n := 1; n <= pieces; n++ {
		if hides(at(n)) == hidden {
			continue
		}
		crossing := boundary(at(n-1), at(n), func(angle float64) bool { return hides(angle) == hidden })
		if hidden {
			v.remove(arc{start, crossing})
		}
		start, hidden = crossing, !hidden
	}
	if hidden {
		v.remove(arc{start, a.to})
	}
}

func (v *view) remove(hidden arc) {
	left := v.spare[:0]
	for _, a := range v.arcs {
		for _, piece := range [...]arc{{a.from, min(a.to, hidden.from)}, {max(a.from, hidden.to), a.to}} {
			if piece.to-piece.from > v.sliver {
				left = append(left, piece)
			}
		}
	}
	v.arcs, v.spare = left, v.arcs
}

// open returns the share of all directions that is in view.
func (v *view) open(*Scene) (share float64) {
	for _, a := range v.arcs {
		share += (a.to - a.from) / allDirections
	}
	return share
}

// gauss is the four-point rule of Gauss and Legendre, from 0 to 1.
var gauss = [...]struct{ place, weight float64 }{
	{0.06943184420297371, 0.17392742256872692}, {0.33000947820757187, 0.32607257743127305},
	{0.6699905217924281, 0.32607257743127305}, {0.9305681557970263, 0.17392742256872692},
}

// sum integrates over what is in view.
func (v *view) sum(s *Scene, target *part) (share Share) {
	const widest = 0.1 // rad, of a piece
	for _, a := range v.arcs {
		pieces := 2 + int((a.to-a.from)/widest)
		width := (a.to - a.from) / float64(pieces)
		for n := range pieces {
			for _, point := range gauss {
				direction := target.direction(a.from + float64(width*(float64(n)+point.place)))
				share.add(s, direction, width*point.weight/allDirections, min(s.depth(target, direction), target.far/s.radius, 1))
			}
		}
	}
	return share
}

// add counts a direction whose weight is its share of all directions, and which hits its target at a depth.
func (s *Share) add(in *Scene, direction geom2.Vec, weight, depth float64) {
	s.Open += weight
	s.Push = s.Push.AddScaled(direction, weight*(1-float64(in.fade*depth)))
	s.Places = s.Places.AddScaled(direction, weight*depth*in.radius)
}
