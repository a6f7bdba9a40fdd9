//carom:derive

package impact

import (
	"math"

	"github.com/carom-physics/carom/internal/d3/collide"
	"github.com/carom-physics/carom/internal/tuning"
)

// Terms say what counts as an impact between two shapes.
type Terms struct {
	Size  float64 // m: the length that tolerances are scaled by
	Depth float64 // m of penetration at which the impact happens
	// MinClosingSpeed is the speed, in m/s, above which shapes that already touch and are closing have an impact at
	// once. Slower ones have it when they have penetrated a little deeper, so that time always moves on.
	MinClosingSpeed float64
}

const (
	carefulRounds    = 8   // of conservative advancement, after which steps may overshoot and need taking back
	maxRounds        = 100 // after which a search returns the time that it has reached
	halvings         = 40
	maxSupportPoints = 6 // the most support points that one step looks at
)

// TimeOfImpact returns the first time between from and end at which two shapes touch. It errs on the early side: at
// that time they may only graze, or, if they spin close to each other for long, not yet touch.
//
// It is conservative advancement (Brian Mirtich), with a motion bound of second order in the rotation. So it finds a
// ball's impact in a few rounds, to the last digits, and follows a rolling box in long steps.
func TimeOfImpact(shapeA, shapeB *SweptShape, terms Terms, from, end float64) (time float64, hit bool) {
	var a, b moment
	a.SweptShape, b.SweptShape = shapeA, shapeB
	exact, creep := float64(terms.Size*tuning.ExactPerSize), float64(terms.Size*tuning.CreepPerSize)
	target, safe := -terms.Depth, from
	rough := float64(max(exact, min(terms.Depth, creep)/4) / 4)
	time = from
	for round := range maxRounds {
		if stride := ballsApart(shapeA, shapeB, terms.Depth, time, end); stride > 0 {
			time += stride
			if !(time < end) {
				return end, false
			}
			safe = time
		}
		a.at(time)
		b.at(time)
		apart := collide.RoughDistance(a.Form, &a.pose, b.Form, &b.pose, rough)
		if apart.Distance <= target+exact {
			if time > from {
				return takeBack(&a, &b, safe, time, apart.Distance, target, creep), true
			}
			if closing(&a, &b, &apart) > terms.MinClosingSpeed {
				return time, true
			}
			target = apart.Distance - creep
		}
		if time == end {
			return end, false
		}

		room := apart.Distance - target
		if round >= carefulRounds {
			room += float64(terms.Size * tuning.LenientPerSize)
		}
		left := end - time
		stride := clearFor(&a, &b, apart.Normal, room, left)
		if stride < left && a.spinRate+b.spinRate > 0 {
			stride = max(stride, clearFor(&b, &a, apart.Normal.Neg(), room, left))
		}
		if !(stride < left) && round < carefulRounds {
			return end, false
		}
		safe, time = time, min(time+stride, end)
	}
	return safe, true
}

// ballsApart returns how long the bounding balls of two shapes stay less than some depth in each other, or zero if they are too near to tell much.
func ballsApart(a, b *SweptShape, depth, from, end float64) float64 {
	reach, time := a.Reach+b.Reach-depth, from
	for range maxRounds {
		offset := b.Sweep.CenterAt(time).Sub(a.Sweep.CenterAt(time))
		distance := offset.Len()
		if !(distance > reach*tuning.BallClearance) {
			break
		}
		closing := a.Sweep.linearAt(time).Sub(b.Sweep.linearAt(time)).Dot(offset) / distance
		time += firstRoot(distance-reach, closing, max(a.Sweep.Acceleration.Sub(b.Sweep.Acceleration).Dot(offset)/distance, 0))
		if !(time < end) {
			break
		}
	}
	return time - from
}

// closing returns how fast the nearest points of two shapes approach.
func closing(a, b *moment, apart *collide.Separation) float64 {
	arm := apart.OnA.Add(a.pose.Position.Sub(a.center))
	return a.path.at(arm).Sub(b.path.at(arm.Add(a.center.Sub(b.center)))).Dot(apart.Normal)
}

// takeBack bisects for the time, after safe, at which two shapes reach the target gap, if a step overshot it.
func takeBack(a, b *moment, safe, time, gap, target, tolerance float64) float64 {
	for i := 0; i < halvings && gap < target-float64(tolerance/4); i++ {
		middle := float64((safe + time) / 2)
		a.at(middle)
		b.at(middle)
		if found := collide.RoughDistance(a.Form, &a.pose, b.Form, &b.pose, tolerance/16).Distance; found > target {
			safe = middle
		} else {
			time, gap = middle, found
		}
	}
	return time
}

// firstRoot returns the time in which a gap closes at a speed and an acceleration that is not negative.
func firstRoot(gap, speed, acceleration float64) float64 {
	reach := math.Sqrt(float64(speed*speed) + float64(2*float64(acceleration*gap)))
	switch {
	case speed > 0:
		return 2 * gap / (speed + reach)
	case acceleration > 0:
		return (reach - speed) / acceleration
	}
	return math.Inf(1)
}

// Overlaps reports whether two shapes overlap at any time between from and end, by more than a graze.
func Overlaps(a, b *SweptShape, size, from, end float64) bool {
	terms := Terms{Size: size, Depth: float64(size * tuning.CreepPerSize), MinClosingSpeed: math.Inf(-1)}
	for range maxRounds {
		time, hit := TimeOfImpact(a, b, terms, from, end)
		if !hit {
			break
		}
		poseA, poseB := a.Pose(time), b.Pose(time)
		from = time
		if collide.Distance(a.Form, &poseA, b.Form, &poseB).Distance <= 0 {
			return true
		}
	}
	return false
}
