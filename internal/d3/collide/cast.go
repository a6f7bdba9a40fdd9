//carom:derive

package collide

import "github.com/carom-physics/carom/geom3"

// Limits of a shape cast.
const (
	castSteps     = 64    // flat features need two or three, and a near miss of a round one about twenty
	castContact   = 1e-9  // the gap that counts as touching, as a share of the size of the shapes
	castSliding   = 1e-7  // the slope toward a touching surface that still counts as sliding along it
	castPlacement = 4e-16 // the rounding of a position, as a share of its distance from the origin
)

// CastShape moves a shape from a pose by t*delta, without turning, and returns where it first meets s for t from 0 to
// maxFraction.
//
// A shape that starts overlapping hits at 0, with a zero normal and a shared point. One that starts touching hits at 0
// if it heads inward, and misses if it heads away or slides along.
func (s *Shape) CastShape(pose *geom3.Pose, moving *Shape, from *geom3.Pose, delta geom3.Vec, maxFraction float64) (Hit, bool) {
	// Work relative to s, so that short steps are not lost far from the origin.
	fixed, start := geom3.Pose{Rotation: pose.Rotation}, from.Position.Sub(pose.Position)
	mover := geom3.Pose{Position: start, Rotation: from.Rotation}
	contact := float64(castContact*(s.castSize()+moving.castSize())) + float64(castPlacement*from.Position.Len())
	apart := Distance(s, &fixed, moving, &mover)
	if apart.Distance < -contact {
		return Hit{Point: sharedPoint(s, &fixed, moving, &mover, apart.OnA).Add(pose.Position)}, true
	}

	// The distance is a convex function of t, so Newton's method closes in on the impact without ever passing it.
	fraction, sliding := 0.0, castSliding*delta.Len()
	for range castSteps {
		approach := -apart.Normal.Dot(delta)
		if !(approach > 0) || apart.Distance <= contact && approach <= sliding {
			return Hit{}, false
		}
		if apart.Distance <= contact {
			break
		}
		// Stop a little short, where the normal is still well defined.
		fraction += (apart.Distance - float64(contact*0.5)) / approach
		if !(fraction <= maxFraction) {
			return Hit{}, false
		}
		mover.Position = start.AddScaled(delta, fraction)
		apart = Distance(s, &fixed, moving, &mover)
	}
	return Hit{Point: apart.OnA.Add(pose.Position), Normal: apart.Normal, Fraction: fraction}, true
}

// CastLeaving is CastShape, over the whole of delta and for a level too, for a shape that may start overlapping. It misses
// a part that it does not go deeper into. It hits any other at 0, and the normal is the shortest way out.
func (s *Shape) CastLeaving(pose *geom3.Pose, moving *Shape, from *geom3.Pose, delta geom3.Vec) (Hit, bool) {
	if s.IsLevel() {
		return s.castAtParts(pose, moving, from, delta, 1, true)
	}
	hit, ok := s.CastShape(pose, moving, from, delta, 1)
	if ok && hit.Normal == (geom3.Vec{}) {
		return s.deeper(pose, moving, from, delta)
	}
	return hit, ok
}

// deeper returns the hit of a shape that starts overlapping s, if it goes deeper.
func (s *Shape) deeper(pose *geom3.Pose, moving *Shape, from *geom3.Pose, delta geom3.Vec) (Hit, bool) {
	apart := Distance(s, pose, moving, from)
	return Hit{Point: apart.OnA.Add(pose.Position), Normal: apart.Normal}, -apart.Normal.Dot(delta) > castSliding*delta.Len()
}

func (s *Shape) castSize() float64 {
	if s.IsPlane() {
		return 0
	}
	return s.Reach(geom3.Vec{})
}

// sharedPoint returns a point in two overlapping shapes, by stepping into each in turn from a guess.
func sharedPoint(a *Shape, poseA *geom3.Pose, b *Shape, poseB *geom3.Pose, guess geom3.Vec) geom3.Vec {
	const overshoot = 1.5 // ends the search inside both, where exact steps would only creep up on a corner
	for range castSteps {
		onB, _, fromB := b.Closest(poseB, guess)
		guess = guess.Lerp(onB, overshoot)
		onA, _, fromA := a.Closest(poseA, guess)
		if fromA == 0 && fromB == 0 {
			break
		}
		guess = guess.Lerp(onA, overshoot)
	}
	return guess
}
