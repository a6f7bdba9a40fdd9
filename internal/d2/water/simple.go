package water

import (
	"math"

	"github.com/carom-physics/carom/geom2"
	"github.com/carom-physics/carom/internal/d2/collide"
	"github.com/carom-physics/carom/internal/fmath"
)

// addSimple takes in a box or a circle under at most one plane, in closed form. It reports whether the shape is one.
func (s *wetPart) addSimple(form *collide.Shape, cuts []plane) bool {
	if form.Kind != collide.Box && form.Kind != collide.Circle {
		return false
	}
	_, half := boxOf(form)
	cut := plane{geom2.Vec{Y: 1}, half.Y}
	if len(cuts) > 0 {
		cut = cuts[0]
	}
	if form.Kind == collide.Box {
		s.addBox(half, &cut)
	} else {
		s.addBall(half.Y, &cut)
	}
	return true
}

// chord returns half the angle of the wet arc of a unit circle and its sine, from the depth of its lowest point.
func chord(depth float64) (angle, sin float64) {
	sin = math.Sqrt(fmath.Max(depth*(2-depth), 0))
	return fmath.Atan2(sin, 1-depth), sin
}

// ballShare returns the share of a circle that is wet, from the depth of its lowest point in radii.
func ballShare(depth float64) float64 {
	angle, sin := chord(depth)
	return (angle - float64(sin*(1-depth))) / math.Pi
}

// ballMeasures returns the area of a circle and its circumference.
func ballMeasures(radius float64) (volume, area float64) {
	return float64(math.Pi * radius * radius), float64(2 * math.Pi * radius)
}

// ballFacing is the share of a circle's circumference that faces any one way.
const ballFacing = 0.5

func (s *wetPart) addBall(radius float64, cut *plane) {
	n, level := cut.normal, cut.offset/radius
	angle, sin := chord(1 + level)
	width := float64(2 * sin * radius)
	sideways, upright := float64((angle+float64(sin*level))*radius), float64((angle-float64(sin*level))*radius)
	s.volume, s.moment = float64(sideways*radius), n.Scale(-width*width*width/12)
	s.area, s.areaMoment = sideways+upright, n.Scale(-width*radius)
	s.addCap(n, upright, sideways)
	s.waterplane = float64(width * n.Dot(s.up))
	s.waterplaneMoment = n.Scale(s.waterplane * cut.offset)
}

// addBox sums the wet part of each face, and the triangle from there to a point on the surface.
func (s *wetPart) addBox(half geom2.Vec, cut *plane) {
	n := cut.normal
	// Each pair of faces is summed with its axis as the first, which mirrors the second pair.
	ahead, behind := s.cover.ahead, s.cover.behind
	x, y := sides{covered: [2]float64{ahead.X, behind.X}}, sides{covered: [2]float64{ahead.Y, behind.Y}}
	x.set(half.X, half.Y, n.X, n.Y, cut.offset, s.velocity.X, s.spin)
	y.set(half.Y, half.X, n.Y, n.X, cut.offset, s.velocity.Y, -s.spin)
	s.facing, s.push, s.pushMoment = geom2.V(x.bare, y.bare), geom2.V(x.push, y.push), x.twist-y.twist
	sumY, netY := geom2.V(y.sum.Y, y.sum.X), geom2.V(y.net.Y, y.net.X)
	net, apex := geom2.V(x.netArea, y.netArea), n.Scale(cut.offset)
	s.area, s.bare, s.areaMoment = x.area+y.area, x.bare+y.bare, x.sum.Add(sumY)
	s.waterplane, s.waterplaneMoment = -net.Dot(s.up), x.net.Scale(-s.up.X).AddScaled(netY, -s.up.Y)
	s.volume = float64((geom2.V(x.area, y.area).Dot(half) - net.Dot(apex)) / 2)
	s.moment = x.sum.Scale(half.X).AddScaled(sumY, half.Y).AddScaled(x.net, -apex.X).AddScaled(netY, -apex.Y).AddScaled(apex, s.volume).Scale(1.0 / 3)
}

// sides sums two opposite faces of a box. They look along its first axis, and span the other, u.
type sides struct {
	covered           [2]float64 // the share of each
	area, netArea     float64    // of both, and of the positive one less the other
	sum, net          geom2.Vec  // the moments of those
	bare, push, twist float64
}

func (s *sides) set(half, halfU, n, nU, offset, velocity, spin float64) {
	rise := math.Abs(float64(nU * halfU))
	for k, sign := range [...]float64{1, -1} {
		depth, span := offset-float64(sign*n*half), halfU
		if depth < -rise {
			continue
		}
		if depth < rise {
			span = float64(halfU * (depth + rise) / (rise + rise))
		}
		area, u := span+span, math.Copysign(halfU-span, -nU)
		moment, bare := geom2.V(sign*half, u).Scale(area), float64(area*(1-s.covered[k]))
		push := float64((velocity - float64(spin*u)) * bare)
		s.area, s.netArea, s.sum, s.net = s.area+area, s.netArea+float64(sign*area), s.sum.Add(moment), s.net.AddScaled(moment, sign)
		s.bare, s.push, s.twist = s.bare+bare, s.push+push, s.twist+float64(span*span*spin*bare*(1.0/3))-float64(push*u)
	}
}
