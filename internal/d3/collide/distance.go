package collide

import (
	"math"

	"github.com/carom-physics/carom/geom3"
)

// Separation is the closest pair of points of two shapes, or the deepest if they overlap.
type Separation struct {
	Distance float64   // when overlapping, minus the length of the shortest move that parts them
	Normal   geom3.Vec // unit, in world axes, from a to b
	OnA      geom3.Vec // in world axes, relative to a's position; b's point is OnA + Distance*Normal
}

// Distance returns the separation of two shapes. Two planes are infinitely far apart.
func Distance(a *Shape, poseA *geom3.Pose, b *Shape, poseB *geom3.Pose) Separation {
	return RoughDistance(a, poseA, b, poseB, 0)
}

// RoughDistance is Distance along a normal that may fall short of the best by some tolerance. That is far quicker for cylinders.
func RoughDistance(a *Shape, poseA *geom3.Pose, b *Shape, poseB *geom3.Pose, tolerance float64) Separation {
	offset := poseB.Position.Sub(poseA.Position)
	var w witness
	switch {
	case a.Kind < b.Kind:
		s := RoughDistance(b, poseB, a, poseA, tolerance)
		return Separation{s.Distance, s.Normal.Neg(), s.OnA.AddScaled(s.Normal, s.Distance).Add(offset)}
	case a.Kind == Sphere:
		normal, length := direction(offset, vec{Y: 1})
		return Separation{length - a.radius - b.radius, normal, normal.Scale(a.radius)}
	case b.Kind == Plane:
		return Separation{Distance: math.Inf(1), Normal: poseA.Rotation.Apply(a.half)}
	case b.Kind == Sphere:
		w = a.nearest(poseA.Rotation.Unapply(offset))
	default:
		p := pair{a: a, b: b, tolerance: tolerance}
		p.setRelative(poseA, poseB)
		w = p.separation()
	}
	normal := poseA.Rotation.Apply(w.normal)
	return Separation{w.gap - a.radius - b.radius, normal, poseA.Rotation.Apply(w.onA).AddScaled(normal, a.radius)}
}

func (p *pair) separation() witness {
	switch p.a.Kind {
	case Plane:
		return p.a.nearest(p.lowestOfB(p.a.half))
	case Capsule:
		return p.capsules()
	default:
		var s simplex
		if w, apart := p.closest(&s, p.centerLine(), math.Inf(1)); apart {
			return w
		}
		if p.isFlat() {
			return p.acrossTriangle()
		}
		return p.deepest(&s)
	}
}

// capsules returns the closest points of two segments along y.
func (p *pair) capsules() witness {
	ha, hb, dir := p.a.half.Y, p.b.half.Y, p.y
	s, sineSq := 0.0, float64(dir.X*dir.X)+float64(dir.Z*dir.Z)
	if sineSq > parallelSq*parallelSq {
		s = clamp(-(float64(p.origin.X*dir.X)+float64(p.origin.Z*dir.Z))/sineSq, -hb, hb)
	}
	onA := vec{Y: clamp(p.origin.Y+float64(dir.Y*s), -ha, ha)}
	s = clamp(onA.Sub(p.origin).Dot(dir), -hb, hb)
	onB := p.origin.AddScaled(dir, s)
	onA.Y = clamp(onB.Y, -ha, ha)

	// Between the ends, keep the offset perpendicular to the segments: when it is tiny, rounding would tilt it a long way.
	offset := onB.Sub(onA)
	if math.Abs(s) < hb {
		if math.Abs(onA.Y) < ha && sineSq > parallelSq {
			across := vec{X: dir.Z, Z: -dir.X}
			offset = across.Scale(offset.Dot(across) / sineSq)
		} else {
			offset = dir.Cross(offset.Cross(dir))
		}
	}
	if gap := offset.Len(); gap > touching*(ha+hb) && gap > 0 {
		return witness{normal: offset.Scale(1 / gap), onA: onA, gap: gap}
	}
	return witness{normal: radial(vec{X: dir.Z, Z: -dir.X}), onA: onA}
}

// direction splits v into a unit vector and a length. A zero v gets the fallback.
func direction(v, fallback vec) (unit vec, length float64) {
	length = v.Len()
	if length < 0x1p-500 {
		return fallback, length
	}
	return vec{X: v.X / length, Y: v.Y / length, Z: v.Z / length}, length
}
