package decompose

import "math"

// A triangle runs anticlockwise when seen from outside.
type triangle struct{ a, b, c Vec }

// area returns the normal times the area.
func (t *triangle) area() Vec { return t.b.sub(t.a).cross(t.c.sub(t.a)).scale(0.5) }

func (t *triangle) plane() plane { return planeAt(t.a, t.area().unit()) }

func (t *triangle) center() Vec { return t.a.add(t.b).add(t.c).scale(1.0 / 3) }

// nearest returns the point of t that is nearest to p.
func (t *triangle) nearest(p Vec) Vec {
	ab, bc, ca := t.b.sub(t.a), t.c.sub(t.b), t.a.sub(t.c)
	normal := ab.cross(bc)
	best, least := p, -1.0
	beyond := func(from, side Vec) {
		offset := p.sub(from)
		if side.cross(offset).dot(normal) > 0 {
			return
		}
		on := from
		if along := offset.dot(side); along > 0 {
			on = from.add(side.scale(min(1, along/side.dot(side))))
		}
		if d := on.distSq(p); least < 0 || d < least {
			best, least = on, d
		}
	}
	beyond(t.a, ab)
	beyond(t.b, bc)
	beyond(t.c, ca)
	if least >= 0 {
		return best
	}
	return p.sub(normal.scale(p.sub(t.a).dot(normal) / normal.dot(normal)))
}

// crossing returns how far along a line it passes through t, by the method of Möller and Trumbore.
func (t *triangle) crossing(origin, direction Vec) (along float64, ok bool) {
	ab, ac := t.b.sub(t.a), t.c.sub(t.a)
	across := direction.cross(ac)
	determinant := ab.dot(across)
	if determinant == 0 {
		return 0, false
	}
	offset := origin.sub(t.a)
	u := offset.dot(across) / determinant
	if u < 0 || u > 1 {
		return 0, false
	}
	turned := offset.cross(ab)
	v := direction.dot(turned) / determinant
	return ac.dot(turned) / determinant, v >= 0 && u+v <= 1
}

// solidAngle is positive from behind t. The formula is that of Van Oosterom and Strackee.
func (t *triangle) solidAngle(from Vec) float64 {
	a, b, c := t.a.sub(from), t.b.sub(from), t.c.sub(from)
	la, lb, lc := a.length(), b.length(), c.length()
	below := float64(la*lb*lc) + float64(a.dot(b)*lc) + float64(b.dot(c)*la) + float64(c.dot(a)*lb)
	return float64(2 * roughAtan2(a.dot(b.cross(c)), below))
}

// roughAtan2 is within 1e-4 of the angle, which is close enough to tell inside from outside, and far quicker.
// The polynomial is that of Hastings.
func roughAtan2(y, x float64) float64 {
	t := min(math.Abs(x), math.Abs(y)) / max(math.Abs(x), math.Abs(y), math.SmallestNonzeroFloat64)
	s := float64(t * t)
	angle := float64(t * (0.999215 + float64(s*(-0.3211819+float64(s*(0.1462766-float64(s*0.0389929)))))))
	if math.Abs(y) > math.Abs(x) {
		angle = math.Pi/2 - angle
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}
