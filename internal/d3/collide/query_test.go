package collide

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/carom-physics/carom/geom3"
)

// lowest returns the least value of a convex function between 0 and end.
func lowest(f func(float64) float64, end float64) float64 {
	low, high := 0.0, end
	for range 45 {
		if a, b := low+0.45*(high-low), low+0.55*(high-low); f(a) < f(b) {
			high = b
		} else {
			low = a
		}
	}
	return min(f(low), f(0), f(end))
}

// checkCast compares a cast with the signed distance, or something of the same sign, at each fraction of it.
func checkCast(hit Hit, ok bool, distance func(float64) float64, maxFraction, tolerance float64) error {
	switch start := distance(0); {
	case !ok && lowest(distance, maxFraction) < -tolerance:
		return fmt.Errorf("missed, but goes %g deep", lowest(distance, maxFraction))
	case !ok:
	case hit.Normal == (vec{}):
		if start > 0 || hit.Fraction != 0 {
			return fmt.Errorf("%+v, but starts %g away", hit, start)
		}
	case !(hit.Fraction >= 0 && hit.Fraction <= maxFraction && math.Abs(distance(hit.Fraction)) <= tolerance):
		return fmt.Errorf("%+v is %g from the surface", hit, distance(hit.Fraction))
	case lowest(distance, hit.Fraction) < -tolerance:
		return fmt.Errorf("%+v is not the first", hit)
	}
	return nil
}

func TestClosestAndContainsAgreeWithTheSurface(t *testing.T) {
	forEachSolid(1000, func(rng *rand.Rand, b *body) {
		size := b.shape.castSize()
		point := b.pose.Apply(b.shape.Support(randomVec(rng)).Lerp(b.shape.Support(randomVec(rng)), rng.Float64()))
		point = point.AddScaled(randomVec(rng), size*logUniform(rng, 1e-6, 3))
		on, normal, distance := b.shape.Closest(&b.pose, point)
		inside, offset := b.height(point.Sub(b.pose.Position)) <= 0, on.Sub(b.pose.Position)
		switch {
		case b.shape.Contains(&b.pose, point) != inside:
			t.Fatalf("%v: Contains(%v) is not %v", b, point, inside)
		case inside && (on != point || normal != vec{} || distance != 0):
			t.Fatalf("%v: got %v, %v, %v from inside", b, on, normal, distance)
		case !inside && math.Abs(b.height(offset))+math.Abs(offset.Dot(normal)-b.extent(normal))+on.AddScaled(normal, distance).Dist(point) > 1e-9*size:
			t.Fatalf("%v: %v is not closest to %v", b, on, point)
		}
	})
}

func TestRaysHitWhereTheyFirstEnter(t *testing.T) {
	forEachSolid(500, func(rng *rand.Rand, b *body) {
		size := b.shape.castSize()
		from := randomVec(rng).Scale(size * pick(rng, 0.1, 1, 100))
		target := b.pose.Rotation.Apply(b.shape.Support(randomVec(rng)).Lerp(b.shape.Support(randomVec(rng)), 1.5*rng.Float64()))
		delta, maxFraction := target.Sub(from).Scale(pick(rng, 0, 1, 2, 2, 2.0)), pick(rng, 1, rng.Float64())
		hit, ok := b.shape.CastRay(&b.pose, from.Add(b.pose.Position), delta, maxFraction)
		height := func(t float64) float64 { return b.height(from.AddScaled(delta, t)) }
		if err := checkCast(hit, ok, height, maxFraction, 1e-9*size); err != nil {
			t.Fatalf("%v: %v", b, err)
		}
		if hit.Normal != (vec{}) && math.Abs(hit.Point.Sub(b.pose.Position).Dot(hit.Normal)-b.extent(hit.Normal)) > 1e-9*size {
			t.Fatalf("%v: the normal of %+v is not the surface's", b, hit)
		}
	})
}

func TestCastsFromTheSurfaceHitOnlyWhenHeadingIn(t *testing.T) {
	tops := append(floors(), place(geom3.Sphere{Radius: 1}, vec{Y: -1}, geom3.Rot{}), place(pill, vec{Y: -1}, geom3.Rot{}))
	for _, b := range tops {
		if !b.shape.Contains(&b.pose, vec{}) {
			t.Errorf("%v does not contain its surface", b)
		}
		for _, delta := range []vec{{X: 1, Y: -1}, {X: 1, Y: 1}, {X: 9}, {}} {
			check := func(what any, hit Hit, ok bool) {
				if ok != (delta.Y < 0) || ok && (hit.Fraction != 0 || hit.Normal.Dist(up) > 1e-6) {
					t.Errorf("%v along %v from the top of %v: %+v, %v", what, delta, b, hit, ok)
				}
			}
			hit, ok := b.shape.CastRay(&b.pose, vec{}, delta, 1)
			check("ray", hit, ok)
			for _, g := range []geom3.Geometry{geom3.Sphere{Radius: 0.5}, unitBox, drum} {
				mover := place(g, vec{Y: 0.5}, geom3.Rot{})
				hit, ok = b.shape.CastShape(&b.pose, &mover.shape, &mover.pose, delta, 1)
				check(mover, hit, ok)
			}
		}
		if hit, ok := b.shape.CastRay(&b.pose, vec{X: -16}, vec{X: 32}, 1); ok {
			t.Errorf("a ray along the top of %v hit: %+v", b, hit)
		}
		inside := vec{Y: -0.25}
		if hit, ok := b.shape.CastRay(&b.pose, inside, vec{}, 1); !ok || hit != (Hit{Point: inside}) {
			t.Errorf("a ray of no length inside %v: %+v, %v", b, hit, ok)
		}
	}
}

func TestShapeCastsStopAtTheFirstTouch(t *testing.T) {
	forEachPair(t, 60, func(rng *rand.Rand, tr *trial) error {
		a, b := tr.a, tr.b
		b.pose.Position = b.pose.Position.Sub(a.pose.Position).AddScaled(randomVec(rng), pick(rng, 0, tr.size))
		a.pose.Position = vec{}
		delta := b.pose.Position.Scale(-2).AddScaled(randomVec(rng), tr.size*pick(rng, 0, 1.0))
		hit, ok := a.shape.CastShape(&a.pose, &b.shape, &b.pose, delta, 1)
		distance := func(t float64) float64 {
			moved := geom3.Pose{Position: b.pose.Position.AddScaled(delta, t), Rotation: b.pose.Rotation}
			return Distance(&a.shape, &a.pose, &b.shape, &moved).Distance
		}
		inB := hit.Point.Sub(b.pose.Position.AddScaled(delta, hit.Fraction))
		if outside := max(a.height(hit.Point), b.height(inB)); ok && outside > 1e-6*tr.size {
			return fmt.Errorf("%+v is %g outside a shape", hit, outside)
		}
		return checkCast(hit, ok, distance, 1, 1e-6*tr.size)
	})
}
