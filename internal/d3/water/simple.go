package water

import (
	"math"

	"github.com/carom-physics/carom/geom3"
	"github.com/carom-physics/carom/internal/d3/collide"
)

// addSimple takes in a box or a ball under at most one plane, in closed form. It reports whether the shape is one.
func (s *wetPart) addSimple(form *collide.Shape, cuts []plane) bool {
	_, half, radius := form.Core()
	cut := plane{geom3.Vec{Y: 1}, half.Y + radius}
	if len(cuts) > 0 {
		cut = cuts[0]
	}
	switch form.Kind {
	case collide.Box:
		s.addBox(half, &cut)
	case collide.Sphere:
		s.addBall(radius, &cut)
	default:
		return false
	}
	return true
}

// ballShare returns the share of a ball that is wet, from the depth of its lowest point in radii.
func ballShare(depth float64) float64 { return float64(depth * depth * (3 - depth) / 4) }

// ballMeasures returns the volume of a ball and its area.
func ballMeasures(radius float64) (volume, area float64) {
	area = float64(4 * math.Pi * radius * radius)
	return area * radius / 3, area
}

// ballFacing is the share of a ball's area that faces any one way.
const ballFacing = 1.0 / 3

func (s *wetPart) addBall(radius float64, cut *plane) {
	n, level := cut.normal, cut.offset/radius
	volume, area := ballMeasures(radius)
	disc := float64(area * (1 + level) * (1 - level) / 4)
	s.volume, s.moment = float64(volume*ballShare(1+level)), n.Scale(-disc*disc/(4*math.Pi))
	s.area, s.areaMoment = float64(area*(1+level)/2), n.Scale(-disc*radius)
	upright := float64(area * (1 + float64(level*level*level)) / 6)
	s.addCap(n, upright, float64((s.area-upright)/2))
	s.waterplane = float64(disc * n.Dot(s.up))
	s.waterplaneMoment = n.Scale(s.waterplane * cut.offset)
}

// addBox sums the wet part of each face, and the cone from there to a point on the surface.
func (s *wetPart) addBox(half geom3.Vec, cut *plane) {
	n, v, w, up := cut.normal, s.velocity, s.spin, s.up
	// Each pair of faces is summed with its axis as the first.
	ahead, behind := s.cover.ahead, s.cover.behind
	x, y, z := sides{covered: [2]float64{ahead.X, behind.X}}, sides{covered: [2]float64{ahead.Y, behind.Y}}, sides{covered: [2]float64{ahead.Z, behind.Z}}
	x.set(half.X, half.Y, half.Z, n.X, n.Y, n.Z, cut.offset, v.X, w.Y, w.Z)
	y.set(half.Y, half.Z, half.X, n.Y, n.Z, n.X, cut.offset, v.Y, w.Z, w.X)
	z.set(half.Z, half.X, half.Y, n.Z, n.X, n.Y, cut.offset, v.Z, w.X, w.Y)
	s.facing, s.push = geom3.V(x.bare, y.bare, z.bare), geom3.V(x.push, y.push, z.push)
	s.pushMoment = geom3.V(y.twistV+z.twistU, z.twistV+x.twistU, x.twistV+y.twistU)
	sumX, sumY, sumZ := x.sum, geom3.V(y.sum.Z, y.sum.X, y.sum.Y), geom3.V(z.sum.Y, z.sum.Z, z.sum.X)
	netX, netY, netZ := x.net, geom3.V(y.net.Z, y.net.X, y.net.Y), geom3.V(z.net.Y, z.net.Z, z.net.X)
	areas, net, apex := geom3.V(x.area, y.area, z.area), geom3.V(x.netArea, y.netArea, z.netArea), n.Scale(cut.offset)
	s.area, s.bare, s.areaMoment = sum(areas), sum(s.facing), sumX.Add(sumY).Add(sumZ)
	s.waterplane, s.waterplaneMoment = -net.Dot(up), netX.Scale(-up.X).AddScaled(netY, -up.Y).AddScaled(netZ, -up.Z)
	s.volume = (areas.Dot(half) - net.Dot(apex)) / 3
	s.moment = sumX.Scale(half.X).AddScaled(sumY, half.Y).AddScaled(sumZ, half.Z).
		AddScaled(netX, -apex.X).AddScaled(netY, -apex.Y).AddScaled(netZ, -apex.Z).AddScaled(apex, s.volume).Scale(0.25)
}

// sides sums two opposite faces of a box. They look along its first axis, and span the next two, u and v.
type sides struct {
	covered                    [2]float64 // the share of each
	area, netArea              float64    // of both, and of the positive one less the other
	sum, net                   geom3.Vec  // the moments of those
	bare, push, twistU, twistV float64
}

func (s *sides) set(half, halfU, halfV, n, nU, nV, offset, velocity, spinU, spinV float64) {
	slopeU, slopeV, quarter := float64(nU*halfU), float64(nV*halfV), float64(halfU*halfV)
	for k, sign := range [...]float64{1, -1} {
		area, u, v := wetSquare(slopeU, slopeV, offset-float64(sign*n*half))
		if area == 0 {
			continue
		}
		area, u, v = float64(area*quarter), float64(u*halfU), float64(v*halfV)
		moment := geom3.V(sign*half, u, v).Scale(area)
		s.area, s.netArea, s.sum, s.net = s.area+area, s.netArea+float64(sign*area), s.sum.Add(moment), s.net.AddScaled(moment, sign)
		area = float64(area * (1 - s.covered[k]))
		// What is wet resists rocking as the rectangle does that has its centre and reaches the nearer edges.
		push, spanU, spanV := float64((velocity+float64(spinU*v)-float64(spinV*u))*area), halfU-math.Abs(u), halfV-math.Abs(v)
		s.bare, s.push = s.bare+area, s.push+push
		s.twistU += float64(push*v) + float64(spanV*spanV*spinU*area*(1.0/3))
		s.twistV += float64(spanU*spanU*spinV*area*(1.0/3)) - float64(push*u)
	}
}

// wetSquare returns the area and the centre of the part of the square from -1 to 1 where a*u + b*v is less than depth.
func wetSquare(a, b, depth float64) (area, u, v float64) {
	steep, gentle := math.Abs(a), math.Abs(b)
	// The smaller of the wet part and the dry one starts at a corner, and rises this high.
	height := steep + gentle - math.Abs(depth)
	if height <= 0 {
		if depth >= 0 {
			return 4, 0, 0
		}
		return 0, 0, 0
	}
	swapped := gentle > steep
	if swapped {
		steep, gentle = gentle, steep
	}
	if height < gentle+gentle { // a triangle
		legU, legV := height/steep, height/gentle
		area = float64(legU * legV / 2)
		u, v = float64(area*(1-float64(legU*(1.0/3)))), float64(area*(1-float64(legV*(1.0/3))))
	} else { // a trapezium
		width, slope := (height-gentle)/steep, gentle/steep
		area = width + width
		u, v = float64(width*(2-width))-float64(slope*slope*(1.0/3)), float64(slope*(2.0/3))
	}
	if swapped {
		u, v = v, u
	}
	if depth > 0 {
		area = 4 - area
	}
	scale := 1 / area
	return area, math.Copysign(u*scale, -a), math.Copysign(v*scale, -b)
}
