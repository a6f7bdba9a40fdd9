package collide

import (
	"math"
	"testing"

	"github.com/carom-physics/carom/geom2"
)

func TestPointQueriesAgreeWithBruteForce(t *testing.T) {
	for seed := range trials / 2 {
		d := newDice(seed)
		a := d.body(seed / 3)
		p := a.pose.Position.Add(d.vec(1.5*a.size + 0.001))
		want, tolerance := gap(a, dot(p)), rounding(a, dot(p))
		on, normal, distance := a.Closest(&a.pose, p)
		inside := a.Contains(&a.pose, p)
		ok := near(distance, max(want, 0), tolerance) && inside == (distance == 0)
		if want < -tolerance {
			ok = ok && on == p && normal == geom2.Vec{}
		} else if want > tolerance {
			along := gapAlong(a, dot(p), p.Sub(a.pose.Position), normal)
			ok = ok && near(along, want, tolerance) && near(gap(a, dot(on)), 0, tolerance+1e-15*p.Len())
		}
		if !ok {
			t.Fatalf("seed %d: %v\nto %v: got %v, %v, %v, inside %v; want %v", seed, a, p, on, normal, distance, inside, want)
		}
	}
}

// leastGap returns the least gap as b moves from an offset by up to delta. The gap is convex in the fraction.
func leastGap(a, b *body, offset, delta geom2.Vec) float64 {
	gapAfter := func(t float64) float64 { return gapAt(a, b, offset.AddScaled(delta, t)) }
	low, high := 0.0, 1.0
	for range 45 {
		if middle, step := (low+high)/2, (high-low)/20; gapAfter(middle-step) < gapAfter(middle+step) {
			high = middle + step
		} else {
			low = middle - step
		}
	}
	return min(gapAfter(low), gapAfter(high))
}

// faultInCast checks the result of moving b by up to delta against a.
func faultInCast(a, b *body, delta geom2.Vec, hit Hit, ok bool, tolerance float64) string {
	offset := b.pose.Position.Sub(a.pose.Position)
	start, end := gap(a, b), offset.AddScaled(delta, hit.Fraction)
	switch {
	case !ok && (leastGap(a, b, offset, delta) < -tolerance || crossesSegment(a, offset, delta, b.size, tolerance)):
		return "missed"
	case !ok:
		return ""
	case hit.Normal == geom2.Vec{}:
		if hit.Fraction != 0 || start > tolerance {
			return "no normal, from outside"
		}
	case start < -tolerance || hit.Fraction < 0 || hit.Fraction > 1:
		return "a normal from inside, or a fraction out of range"
	case !near(gapAt(a, b, end), 0, tolerance) || !near(gapAlong(a, b, end, hit.Normal), 0, 1e3*tolerance):
		return "not touching along the normal"
	case !near(hit.Normal.Len(), 1, 1e-12) || hit.Normal.Dot(delta) > tolerance:
		return "the normal is not unit, or does not oppose the motion"
	}
	onA := hit.Point.Sub(a.pose.Position)
	if off := max(gapAt(a, dot(onA), onA), gapAt(b, dot(onA), onA.Sub(end))); !(off <= tolerance+1e-15*hit.Point.Len()) {
		return "the point is not on both"
	}
	return ""
}

// crossesSegment reports whether a ray clearly crosses a segment, which has no inside to show for it.
func crossesSegment(a *body, from, delta geom2.Vec, moverSize, tolerance float64) bool {
	straddles := func(origin, along, p, q geom2.Vec) bool {
		u, v := along.Unit().Cross(p.Sub(origin)), along.Unit().Cross(q.Sub(origin))
		return min(u, v) < -tolerance && max(u, v) > tolerance
	}
	return a.Kind == Segment && moverSize == 0 && straddles(from, delta, a.core[0], a.core[1]) &&
		straddles(a.core[0], a.core[1].Sub(a.core[0]), from, from.Add(delta))
}

func TestRaysAgreeWithBruteForce(t *testing.T) {
	const rays = 9000
	hits := 0
	for seed := range rays {
		d := newDice(seed)
		a := d.body(seed / 3)
		from := a.pose.Position.Add(d.vec((a.size + 0.001) * []float64{2, 2, 1000}[d.IntN(3)]))
		delta := a.pose.Position.Sub(from).Add(d.vec(a.size + 0.001)).Scale(float64(min(d.IntN(10), 1)))
		hit, ok := a.CastRay(&a.pose, from, delta.Scale(0.5), 2)
		hit.Fraction /= 2
		if fault := faultInCast(a, dot(from), delta, hit, ok, 10*rounding(a, dot(from))); fault != "" {
			t.Fatalf("seed %d: %s\n%v\nfrom %v by %v: %+v", seed, fault, a, from, delta, hit)
		}
		if ok {
			hits++
		}
	}
	if hits < rays/5 || hits > rays*4/5 {
		t.Errorf("%d of %d rays hit", hits, rays)
	}
}

func TestRaysFromTheSurfaceHitOnlyWhenHeadingInward(t *testing.T) {
	pose, up := geom2.Pose{Position: geom2.V(0, -1)}, geom2.V(0, 1)
	square := polygon(boxCorners(geom2.V(1, 1)))
	for _, g := range []geom2.Geometry{
		geom2.Circle{Radius: 1}, geom2.Capsule{Radius: 0.5, Length: 1}, box(2, 2), polygon(boxCorners(geom2.V(2, 2))),
		square.Rounded(0.5), geom2.Plane{Normal: up},
	} {
		s, pose := NewShape(g), pose
		if s.IsPlane() {
			pose = geom2.Pose{}
		}
		if hit, ok := s.CastRay(&pose, geom2.Vec{}, geom2.V(1, -1), 1); !ok || hit != (Hit{Normal: up}) {
			t.Errorf("%v inward: %+v, %v", g, hit, ok)
		}
		for _, ray := range [][2]geom2.Vec{{{}, up}, {{}, {X: 1}}, {{}, {}}, {{X: -5}, {X: 10}}} {
			if hit, ok := s.CastRay(&pose, ray[0], ray[1], math.Inf(1)); ok {
				t.Errorf("%v from %v by %v: %+v", g, ray[0], ray[1], hit)
			}
		}
		if hit, ok := s.CastRay(&pose, up.Neg(), geom2.Vec{}, 1); !ok || hit != (Hit{Point: up.Neg()}) {
			t.Errorf("%v from inside: %+v, %v", g, hit, ok)
		}
		if !s.Contains(&pose, geom2.Vec{}) {
			t.Errorf("%v does not contain its surface", g)
		}
	}
}

func TestASegmentIsHitFromBothSidesButNotFromItself(t *testing.T) {
	s := NewShape(geom2.Segment{A: geom2.V(-1, 0), B: geom2.V(1, 0)})
	for _, side := range []geom2.Vec{{Y: 1}, {Y: -1}} {
		if hit, ok := s.CastRay(&geom2.Pose{}, side, side.Scale(-2), 1); !ok || hit != (Hit{Normal: side, Fraction: 0.5}) {
			t.Errorf("from %v: %+v, %v", side, hit, ok)
		}
		if hit, ok := s.CastRay(&geom2.Pose{}, geom2.Vec{}, side, 1); ok {
			t.Errorf("towards %v: %+v", side, hit)
		}
	}
}

func TestShapeCastsAgreeWithBruteForce(t *testing.T) {
	const casts = 12 * 3 * geometries * geometries
	hits := 0
	for seed := range casts {
		d := newDice(seed)
		a, b := d.pair(seed)
		delta := d.vec(2 * (a.size + b.size))
		b.pose.Position = b.pose.Position.AddScaled(delta, -float64(min(d.IntN(4), 1))/2)
		hit, ok := a.CastShape(&a.pose, &b.Shape, &b.pose, delta, 1)
		tolerance := 2 * (castContact*(a.size+b.size) + castPlacement*b.pose.Position.Len())
		if fault := faultInCast(a, b, delta, hit, ok, tolerance); fault != "" {
			t.Fatalf("seed %d: %s\n%v\n%v\nby %v: %+v", seed, fault, a, b, delta, hit)
		}
		if hit.Fraction > 0 {
			hits++
		}
	}
	if hits < casts/5 {
		t.Errorf("only %d of %d casts hit on the way", hits, casts)
	}
}
