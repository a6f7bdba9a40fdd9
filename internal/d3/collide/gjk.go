package collide

import "math"

// Limits of the iterative searches. Polytopes finish exactly in a few steps; only a cylinder comes near these.
const (
	maxSteps  = 96
	precision = 1e-13 // of the size of the pair
	touching  = 1e-11 // of the size of the pair: any nearer, and the direction between two points is mostly rounding
)

// simplex holds up to four points of the Minkowski difference b - a, each with the point of a that made it.
type simplex struct {
	diff, onA [4]vec
	weight    [4]float64 // of each point in the one nearest the origin
	count     int
}

// centerLine is a first guess at the normal.
func (p *pair) centerLine() vec {
	if line := p.apply(p.b.center()).Sub(p.a.center()); line.LenSq() > 0x1p-1000 {
		return line
	}
	return vec{Y: 1}
}

// extreme returns the point of b - a that is lowest along dir.
func (p *pair) extreme(dir vec) (diff, onA vec) {
	onA = p.a.coreSupport(dir)
	return p.rotate(p.b.coreSupport(p.unrotate(dir.Neg()))).Add(p.origin).Sub(onA), onA
}

// closest finds the closest points of two cores by the method of Gilbert, Johnson and Keerthi. If the cores touch or
// overlap, it returns only a shared point. Once the gap is surely above enough, it settles for a rough answer.
func (p *pair) closest(s *simplex, start vec, enough float64) (w witness, apart bool) {
	size := p.a.size() + p.b.size()
	s.diff[0], s.onA[0] = p.extreme(start)
	s.weight[0], s.count = 1, 1
	nearest := s.diff[0]
	w.gap = math.Inf(-1)
	for range maxSteps {
		distance := nearest.Len()
		if !(distance > touching*size) {
			w.gap = 0
			break
		}
		diff, onA := p.extreme(nearest)
		gap := diff.Dot(nearest) / distance
		done := distance-gap <= precision*(size+distance) || gap > 0 && distance-gap <= p.tolerance || gap > enough && gap > 0.9*distance
		if done || gap > w.gap {
			w.normal, w.gap = nearest.Scale(1/distance), gap
		}
		if done {
			break
		}
		next, ok := s.advance(diff, onA, nearest)
		if !ok {
			break
		}
		nearest = next
	}
	for i := range s.count {
		w.onA = w.onA.AddScaled(s.onA[i], s.weight[i])
	}
	return w, w.gap > 0
}

// advance adds a point, keeps only those needed for the point nearest the origin, and returns that.
// It changes nothing and reports false if the new point is no help.
func (s *simplex) advance(diff, onA, last vec) (nearest vec, ok bool) {
	var weight [3]float64 // of the old points
	switch d := &s.diff; s.count {
	case 1:
		nearest, weight[0] = nearestOnSegment(diff, d[0])
	case 2:
		nearest, weight[0], weight[1] = nearestOnTriangle(diff, d[0], d[1])
	default:
		nearest, weight[0], weight[1], weight[2] = nearestInTetrahedron(diff, d[0], d[1], d[2])
	}
	// Near the end the direction still improves after the distance has stopped changing in its last bit.
	if !(nearest.LenSq() <= last.LenSq()*(1+1e-9)) || nearest == last {
		return last, false
	}
	kept := 0
	for i, share := range weight[:s.count] {
		if share > 0 {
			s.diff[kept], s.onA[kept], s.weight[kept] = s.diff[i], s.onA[i], share
			kept++
		}
	}
	s.diff[kept], s.onA[kept], s.weight[kept] = diff, onA, 1-weight[0]-weight[1]-weight[2]
	s.count = kept + 1
	return nearest, true
}

// nearestOnSegment returns the point nearest the origin, and the weight of b in it.
func nearestOnSegment(a, b vec) (nearest vec, ofB float64) {
	along := b.Sub(a)
	reach, square := -a.Dot(along), along.LenSq()
	if reach <= 0 {
		return a, 0
	}
	if reach >= square {
		return b, 1
	}
	// Cross products keep the answer perpendicular to the segment, however short it is next to a and b.
	scale := 1 / square
	return along.Cross(a.Cross(along)).Scale(scale), float64(reach * scale)
}

// nearestOnTriangle is for a triangle whose nearest point is known not to be on the edge bc.
func nearestOnTriangle(a, b, c vec) (nearest vec, ofB, ofC float64) {
	ab, ac := b.Sub(a), c.Sub(a)
	normal := triangleNormal(a, b, c)
	square, lever := normal.LenSq(), normal.Cross(a)
	ofB, ofC = -lever.Dot(ac), lever.Dot(ab)
	if ofB > 0 && ofC > 0 && ofB+ofC <= square {
		scale := 1 / square
		return normal.Scale(normal.Dot(a) * scale), float64(ofB * scale), float64(ofC * scale)
	}
	onAB, ofB := nearestOnSegment(a, b)
	onAC, ofC := nearestOnSegment(a, c)
	if onAB.LenSq() <= onAC.LenSq() {
		return onAB, ofB, 0
	}
	return onAC, 0, ofC
}

// triangleNormal has twice the area as its length. It avoids crossing the two long sides of a needle, which would lose
// most of the digits.
func triangleNormal(a, b, c vec) vec {
	ab, bc, ca := b.Sub(a), c.Sub(b), a.Sub(c)
	if bc.LenSq() < ca.LenSq() {
		return ab.Cross(bc)
	}
	return ca.Cross(ab)
}

// nearestInTetrahedron is for a tetrahedron whose nearest point is known not to be on the face bcd.
func nearestInTetrahedron(a, b, c, d vec) (nearest vec, ofB, ofC, ofD float64) {
	acd, adb, abc := triangleNormal(a, c, d), triangleNormal(a, d, b), triangleNormal(a, b, c)
	scale := -1 / abc.Dot(d.Sub(a))
	inB, inC, inD := float64(acd.Dot(a)*scale), float64(adb.Dot(a)*scale), float64(abc.Dot(a)*scale)
	enclosed := inB >= 0 && inC >= 0 && inD >= 0
	if enclosed && inB+inC+inD <= 1+1e-9 {
		return vec{}, inB, inC, inD
	}
	least := math.Inf(1)
	nearest = a
	if enclosed || !(inB >= 0) {
		nearest, ofC, ofD = nearestOnTriangle(a, c, d)
		least = nearest.LenSq()
	}
	if enclosed || !(inC >= 0) {
		if v, s, t := nearestOnTriangle(a, d, b); v.LenSq() < least {
			nearest, least, ofB, ofC, ofD = v, v.LenSq(), t, 0, s
		}
	}
	if enclosed || !(inD >= 0) {
		if v, s, t := nearestOnTriangle(a, b, c); v.LenSq() < least {
			nearest, ofB, ofC, ofD = v, s, t, 0
		}
	}
	return nearest, ofB, ofC, ofD
}
